"""Tables whose columns pass for coders, but whose rows are not the units of one study."""

import re
from collections.abc import Sequence

import numpy as np

from xlkappa.intake.labels import fold, look_alike_key
from xlkappa.intake.tables.grid import JUDGED, Column, Grid
from xlkappa.intake.tables.headings import Heading
from xlkappa.intake.tables.long import combinations_in
from xlkappa.problems import InputError

_FREQUENCY = re.compile(r"n|f|freq(uency)?|frecuencia|counts?|recuento|cantidad|casos|veces|total")
_GAPS_LOOKED_AT = 200


def refuse_crosstab(grid: Grid) -> None:
    """The same categories down the side and along the top."""
    side, *others = grid.columns
    counts = [
        column
        for column in others
        if isinstance(top := column.heading or column.label_at(0), str)
        and look_alike_key(top) in side.vocabulary
        and isinstance(column.label_at(-1), int)
    ]
    if Heading.UNIT not in side.says and not side.repeats and len(counts) >= max(2, len(grid.rows) - 2):
        raise InputError("table_of_counts", flag=grid.flag(counts))


def refuse_ids(grid: Grid, coders: Sequence[Column]) -> None:
    """Thousands of texts that never repeat: refused here, before each would be read as a category."""
    for column in coders:
        if column.distinct > max(JUDGED, 0.9 * column.filled) and column.scores is None:
            raise InputError("unique_column", [grid.cell(0, column)])


def refuse_counts(grid: Grid, coders: Sequence[Column]) -> None:
    """A row for each pair of codes with how often it occurs, or a column of votes for each category."""
    frequencies = any(
        _FREQUENCY.fullmatch(fold(column.heading)) and column.scores is not None and not column.counts_up
        for column in grid.columns
        if column not in coders
    )
    if (frequencies and combinations_in(*coders) == len(grid.rows)) or _are_votes(coders):
        raise InputError("table_of_counts", flag=grid.flag(coders))


def _are_votes(columns: Sequence[Column]) -> bool:
    scores = [column.scores for column in columns if column.scores is not None]
    if len(scores) < len(columns) or len(scores[0]) < 5 or all(column.distinct < 3 for column in columns):
        return False
    votes = np.nan_to_num(scores)
    return bool(votes.min() == 0 and np.ptp(votes.sum(axis=0)) == 0)


def refuse_second_table(grid: Grid, coders: Sequence[Column]) -> None:
    """After an empty row, and perhaps a title, a row of differing texts that occur nowhere else."""
    after_gaps = (np.flatnonzero(np.diff(grid.rows) > 1)[:_GAPS_LOOKED_AT] + 1).tolist()
    for row in sorted({at for first in after_gaps for at in (first, first + 1) if at < len(grid.rows) - 2}):
        labels = [column.label_at(row) for column in coders]
        keys = {look_alike_key(label) for label in labels if isinstance(label, str)}
        if len(keys) == len(coders) and all(sum(c.vocabulary[key] for c in coders) == 1 for key in keys):
            cells = [grid.cell(row, column) for column in coders]
            raise InputError("second_table", cells, labels=tuple(labels), flag=grid.flag(coders))
