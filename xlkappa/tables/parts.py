"""A column of codes, with the table that it stands in."""

from dataclasses import dataclass
from functools import cached_property

from xlkappa.ratings import Ints, Label
from xlkappa.tables.grid import Column, Grid
from xlkappa.tables.plan import ColumnPlan, TablePlan


@dataclass(frozen=True)
class Part:
    grid: Grid
    table: TablePlan
    plan: ColumnPlan
    rows: Ints | None = None  # those of this variable, where a column names the variables

    @cached_property
    def column(self) -> Column:
        return self.grid.column(self.plan.name)

    @cached_property
    def ids(self) -> list[Column]:
        return self.having("unit")

    def having(self, role: str) -> list[Column]:
        return [self.grid.column(plan.name) for plan in self.table.having(role)]

    def unit_name(self, row: int) -> Label:
        """Its ids, or else its row's number."""
        labels = [label for column in self.ids if (label := column.label_at(row)) is not None]
        if not labels:
            return self.grid.sheet.row_name(int(self.grid.rows[row]))
        return labels[0] if len(labels) == 1 else " ".join(map(str, labels))
