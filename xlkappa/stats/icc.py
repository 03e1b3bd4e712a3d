"""The six intraclass correlations of Shrout and Fleiss (1979), on the units that every coder scored."""

import math

import numpy as np

from xlkappa.problems import InputError
from xlkappa.ratings import Floats, Ints, Ratings
from xlkappa.stats.distributions import f_quantile, f_tail
from xlkappa.stats.estimate import Estimate
from xlkappa.stats.intervals import UNDEFINED, Interval, Limits
from xlkappa.stats.kinds import KINDS
from xlkappa.stats.model import denoised
from xlkappa.stats.tails import NOISE, shrunk_df, tail_factor


def complete_codes(ratings: Ratings) -> tuple[Ints, Floats]:
    """A row for each coder, on the units that all of them scored; and how many units each stands for."""
    patterns = ratings.patterns
    complete = (patterns.per_unit == ratings.n_coders) & (patterns.counts > 0)
    counts = patterns.counts[complete]
    if counts.sum() < 2:
        raise InputError("too_few_complete_units")
    return np.array([patterns.column(coder)[complete] for coder in range(ratings.n_coders)]), counts


class Intraclass(Estimate):
    kind, metric = KINDS["icc"], "interval"

    def __init__(self, form: str, ratings: Ratings) -> None:
        assert ratings.positions is not None, "read the ratings with a scale"
        if ratings.layout.anonymous and form[0] != "1":
            raise InputError("coders_unknown")
        self.form, self.ratings, self.k = form, ratings, ratings.n_coders
        codes, counts = complete_codes(ratings)
        self.n = n = round(float(counts.sum()))
        scores = ratings.positions[codes]
        self.span = float(np.ptp(scores))  # the mean squares are of scores divided by it
        scores = (scores - scores.min()) / (self.span or 1)
        scores -= scores.mean(axis=0) @ counts / n
        unit_means, coder_means = scores.mean(axis=0), scores @ counts / n
        residuals = scores - unit_means - coder_means[:, None]
        by_unit = (residuals**2).sum(axis=0)
        squares = (
            self.k * (unit_means**2 @ counts) / (n - 1),
            n * (coder_means @ coder_means) / (self.k - 1),
            by_unit @ counts / ((n - 1) * (self.k - 1)),
        )
        self.between, self.coders, self.error = (float(s) if s > NOISE else 0.0 for s in squares)
        self.error_df = (n - 1) * (self.k - 1)
        self.tails = tail_factor(by_unit, counts, self.k - 1)
        if form[0] == "1":
            self.error, self.error_df = (self.coders + (n - 1) * self.error) / n, n * (self.k - 1)
        self.value = self._given(self.between)

    def _given(self, between: float) -> float:
        """The coefficient for this mean square between units. Its limits are the same, with F applied."""
        bias = (self.coders - self.error) / self.n if self.form[0] == "2" else 0.0
        if self.form[-1] == "k":
            total = between + bias
        else:
            total = between + (self.k - 1) * self.error + self.k * bias
        return denoised((between - self.error) / total) if total > NOISE else math.nan

    def on(self, ratings: Ratings) -> "Intraclass":
        return Intraclass(self.form, ratings)

    @property
    def f(self) -> float:
        return self.between / self.error if self.error else math.nan

    @property
    def p(self) -> float:
        return f_tail(self.f, self.n - 1, self.error_df)

    def interval(self, confidence: float = 0.95, method: str = "auto") -> Interval:
        if method not in ("auto", "F"):
            raise InputError("method_not_offered", method=(method,))
        tails = self.tails if method == "auto" else 1.0
        limits = self._limits((1 + confidence) / 2, shrunk_df(self.error_df, tails))
        return Interval(limits, "F" if tails == 1 else "widened")

    def _limits(self, tail: float, error_dfs: tuple[float, float]) -> Limits:
        if not self.defined or self.value == 1 or not self.between:
            return UNDEFINED
        for_low, for_high = map(self._satterthwaite, error_dfs) if self.form[0] == "2" else error_dfs
        low = self._given(self.between / f_quantile(tail, self.n - 1, for_low))
        high = self._given(self.between * f_quantile(tail, for_high, self.n - 1))
        if math.isnan(high):
            return UNDEFINED
        # The mean of k scores has no floor: past the pole, the lower limit is unbounded.
        return -math.inf if math.isnan(low) else min(low, self.value), max(high, self.value)

    def _satterthwaite(self, error_df: float) -> float:
        n, k = self.n, self.k
        single = (self.between - self.error) / (
            self.between + (k - 1) * self.error + k * (self.coders - self.error) / n
        )
        a, b = k * single * self.coders, (n * (1 + (k - 1) * single) - k * single) * self.error
        return (a + b) ** 2 / (a**2 / (k - 1) + b**2 / error_df) if a or b else math.nan
