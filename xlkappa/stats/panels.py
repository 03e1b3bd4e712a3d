"""Content validity: how a panel of experts rated each item of a questionnaire."""

from typing import NamedTuple

import numpy as np

from xlkappa.problems import InputError
from xlkappa.ratings import Floats, Ints, Label, Ratings, totals
from xlkappa.stats.intervals import Figures, critical_z, wilson_shares


class ContentValidity(NamedTuple):
    """Each list has an element for each item that was rated."""

    items: list[Label]
    judges: list[int]
    v: Figures  # Aiken's, with the interval of Penfield and Giacobbi (2004)
    i_cvi: list[float]  # Lynn (1986)
    cvr: list[float]  # Lawshe (1975)
    mean_v: float
    s_cvi_ave: float
    s_cvi_ua: float
    relevant_from: float
    usual: Figures | None  # if a split among the judges widened some interval of V, the published ones


def content_validity(
    ratings: Ratings, lowest: float, highest: float, relevant: float | None = None, confidence: float = 0.95
) -> ContentValidity:
    """An item is relevant to a judge from `relevant` up: by default, above the middle of the scale."""
    assert ratings.positions is not None, "read the ratings with a scale"
    if not (lowest < highest < lowest + 1e6 and lowest % 1 == highest % 1 == 0):
        raise InputError("bad_scale_ends")
    relevant = int(lowest + highest) // 2 + 1 if relevant is None else relevant
    if not lowest < relevant <= highest:
        raise InputError("bad_relevant")
    outside = np.flatnonzero(ratings.positions != ratings.positions.clip(lowest, highest).round()).tolist()
    if outside:
        labels = tuple(ratings.categories[code] for code in outside)
        raise InputError(
            "outside_scale", ratings.cells_with(outside), labels=labels, low=int(lowest), high=int(highest)
        )
    unit, _, code = ratings.entries
    if not len(unit):
        raise InputError("no_shared_units")
    rated, scores = np.flatnonzero(ratings.per_unit), ratings.positions[code]
    judges, weights = ratings.per_unit[rated], ratings.counts[rated] / ratings.counts[rated].sum()
    steps, squares = (totals(unit, (scores - lowest) ** power, 0)[rated] for power in (1, 2))
    trials, z = judges * float(highest - lowest), critical_z(confidence)
    v, usual = wilson_shares(steps, trials, z), None
    if ((spread := _spread(steps, squares, judges, trials)) > 1).any():
        v, usual = wilson_shares(steps / spread, trials / spread, z)._replace(value=v.value), v
    in_favour = totals(unit, (scores >= relevant) * 1.0, 0)[rated]
    return ContentValidity(
        list(map(ratings.layout.unit_name, rated.tolist())),
        judges.tolist(),
        v,
        (in_favour / judges).tolist(),
        ((2 * in_favour - judges) / judges).tolist(),
        float(weights @ v.value),
        float(weights @ (in_favour / judges)),
        float(weights @ (in_favour == judges)),
        relevant,
        usual,
    )


def _spread(steps: Floats, squares: Floats, judges: Ints, trials: Floats) -> Floats:
    """How many times more each item's ratings vary than the interval assumes: each step, a coin's toss.

    It is 1 unless that is three standard errors too high, as when one judge rejects what the rest accept.
    """
    df, expected = np.maximum(judges - 1, 1), steps * (trials - steps) / (trials * judges)
    times = (squares - steps**2 / judges) / df / np.where(expected > 0, expected, 1)
    steps_each = trials / judges  # at worst, a judge is one trial
    return np.where(times > 1 + 3 * np.sqrt(2 / df), np.minimum(times, steps_each), 1.0)
