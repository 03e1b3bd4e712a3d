"""Where the coders differ: confused codes, passages to talk over, and codes that should not overlap."""

from typing import NamedTuple

import numpy as np

from xlkappa.ratings import Floats, Ints, totals
from xlkappa.segments.scopes import Scopes
from xlkappa.segments.spans import Spans, Stack


class Confusions(NamedTuple):
    """Pairs of codes of one scope, from the most confused to the least."""

    first: Ints
    second: Ints
    length: Floats  # of the text where a coder chose one and another coder the other
    share: Floats  # of the scope's disagreement over which code


def confusions(scopes: Scopes) -> Confusions:
    """Text that a coder gave two codes of the scope is no choice between them, and is passed over."""
    codes, single = scopes.codings.codes, scopes.set_size == 1
    chosen = Stack(scopes.units.in_lanes(scopes.by_coder.sum_on_pieces(scopes.codings.code))[single])
    code = chosen.pieces.lane
    one, other, both = chosen.pieces.in_lanes(scopes.of_code[code]).overlaps()
    low, high = np.sort([code[one], code[other]], axis=0)
    pairs, pair = np.unique(low * codes + high, return_inverse=True)
    first, second = np.divmod(pairs, codes)
    length = totals(pair, both.length, len(pairs))
    weight = totals(pair, both.length * chosen.depth[one] * chosen.depth[other], len(pairs))
    scope = scopes.of_code[first]
    share = weight / scopes.total(scope, weight)[scope]
    order = np.argsort(-length, kind="stable")
    return Confusions(first[order], second[order], length[order], share[order])


def disputed(scopes: Scopes) -> Spans:
    """The passages, in their scopes' lanes, that not all coders gave the same codes. The longest is first."""
    alike, scope = scopes.alike
    unanimous = alike.pieces.in_lanes(scope)[alike.depth == scopes.coders]
    pieces = scopes.present.pieces
    kept = np.ones(len(pieces), bool)
    kept[np.searchsorted(pieces.first, unanimous.first)] = False
    return pieces[kept][np.argsort(-pieces.length[kept], kind="stable")]


def codes_on(scopes: Scopes, passages: Spans) -> tuple[Ints, Ints, Ints]:
    """Who gave what to some of the disputed passages, as three arrays: passage, coder and code."""
    order = np.argsort(passages.first)
    run, passage = scopes.runs.meeting(passages[order])
    return order[passage], scopes.codings.coder[run], scopes.codings.code[run]


def clashing_segments(scopes: Scopes) -> Ints:
    """The segments that overlap another of the same coder and scope with a different code, by position."""
    segments = scopes.codings.segments
    code, coder = np.divmod(segments.lane, scopes.coders)
    segments = segments.in_lanes(scopes.of_code[code] * scopes.coders + coder)
    clashes = scopes.by_coder.pieces[scopes.set_size > 1]
    met = np.searchsorted(clashes.first, segments.last) > np.searchsorted(
        clashes.last, segments.first, "right"
    )
    found = np.flatnonzero(met)
    return found[np.argsort(segments.first[found], kind="stable")]
