"""A coefficient computed on ratings, with its interval and test."""

import math
from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from xlkappa.problems import InputError
from xlkappa.ratings import BLANK, Floats, Ratings
from xlkappa.stats import intervals
from xlkappa.stats.cohen import Cohen
from xlkappa.stats.distances import Metric, distance_for, is_nominal
from xlkappa.stats.intervals import Interval, Limits
from xlkappa.stats.kinds import KINDS, Kind
from xlkappa.stats.many_coders import OrdinalAlpha, Pooled
from xlkappa.stats.model import Coefficient, denoised

ENOUGH_FOR_NORMAL = 10  # agreements, and disagreements
CLOSE_ERRORS = 0.03  # Cohen's standard error serves within this share of Fleiss, Cohen and Everitt's
ENOUGH_FOR_SCORE = 5  # uses of each category, by both coders together
MOST_SCALE_POINTS = 20  # with more values, they are scores


def plain_kappa_method(po: float, n: int) -> str:
    agreements = round(po * n)
    return "cohen" if min(agreements, n - agreements) >= ENOUGH_FOR_NORMAL else "wilson"


class Estimate(ABC):
    """`value` is NaN when the coefficient is undefined, and then so is all that depends on it."""

    kind: Kind
    ratings: Ratings
    metric: Metric
    value: float
    po = pe = math.nan
    n: int  # the units that took part

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def continuous(self) -> bool:
        """It is on scores, as against categories or the few points of a rating scale."""
        return True

    @property
    def bands(self) -> str:
        """The key in `bands.SCALES` of the scale that fits."""
        return (self.continuous and self.kind.bands_for_scores) or self.kind.bands

    @property
    def error_kind(self) -> str:
        """Which standard error `standard_error()` gives, if any."""
        return self.kind.error

    @abstractmethod
    def interval(self, confidence: float = 0.95, method: str = "auto") -> Interval: ...

    @abstractmethod
    def on(self, ratings: Ratings) -> "Estimate":
        """The same coefficient on other ratings."""

    def standard_error(self, method: str = "auto") -> float:
        return math.nan

    @property
    def z(self) -> float:
        return math.nan

    @property
    def p(self) -> float:
        return math.erfc(abs(self.z) / math.sqrt(2))

    @property
    def defined(self) -> bool:
        return not math.isnan(self.value)


class Agreement(Estimate):
    """A chance-corrected coefficient, by its name in `KINDS`."""

    def __init__(self, name: str, ratings: Ratings, metric: Metric = "nominal") -> None:
        kind = KINDS[name]
        self.kind = KINDS[kind.with_more] if kind.with_more and ratings.n_coders > 2 else kind
        if ratings.layout.anonymous and kind.by_coder:
            raise InputError("coders_unknown")
        if kind.for_two and ratings.n_coders != 2:
            raise InputError("too_many_coders", coders=ratings.n_coders)
        if not ratings.categories:
            raise InputError("no_shared_units")
        self.ratings, self.metric = ratings, metric
        self.patterns = self._taking_part(ratings.patterns)
        self.model = self._model(self.patterns)
        self.n = self.model.paired_units()
        if not self.n:
            raise InputError("no_shared_units")
        self.value, self.po, self.pe = self.model.agreement()
        # Gwet's formulas would give 1 here, on the strength of units that nobody compared.
        if self.po == 1 and ratings.all_units and not kind.uniform_chance and len(ratings.compared) == 1:
            self.value = math.nan

    def _taking_part(self, patterns: Ratings) -> Ratings:
        """Without the units coded once, and the categories that only they have."""
        if patterns.all_units or (self.kind.pairs_only and is_nominal(self.metric)):
            return patterns
        paired = patterns.without_single_ratings()
        if paired is patterns or patterns.declared or not isinstance(self.metric, str):
            return paired
        if not len(patterns.compared):
            raise InputError("no_shared_units")
        targets = np.full(len(patterns.categories), BLANK)
        targets[patterns.compared] = patterns.compared
        return paired.recoded(targets)

    def _model(self, patterns: Ratings) -> Coefficient:
        if isinstance(self.metric, str) and self.metric == "ordinal":
            return OrdinalAlpha(patterns)
        assert self.kind.model is not None
        return self.kind.model(patterns, distance_for(self.metric, patterns, symmetric=not self.kind.for_two))

    @property
    def source(self) -> Ratings:
        """The ratings as `on` takes them."""
        return self.ratings

    def influences(self) -> Floats:
        """How far each unit of `ratings` moves the coefficient. Their squares add up to its variance."""
        model = self._model(self._taking_part(self.ratings))
        return model.influence(model.no_padding()).by_unit

    def on(self, ratings: Ratings) -> "Agreement":
        return Agreement(self.name, ratings, self.metric)

    @property
    def z(self) -> float:
        return self.value / self.model.null_standard_error() if self.defined else math.nan

    @property
    def _plain_kappa(self) -> bool:
        return self.kind.for_two and is_nominal(self.metric)

    @property
    def continuous(self) -> bool:
        if not (self.kind.by_level and isinstance(self.metric, str) and self.metric in ("interval", "ratio")):
            return False
        assert self.patterns.positions is not None
        values = self.patterns.positions[self.model.in_play()]
        return len(values) > MOST_SCALE_POINTS or bool((values != np.floor(values)).any())

    @property
    def _margins(self) -> tuple[Floats, Floats]:
        """How often each of two coders gave each category that either used."""
        assert isinstance(self.model, Cohen)
        used = self.model.in_play()
        return self.model.rows[used], self.model.columns[used]

    @cached_property
    def _chance_is_steady(self) -> bool:
        """Cohen's and Wilson's limits take chance agreement as known. Here that does no harm."""
        if not (self._plain_kappa and self.defined):
            return self._plain_kappa
        cohens, full = intervals.cohen_error(self.po, self.pe, self.n), self.model.standard_error()
        return cohens > 0 and abs(cohens - full) <= CLOSE_ERRORS * full

    def default_method(self) -> str:
        if self._chance_is_steady:
            return plain_kappa_method(self.po, self.n)
        if self._plain_kappa:
            rows, columns = self._margins
            # One coder gave a single category and the other split in halves: `score` would have no width.
            flat = {abs(rows[0] - rows[-1]), abs(columns[0] - columns[-1])} == {0, self.n}
            if len(rows) == 2 and (rows + columns).min() >= ENOUGH_FOR_SCORE and not flat:
                return "score"
        return "adjusted"

    @property
    def error_kind(self) -> str:
        return "cohen" if self._chance_is_steady else self.kind.error

    def standard_error(self, method: str = "auto") -> float:
        """Cohen's (1960) goes with his interval and Wilson's; the delta-method one with the others."""
        if not self.defined:
            return math.nan
        if (
            self._chance_is_steady
            if method == "auto"
            else self._plain_kappa and method in ("cohen", "wilson")
        ):
            return intervals.cohen_error(self.po, self.pe, self.n)
        return denoised(self.model.standard_error())

    def interval(self, confidence: float = 0.95, method: str = "auto") -> Interval:
        method = self.default_method() if method == "auto" else method
        if method in ("cohen", "wilson") and not self._plain_kappa:
            raise InputError("method_for_plain_kappa", method=(method,))
        if method == "score" and not (self._plain_kappa and len(self._margins[0]) <= 2):
            raise InputError("score_for_two_categories")
        if method == "F" or (method == "jackknife" and not self.kind.pairs_only):
            raise InputError("method_not_offered", method=(method,))
        low, high = self._limits(confidence, method) if self.defined else intervals.UNDEFINED
        if math.isnan(low):
            return Interval(intervals.UNDEFINED, method)
        return Interval((min(max(low, -1.0), self.value), max(min(high, 1.0), self.value)), method)

    def _limits(self, confidence: float, method: str) -> Limits:
        z = intervals.critical_z(confidence)
        if method == "wilson":
            return intervals.wilson(self.po, self.pe, self.n, z)
        if method == "score":
            first, second = (float(margin[0] / margin.sum()) for margin in self._margins)
            return intervals.score(self.value, first, second, self.n, z)
        if method == "adjusted":
            return intervals.adjusted(self.model, z)
        if method == "jackknife":
            return intervals.jackknife(self.model, self.value, self.patterns.per_unit >= 2, confidence)
        if method == "bootstrap":
            patterns = intervals.distinct_patterns(
                self.patterns,
                by_coder=not isinstance(self.model, Pooled),
                fewest=2 if self.kind.pairs_only else 1,
            )
            return intervals.bootstrap(self._model(patterns), confidence)
        half = z * self.standard_error(method)
        return self.value - half, self.value + half
