"""Wild misses among scores, which leave the normal-theory intervals too narrow."""

import math

from xlkappa.ratings import Floats

NOISE = 1e-24  # a mean square this small, on scores scaled to a range of 1, is rounding error
_FEWEST_DF = 2


def tail_factor(squares: Floats, counts: Floats, df: int) -> float:
    """How many times less sure the error variance is than normal errors would leave it.

    `squares` are the units' squared errors, on `df` each. The factor is 1 unless their kurtosis (Mardia 1970)
    is two standard errors too high. Then it is doubled, since a few misses understate how wild they can be.
    """
    n = float(counts.sum())
    mean = float(counts @ squares) / n
    times = df / 2 * float(counts @ (squares / mean - 1) ** 2) / n if mean > NOISE else 1.0
    return 2 * times if times > 1 + 2 * math.sqrt(2 * (df + 2) / (df * n)) else 1.0


def shrunk_df(df: float, factor: float) -> tuple[float, float]:
    """For the error variance's upper limit, which would run away on fewer than two, and for its lower."""
    return max(df / factor, min(df, _FEWEST_DF)), df / factor
