"""A table as it was saved, before anyone knows which columns hold the codes."""

import enum


class _Formula(enum.Enum):
    UNSAVED = "="


UNSAVED = _Formula.UNSAVED  # a formula that no spreadsheet has calculated
