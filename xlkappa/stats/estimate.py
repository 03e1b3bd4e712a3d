"""A coefficient computed on ratings, with its interval and test."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from xlkappa.problems import InputError
from xlkappa.ratings import Ratings
from xlkappa.stats import intervals
from xlkappa.stats.cohen import Cohen, Light
from xlkappa.stats.distances import Distance, Metric, distance_for, is_nominal
from xlkappa.stats.intervals import Interval, Limits
from xlkappa.stats.many_coders import Alpha, BrennanPrediger, Conger, Fleiss, Gwet, OrdinalAlpha, Pooled
from xlkappa.stats.model import Coefficient

_MODELS: dict[str, Callable[[Ratings, Distance], Coefficient]] = {
    "alpha": Alpha,
    "fleiss": Fleiss,
    "scott": Fleiss,
    "conger": Conger,
    "light": Light,
    "ac1": Gwet,
    "bp": BrennanPrediger,
}
_ENOUGH_FOR_NORMAL = 10
_MOST_SCALE_POINTS = 20


def plain_kappa_method(po: float, n: int) -> str:
    agreements = round(po * n)
    return "cohen" if min(agreements, n - agreements) >= _ENOUGH_FOR_NORMAL else "wilson"


class Estimate(ABC):
    """`value` is NaN when the coefficient is undefined, and then so is all that depends on it."""

    name: str
    ratings: Ratings
    metric: Metric
    value: float
    po = pe = math.nan
    n: int  # the units that took part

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
    """A chance-corrected coefficient: "kappa", "alpha", "fleiss", "scott", "conger", "light", "ac1", "bp"."""

    def __init__(self, name: str, ratings: Ratings, metric: Metric = "nominal") -> None:
        if name == "kappa" and ratings.n_coders != 2:
            raise InputError("too_many_coders", coders=ratings.n_coders)
        if not ratings.categories:
            raise InputError("no_shared_units")
        self.name = "fleiss" if name == "scott" and ratings.n_coders > 2 else name
        self.ratings, self.metric = ratings, metric
        self.model = self._model(ratings.patterns)
        self.n = self.model.paired_units()
        if not self.n:
            raise InputError("no_shared_units")
        self.value, self.po, self.pe = self.model.agreement()
        # Gwet's formulas would give 1 here, on the strength of units that nobody compared.
        if self.po == 1 and name in ("fleiss", "scott", "conger") and len(ratings.compared) == 1:
            self.value = math.nan

    def _model(self, patterns: Ratings) -> Coefficient:
        if self.name == "kappa":
            return Cohen.of(patterns, distance_for(self.metric, patterns))
        if isinstance(self.metric, str) and self.metric == "ordinal":
            return OrdinalAlpha(patterns)
        return _MODELS[self.name](patterns, distance_for(self.metric, patterns, symmetric=True))

    def on(self, ratings: Ratings) -> "Agreement":
        return Agreement(self.name, ratings, self.metric)

    @property
    def z(self) -> float:
        return self.value / self.model.null_standard_error() if self.defined else math.nan

    @property
    def _plain_kappa(self) -> bool:
        return self.name == "kappa" and is_nominal(self.metric)

    @property
    def continuous(self) -> bool:
        """Scores, as against the few points of a rating scale."""
        if (
            self.name != "alpha"
            or not isinstance(self.metric, str)
            or self.metric not in ("interval", "ratio")
        ):
            return False
        assert self.ratings.positions is not None
        values = self.ratings.positions[self.model.in_play()]
        return len(values) > _MOST_SCALE_POINTS or bool((values != np.floor(values)).any())

    def default_method(self) -> str:
        if self._plain_kappa:
            return plain_kappa_method(self.po, self.n)
        return "jackknife" if self.continuous else "adjusted"

    def standard_error(self, method: str = "auto") -> float:
        """Cohen's (1960) goes with his interval and Wilson's; the delta-method one with the others."""
        if not self.defined:
            return math.nan
        if self._plain_kappa and method in ("auto", "cohen", "wilson"):
            return intervals.cohen_error(self.po, self.pe, self.n)
        return self.model.standard_error()

    def interval(self, confidence: float = 0.95, method: str = "auto") -> Interval:
        method = self.default_method() if method == "auto" else method
        if method in ("cohen", "wilson") and not self._plain_kappa:
            raise InputError("method_for_plain_kappa", method=(method,))
        if method == "jackknife" and self.name not in ("kappa", "light", "alpha"):
            raise InputError("method_not_offered", method=(method,))
        low, high = self._limits(confidence, method) if self.defined else intervals.UNDEFINED
        if math.isnan(low):
            return Interval(intervals.UNDEFINED, method)
        return Interval((min(max(low, -1.0), self.value), max(min(high, 1.0), self.value)), method)

    def _limits(self, confidence: float, method: str) -> Limits:
        z = intervals.critical_z(confidence)
        if method == "wilson":
            return intervals.wilson(self.po, self.pe, self.n, z)
        if method == "adjusted":
            return intervals.adjusted(self.model, z)
        if method == "jackknife":
            return intervals.jackknife(
                self.model, self.value, self.ratings.patterns.per_unit >= 2, confidence
            )
        if method == "bootstrap":
            patterns = intervals.distinct_patterns(
                self.ratings.patterns,
                by_coder=not isinstance(self.model, Pooled),
                fewest=2 if self.name in ("kappa", "light", "alpha") else 1,
            )
            return intervals.bootstrap(self._model(patterns), confidence)
        half = z * self.standard_error(method)
        return self.value - half, self.value + half
