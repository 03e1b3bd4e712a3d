"""A variable's coders who may not be coders: a decision, a match flag, a column with labels of its own."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from xlkappa.cells.vocabulary import MADE_FROM_CODES, NO_CODERS, Heading, meanings
from xlkappa.problems import Cell
from xlkappa.ratings import BLANK, Flags, Floats, Ints, Label, Ratings
from xlkappa.tables.grid import key_of, sample_of, shape_of
from xlkappa.tables.headings import like_people, series
from xlkappa.tables.likeness import (
    POINTS_OF_A_SCALE,
    SELDOM_IN_A_FILE,
    SELDOM_IN_A_RANGE,
    agreement,
    association,
    clear,
)
from xlkappa.tables.records import A_TEAM


class Suspect(NamedTuple):
    name: str
    doubt: str  # the question's code. Empty if her name and her cells both show that she is no coder
    cell: Cell
    translation: Sequence[tuple[Label, Label]] = ()  # from her labels to the others'


class _Votes(NamedTuple):
    """For each unit: whether she coded it, and what the others did."""

    given: Flags
    unanimous: Flags
    disputed: Flags
    filled: Ints
    strongest: Ints  # how many gave the commonest code
    with_her: Ints


class _Panel:
    """Codes with a row for each coder, on a sample of the units that were compared."""

    def __init__(self, ratings: Ratings, selected: bool) -> None:
        self.ratings, self.selected, self.names = ratings, selected, ratings.layout.coders
        self.seldom = SELDOM_IN_A_RANGE if selected else SELDOM_IN_A_FILE
        paired = np.flatnonzero(ratings.per_unit >= 2)
        self.units = paired[sample_of(len(paired))]
        self.codes: Ints = np.array([ratings.column(coder)[self.units] for coder in range(ratings.n_coders)])
        rows = self.codes.tolist()
        keys = {
            code: None if code == BLANK else key_of(ratings.categories[code]) for code in set().union(*rows)
        }
        self.keys = [list(map(keys.__getitem__, row)) for row in rows]
        self.uses = [Counter([key for key in row if key is not None]) for row in self.keys]
        self.numeric = not any(isinstance(key, str) for uses in self.uses for key in uses)

    def votes(self, coder: int, others: list[int]) -> _Votes:
        own, theirs = self.codes[coder], self.codes[others]
        filled = (theirs != BLANK).sum(axis=0)
        strongest = ((theirs[:, None] == theirs) & (theirs != BLANK)).sum(axis=1).max(axis=0)
        unanimous, disputed = (filled > 1) & (strongest == filled), (filled > 1) & (strongest < filled)
        return _Votes(own != BLANK, unanimous, disputed, filled, strongest, (theirs == own).sum(axis=0))

    def computed(self, coder: int, others: list[int], votes: _Votes) -> float:
        """The chance that a coder would look like a tie-break, a match flag or a mean. 1 if she does not."""
        given, unanimous, disputed, _filled, _strongest, with_her = votes
        if given[disputed].any() and unanimous.any() and not given[unanimous].any():
            return float(disputed.mean() ** given[disputed].sum())
        flags = [set(self.codes[coder][rows & given].tolist()) for rows in (unanimous, disputed)]
        against_all = (unanimous & given & (with_her == 0)).sum()
        if len(flags[0]) == len(flags[1]) == 1 and flags[0] != flags[1] and against_all > 1:
            return 0.5 ** int(given.sum())
        if not self.numeric or (disputed & given).sum() < 3:
            return 1
        own, *theirs = np.array([self.keys[at] for at in (coder, *others)], float)[:, disputed & given]
        mean, difference = np.nanmean(theirs, axis=0), theirs[0] - theirs[-1]
        figures: list[Floats] = [mean, np.nansum(theirs, axis=0), difference, -difference, np.abs(difference)]
        if any((np.abs(own - figure) <= 0.051).all() for figure in figures):
            return 0.2 ** len(own)
        rounded_mean = not against_all and (np.abs(own - mean) <= 0.5).all()
        return 0.4 ** int((np.abs(difference) > 1).sum()) if rounded_mean else 1

    def follows(self, coder: int, others: list[int], votes: _Votes) -> float:
        """The chance that a coder would side with the others as this one does. 1 if she does not."""
        given, unanimous, disputed, filled, strongest, with_her = votes
        if (unanimous & given & (with_her == 0)).any():
            return 1
        sided = disputed & given & (with_her > 0)
        on_her_own = (disputed & given & (with_her < strongest)).sum()
        if on_her_own * (2 if coder == len(others) == 2 and not self.numeric else 5) > sided.sum():
            return 0.99  # never against all of them, but often on her own
        if self.selected and (self.codes[others][:, sided] == self.codes[coder][sided]).all(axis=1).any():
            return 0.99  # she may just be as good as that other coder
        return 0.99 * float(np.prod((with_her[sided] + 1) / (filled[sided] + 1)))

    def unrelated(self, coder: int, others: list[int]) -> bool:
        """The others agree, and she hardly goes with them."""
        theirs, pairs = agreement([[self.keys[other] for other in others]])
        hers, _pairs = agreement([self.keys[coder], self.keys[other]] for other in others)
        rows = pairs // math.comb(len(others), 2)
        return clear(theirs, rows) and hers < theirs / 2 and not self.goes_with(coder, others)

    def gap(self, coder: int, others: list[int]) -> tuple[float, float]:
        """The share of her cells that are foreign to the others, and of theirs that are foreign to her."""
        own, theirs = self.uses[coder], sum((self.uses[at] for at in others), Counter[Label]())
        by_range = self.numeric and len(own.keys() | theirs.keys()) > POINTS_OF_A_SCALE

        def foreign(uses: Counter[Label], home: Counter[Label]) -> float:
            if by_range and home:
                low, high = min(home), max(home)
                within = sum(n for key, n in uses.items() if float(low) <= float(key) <= float(high))
                return 1 - within / max(uses.total(), 1)
            return sum(n for key, n in uses.items() if key not in home) / max(uses.total(), 1)

        return foreign(own, theirs), foreign(theirs, own)

    def goes_with(self, coder: int, others: list[int]) -> bool:
        strength, pairs = agreement([self.keys[coder], self.keys[other]] for other in others)
        return clear(strength, pairs // len(others))

    def translation(self, coder: int, other: int) -> list[tuple[Label, Label]]:
        """Each of her labels to the one that it most often meets, if that pairs them off."""
        labels, pairs = self.ratings.categories, zip(*self.codes[[coder, other]].tolist(), strict=True)
        usual: dict[int, int] = {}
        for (own, theirs), _times in Counter(pair for pair in pairs if BLANK not in pair).most_common():
            if own not in usual and theirs not in usual.values():
                usual[own] = theirs
        translated = [
            key_of(labels[usual[code]]) if code in usual else None for code in self.codes[coder].tolist()
        ]
        whole = len(usual) == len(self.uses[coder]) <= POINTS_OF_A_SCALE
        initials = all(str(labels[own])[0] == str(labels[theirs])[0] for own, theirs in usual.items())
        whole &= len(self.names) == 2 or initials or clear(*association(translated, self.keys[other]))
        return [(labels[own], labels[theirs]) for own, theirs in usual.items()] * whole

    def shares_no_label(self, coder: int, others: list[int]) -> bool:
        own, theirs = self.uses[coder], [key for at in others for key in self.uses[at]]
        if not own or not theirs or len(own) == len(set(theirs)) == 1 or self.gap(coder, others)[0] < 1:
            return False
        if self.numeric and (len(own) > 2 or len(set(theirs)) > 2) and self.goes_with(coder, others):
            return False  # she scores higher throughout
        repeats = own.total() - len(own) > 3 and len(own) * 2 <= own.total()
        return (
            repeats
            or set(map(shape_of, own)).isdisjoint(map(shape_of, theirs))
            or not (self.selected or self.numeric or self.ratings.layout.slots)
        )


def suspects(ratings: Ratings, *, selected: bool, plain: bool) -> Iterator[Suspect]:
    """`plain` if there are headings to go by."""
    names = ratings.layout.coders
    if ratings.layout.anonymous or len(names) > A_TEAM or not (ratings.per_unit >= 2).any():
        return
    panel = _Panel(ratings, selected)
    says = [
        meanings(name)
        if not meanings(name) & {Heading.CODER}
        else meanings(name) & {Heading.DERIVED, Heading.GOLD}
        for name in names
    ]
    unnamed = [at for at, said in enumerate(says) if not said & {*MADE_FROM_CODES, *NO_CODERS}]
    for coder, name in enumerate(names):
        others = [at for at in (unnamed if len(unnamed) > 1 else range(len(names))) if at != coder]
        given = np.flatnonzero(panel.codes[coder] != BLANK)
        if not len(given) or not others:
            continue
        cell = ratings.layout.locate(int(panel.units[given[0]]), coder)
        if (len(names) > 2 or coder == 1) and panel.shares_no_label(coder, others):
            yield Suspect(name, "own_labels", cell, panel.translation(coder, others[0]))
        elif len(names) > 2 and (doubt := _doubt(panel, coder, others, says[coder], plain)) is not None:
            yield Suspect(name, doubt, cell)


def _doubt(panel: _Panel, coder: int, others: list[int], says: frozenset[Heading], plain: bool) -> str | None:
    names, selected = panel.names, panel.selected
    at_an_end = coder == len(names) - 1 or (coder == 0 and not selected)
    stem = series(names[at] for at in others) if len(others) > 1 and plain else ""
    apart = bool(stem) and stem != series([names[coder]])
    computed = chance = 1.0
    if len(others) > 1 and (says or apart or at_an_end):
        votes = panel.votes(coder, others)
        computed = panel.computed(coder, others, votes)
        chance = min(computed, panel.follows(coder, others, votes))
    if Heading.DERIVED in says and len(others) > 1:
        return "" if chance < 1 and not selected else "derived_column"
    if Heading.GOLD in says:
        return "gold_column"
    if computed < SELDOM_IN_A_RANGE:
        return "derived_column"
    if (
        chance < panel.seldom
        and (apart or not stem)
        and (len(others) < 3 + (not selected) or not (selected or like_people(names)))
    ) or (apart and chance < 0.5):
        return "derived_column"
    if len(others) < 2:
        return None
    if (apart and not selected) or (
        says.intersection(NO_CODERS) and not (selected and panel.goes_with(coder, others))
    ):
        return "odd_column"
    if plain and not (selected or stem) and 2 * panel.uses[coder].total() > len(panel.units):
        no_person = like_people(names[at] for at in others) and not like_people([names[coder]])
        if (no_person and not panel.goes_with(coder, others)) or (not coder and panel.unrelated(0, others)):
            return "odd_column"
    # Her labels are unlike the others', more than theirs are unlike each other's.
    gaps = panel.gap(coder, others)
    if max(gaps) >= 0.2 or not plain:
        usual = [panel.gap(other, [at for at in others if at != other]) for other in others]
        excess = [gap - max(theirs) for gap, theirs in zip(gaps, zip(*usual, strict=True), strict=True)]
        unlike = max(excess) >= 0.15 and (1 - max(excess)) ** panel.uses[coder].total() < panel.seldom
        stands_out = not plain and not selected and panel.goes_with(others[0], others[1:])
        if (unlike or stands_out) and (
            (excess[0] > 0.4 and not panel.numeric) or not panel.goes_with(coder, others)
        ):
            return "odd_column"
    return None
