"""Cohen's kappa for two coders, and Light's mean of it over every pair."""

import math
from itertools import combinations

import numpy as np

from xlkappa.problems import InputError
from xlkappa.ratings import BLANK, Flags, Floats, Ints, Ratings, totals
from xlkappa.stats.distances import Distance
from xlkappa.stats.model import Chance, Coefficient, Influence, Model, Padding, jackknife_error

MAX_CODERS_IN_PAIRS = 50


class Cohen(Model):
    """Each coder keeps her own margin. Only the units that both coded count."""

    def __init__(self, first: Ints, second: Ints, counts: Floats, size: int, distance: Distance) -> None:
        self.shared = (first | second) != BLANK  # BLANK has every bit set
        self.mass = self.shared.astype(float)
        # A unit that either left blank has no mass, so any category will do for it.
        self.first, self.second = first * self.shared, second * self.shared
        self.counts, self.size, self.distance = counts, size, distance
        self.disagreement = distance.between(self.first, self.second)

    @classmethod
    def of(cls, ratings: Ratings, distance: Distance, first: int = 0, second: int = 1) -> "Cohen":
        size = len(ratings.categories)
        return cls(ratings.column(first), ratings.column(second), ratings.counts, size, distance)

    def margins(self, counts: Floats) -> tuple[Floats, Floats]:
        weights = counts * self.mass
        return totals(self.first, weights, self.size), totals(self.second, weights, self.size)

    def expected(self, counts: Floats) -> float:
        rows, columns = self.margins(counts)
        n = float(np.add.reduce(rows))
        return float(rows.dot(self.distance.against(columns))) / n**2 if n else math.nan

    def in_play(self) -> Flags:
        rows, columns = self.margins(self.counts)
        return rows + columns > 0

    def _against_margins(self, rows: Floats, columns: Floats) -> tuple[Floats, Floats]:
        return self.distance.against(columns), self.distance.reversed().against(rows)

    def chance(self, share: Floats) -> Chance:
        rows, columns = (margin + share for margin in self.margins(self.counts))
        n = float(rows.sum())
        a, b = self._against_margins(rows / n, columns / n)
        expected = float(rows @ a) / n
        by_first, by_second = (a - expected) / n, (b - expected) / n
        return Chance(
            expected, self.mass * (by_first[self.first] + by_second[self.second]), by_first, by_second
        )

    def standard_error(self) -> float:
        """Fleiss, Cohen and Everitt (1969)."""
        return math.sqrt(self.counts @ self.influence(self.no_padding()).by_unit ** 2)

    def null_standard_error(self) -> float:
        """Fleiss, Cohen and Everitt (1969), for independent coders."""
        rows, columns = self.margins(self.counts)
        n = rows.sum()
        rows, columns = rows / n, columns / n
        a, b = self._against_margins(rows, columns)
        expected = rows @ a
        spread = rows @ self.distance.squared().against(columns)
        variance = spread - rows @ a**2 - columns @ b**2 + expected**2
        return math.sqrt(variance / n) / float(expected) if variance > 1e-12 * spread else math.nan

    def maximum(self) -> float:
        """The largest unweighted kappa that these margins allow (Cohen 1960)."""
        rows, columns = self.margins(self.counts)
        return float(1 - (1 - np.minimum(rows, columns).sum() / rows.sum()) / self.expected(self.counts))

    def leave_one_out(self) -> Floats:
        """Where removing a unit leaves kappa undefined, that unit keeps the full estimate."""
        rows, columns = self.margins(self.counts)
        a, b = self._against_margins(rows, columns)
        pairs = rows @ a
        left = pairs - a[self.first] - b[self.second] + self.disagreement
        observed = ((self.counts * self.mass) @ self.disagreement - self.disagreement) * (rows.sum() - 1)
        usable = self.shared & (left > 1e-12 * pairs)
        return np.where(usable, 1 - observed / np.where(usable, left, 1), self.value(self.counts))


def coder_pairs(ratings: Ratings, distance: Distance) -> dict[tuple[int, int], Cohen]:
    """Cohen's kappa for each pair of coders that shares a unit."""
    if ratings.n_coders > MAX_CODERS_IN_PAIRS:
        raise InputError("too_many_pairs", limit=MAX_CODERS_IN_PAIRS)
    columns = [ratings.column(coder) for coder in range(ratings.n_coders)]
    counts, size = ratings.counts, len(ratings.categories)
    pairs = {
        (i, j): Cohen(columns[i], columns[j], counts, size, distance)
        for i, j in combinations(range(ratings.n_coders), 2)
    }
    return {coders: pair for coders, pair in pairs.items() if pair.shared.any()}


class Light(Coefficient):
    def __init__(self, ratings: Ratings, distance: Distance) -> None:
        self.counts, self.distance = ratings.counts, distance
        self.paired = ratings.per_unit >= 2
        self.pairs = list(coder_pairs(ratings, distance).values())

    def value(self, counts: Floats) -> float:
        return sum(pair.value(counts) for pair in self.pairs) / len(self.pairs)

    def agreement(self) -> tuple[float, float, float]:
        value, observed, chance = np.mean([pair.agreement() for pair in self.pairs], axis=0).tolist()
        return value, observed, chance

    def paired_units(self) -> int:
        return round(float(self.counts @ self.paired))

    def in_play(self) -> Flags:
        used: Flags = np.any([pair.in_play() for pair in self.pairs], axis=0)
        return used

    def influence(self, padding: Padding) -> Influence:
        parts = zip(*(pair.influence(padding) for pair in self.pairs), strict=True)
        return Influence._make(sum(part) / len(self.pairs) for part in parts)

    def leave_one_out(self) -> Floats:
        return sum((pair.leave_one_out() for pair in self.pairs), np.zeros(len(self.counts))) / len(
            self.pairs
        )

    def standard_error(self) -> float:
        return jackknife_error(self.leave_one_out()[self.paired], self.counts[self.paired])
