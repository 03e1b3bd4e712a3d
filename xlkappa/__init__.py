"""Inter-coder agreement: kappa, alpha and their kin, with intervals and checks on the data."""

from xlkappa.api.analysis import Analysis, analyze
from xlkappa.api.coefficients import agreement, alpha, evaluate, icc, kappa, kappa_from_table
from xlkappa.api.result import Result
from xlkappa.present.messages import Finding
from xlkappa.problems import InputError
from xlkappa.stats.intervals import Interval

__all__ = [
    "Analysis",
    "Finding",
    "InputError",
    "Interval",
    "Result",
    "agreement",
    "alpha",
    "analyze",
    "evaluate",
    "icc",
    "kappa",
    "kappa_from_table",
]
