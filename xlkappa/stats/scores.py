"""Measurements and rankings: limits of agreement, Lin's concordance, measurement error and Kendall's W."""

import math
from typing import NamedTuple

import numpy as np

from xlkappa.problems import InputError
from xlkappa.ratings import Floats, Ratings, totals
from xlkappa.stats.distributions import chi2_tail, f_quantile, t_quantile
from xlkappa.stats.icc import Intraclass, complete_codes
from xlkappa.stats.intervals import Figure, critical_z
from xlkappa.stats.model import denoised
from xlkappa.stats.tails import NOISE, shrunk_df, tail_factor

SPREAD = 1.96  # standard deviations on each side of the bias, as Bland and Altman print it
_ENDLESS = 1e7  # with so many degrees of freedom below, F is chi-squared over its own


class BlandAltman(NamedTuple):
    """Differences are the first coder's score minus the second's."""

    n: int
    bias: Figure
    sd: float
    lower_limit: Figure
    upper_limit: Figure
    concordance: Figure  # Lin's
    usual: list[Figure]  # if wild misses widened the last three intervals, the published ones


class MeasurementError(NamedTuple):
    """In the scores' own units."""

    sem: float  # for agreement: a coder's constant lean counts as error
    sem_consistency: float
    mdc: float  # the smallest change that error alone exceeds only 5% of the time


class Concordance(NamedTuple):
    w: float
    chi2: float
    df: int
    p: float
    n: int


def paired_scores(ratings: Ratings) -> tuple[Floats, Floats]:
    """Two coders' scores where both gave one, and how many units each pair stands for."""
    if ratings.layout.anonymous:
        raise InputError("coders_unknown")
    if ratings.n_coders != 2:
        raise InputError("two_measurements", coders=ratings.n_coders)
    assert ratings.positions is not None, "read the ratings with a scale"
    codes, counts = complete_codes(ratings)
    return ratings.positions[codes], counts


def bland_altman(ratings: Ratings, confidence: float = 0.95) -> BlandAltman:
    """Bland and Altman (1986)."""
    scores, counts = paired_scores(ratings)
    n, size = round(float(counts.sum())), float(np.abs(scores).max()) or 1.0
    scores = scores / size  # so that no square overflows
    differences = scores[0] - scores[1]
    mean = float(counts @ differences) / n
    squares, tail = (differences - mean) ** 2, (1 + confidence) / 2
    bias, sd = denoised(mean * size), denoised(math.sqrt(counts @ squares / (n - 1)) * size)
    half = t_quantile(tail, n - 1) * sd / math.sqrt(n)
    lower, upper = (Figure.around(bias + side * SPREAD * sd, half * math.sqrt(3)) for side in (-1, 1))
    concordance, usual = _lin(scores, counts, confidence), []
    if (tails := tail_factor(squares, counts, 1)) > 1:
        usual = [lower, upper, concordance]
        # The SD's own limits, on fewer degrees of freedom, joined with those of the bias.
        ends = zip((1 - tail, tail), shrunk_df(n - 1, tails), strict=True)
        sds = (sd / math.sqrt(f_quantile(share, df, _ENDLESS)) for share, df in ends)
        outward, inward = (max(math.hypot(half, SPREAD * (end - sd)), half * math.sqrt(3)) for end in sds)
        lower = Figure(lower.value, lower.value - outward, lower.value + inward)
        upper = Figure(upper.value, upper.value - inward, upper.value + outward)
        concordance = _lin(scores, counts, confidence, tails)
    return BlandAltman(n, Figure.around(bias, half), sd, lower, upper, concordance, usual)


def _lin(scores: Floats, counts: Floats, confidence: float, tails: float = 1) -> Figure:
    """Lin (1989), with his correction of 2000. Half of its variance comes from the differences."""
    n = float(counts.sum())
    means = scores @ counts / n
    centred = scores - means[:, None]
    (first, shared), (_, second) = ((centred * counts) @ centred.T / n).tolist()
    shift = float(means[0] - means[1]) ** 2
    total, spread = first + second + shift, math.sqrt(first * second)
    c = denoised(2 * shared / total) if total > NOISE else math.nan
    if n < 3 or spread < NOISE or not abs(c) < 1:
        return Figure(c)
    r, u2, ratio = shared / spread, shift / spread, 2 * spread / total  # ratio is c / r, also where r is 0
    variance = (1 - r**2) * (1 - c**2) * ratio**2 + c**2 * ratio * u2 * (2 * (1 - c) - ratio * u2 / 2)
    half = critical_z(confidence) * math.sqrt(max(variance, 0) * (1 + tails) / 2 / (n - 2)) / (1 - c**2)
    return Figure(c, math.tanh(math.atanh(c) - half), math.tanh(math.atanh(c) + half))


def widest_gap(ratings: Ratings) -> tuple[int, list[int]]:
    """The unit and the two coders that are furthest apart, beyond their usual lean."""
    assert ratings.positions is not None, "read the ratings with a scale"
    complete = np.flatnonzero((ratings.per_unit == ratings.n_coders) & (ratings.counts > 0))
    scores = ratings.positions[[ratings.column(coder)[complete] for coder in range(ratings.n_coders)]]
    scores -= scores.mean(axis=1, keepdims=True)
    at = np.ptp(scores, axis=0).argmax()
    return int(complete[at]), sorted({int(scores[:, at].argmin()), int(scores[:, at].argmax())})


def measurement_error(ratings: Ratings) -> MeasurementError:
    """From the two-way mean squares (de Vet and others 2006)."""
    icc = Intraclass("2,1", ratings)
    sem = icc.span * math.sqrt(icc.error + (icc.coders - icc.error) / icc.n)
    return MeasurementError(sem, icc.span * math.sqrt(icc.error), critical_z(0.95) * math.sqrt(2) * sem)


def kendall_w(ratings: Ratings) -> Concordance:
    """Each coder's scores become mid-ranks, and ties are corrected for."""
    if ratings.layout.anonymous:
        raise InputError("coders_unknown")
    codes, counts = complete_codes(ratings)
    n, coders = round(float(counts.sum())), len(codes)
    rank_sums, spread = np.zeros(len(counts)), 0.0
    for column in codes:
        uses = totals(column, counts, 0)
        centred_ranks = np.cumsum(uses) - (uses + n) / 2
        rank_sums += centred_ranks[column]
        spread += float(uses @ centred_ranks**2)  # (n^3 - n - T) / 12
    w = denoised(float(counts @ rank_sums**2) / (coders * spread)) if spread else math.nan
    chi2 = coders * (n - 1) * w
    return Concordance(w, chi2, n - 1, chi2_tail(chi2, n - 1), n)
