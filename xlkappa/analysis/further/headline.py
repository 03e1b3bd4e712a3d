"""What she copies into a paper, where she came for something other than kappa or alpha."""

from collections.abc import Sequence
from typing import NamedTuple

from xlkappa.stats.estimate import Estimate


class Headline(NamedTuple):
    sentence: str  # the whole result
    methods: Sequence[str]  # how it was computed, with the citations
    estimate: Estimate | None = None  # the coefficient that it leads with, if any
    beside_the_point: Sequence[str] = ()  # the codes of findings that bear only on kappa and alpha
