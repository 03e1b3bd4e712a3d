"""Before and between rounds of coding: how many units, and whether agreement changed."""

import math

import numpy as np

from xlkappa.problems import InputError
from xlkappa.stats.estimate import Estimate, plain_kappa_method
from xlkappa.stats.intervals import UNDEFINED, Limits, cohen_error, critical_z, wilson
from xlkappa.stats.model import denoised


def units_needed(kappa: float, margin: float, prevalence: float = 0.5, confidence: float = 0.95) -> int:
    """Units at which kappa's default interval is 2 * margin wide, for two coders and two categories."""
    if not 0 <= kappa < 1:
        raise InputError("bad_planned_kappa")
    if not 0.001 <= margin <= 0.5:
        raise InputError("bad_margin")
    if not 0.001 <= prevalence <= 0.999:
        raise InputError("bad_prevalence")
    pe = prevalence**2 + (1 - prevalence) ** 2
    po, z = pe + kappa * (1 - pe), critical_z(confidence)
    n = math.ceil((z * cohen_error(po, pe, 1) / margin) ** 2)
    # With few disagreements the default is Wilson's interval, which is wider than Cohen's.
    while plain_kappa_method(po, n) == "wilson" and np.ptp(wilson(po, pe, n, z)) > 2 * margin:
        n += 1 + n // 500
    return n


def difference(first: Estimate, second: Estimate, confidence: float = 0.95) -> tuple[float, Limits]:
    """Second minus first, for independent rounds, with limits recovered from theirs (Zou and Donner 2008)."""
    change = denoised(second.value - first.value)
    if math.isnan(change):
        return change, UNDEFINED
    before, after = first.interval(confidence), second.interval(confidence)
    return change, (
        change - math.hypot(second.value - after.low, before.high - first.value),
        change + math.hypot(after.high - second.value, first.value - before.low),
    )
