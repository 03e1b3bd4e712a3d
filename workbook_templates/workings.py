"""The hidden sheet that does the arithmetic, written with names in place of addresses.

    [n]              a single fact, a grid or an alias
    [table.column]   a whole column; [table.column#3] is its third cell, and [table.column#-1] its last
    [table.column:9] its first nine cells
    [@column]        the cell in the same row of the same table; [^column] is the one above it
    [row], [column]  the place of a cell in its grid

A name may be used before it is defined. No formula uses MATCH or LOOKUP: on a range of formulas, Calc 7.4
can answer from a cache that an edit has not cleared.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlsxwriter.utility import quote_sheetname, xl_col_to_name, xl_range_abs, xl_rowcol_to_cell

_NAME = re.compile(r"\[([@^]?)([a-z][a-z0-9_.]*)(?:#(-?\d+))?(?::(\d+))?\]")
_TOP = 1  # the row below the headings, so that a unit has the same row here as on the data sheet


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @property
    def cells(self) -> Iterator[tuple[int, int]]:
        rows, columns = range(self.top, self.bottom + 1), range(self.left, self.right + 1)
        return ((row, column) for row in rows for column in columns)


class Entry(NamedTuple):
    """A constant, or a formula as it stands in the first cell of its area."""

    area: Area
    content: str | int
    table: str = ""


@dataclass(frozen=True)
class Table:
    workings: "Workings"
    name: str
    rows: int

    def add(self, **columns: str | Sequence[str | int]) -> None:
        """Each column has one formula for all its rows, or one for each."""
        for name, formulas in columns.items():
            area = self.workings.place(f"{self.name}.{name}", self.rows, 1)
            if isinstance(formulas, str):
                self.workings.enter(Entry(area, formulas, self.name))
                continue
            for (row, column), formula in zip(area.cells, formulas, strict=True):
                self.workings.entries.append(Entry(Area(row, column, row, column), formula, self.name))

    def add_running(self, name: str, formula: str, start: str) -> None:
        """A column that builds on the cell above it; `start` stands in for the one above the first."""
        self.add_with_head(name, formula.replace(f"[^{name}]", start), 1, formula)

    def add_with_head(self, name: str, head: str, head_rows: int, rest: str) -> None:
        area = self.workings.place(f"{self.name}.{name}", self.rows, 1)
        self.workings.enter(Entry(area._replace(bottom=area.top + head_rows - 1), head, self.name))
        self.workings.enter(Entry(area._replace(top=area.top + head_rows), rest, self.name))


class Workings:
    """Facts go down columns A and B; tables and grids stand side by side to their right."""

    def __init__(self, sheet: str) -> None:
        self.prefix = f"{quote_sheetname(sheet)}!"
        self.entries: list[Entry] = []
        self.headings: dict[tuple[int, int], str] = {}
        self._tables: dict[str, Table] = {}
        self._areas: dict[str, Area] = {}
        self._aliases: dict[str, str] = {}
        self._next_row, self.next_column = _TOP, 3
        self._shortcuts: dict[str, tuple[int, str]] = {}

    def facts(self, prefix: str = "", /, **formulas: str) -> None:
        for name, formula in formulas.items():
            area = Area(self._next_row, 1, self._next_row, 1)
            self._define(prefix + name, area)
            self.headings[area.top, 0] = prefix + name
            self.entries.append(Entry(area, formula))
            self._next_row += 1

    def table(self, name: str, rows: int, *, indexed: bool = True) -> Table:
        table = self._tables[name] = Table(self, name, rows)
        if indexed:
            table.add(index=range(1, rows + 1))
        return table

    def __getitem__(self, table: str) -> Table:
        return self._tables[table]

    def grid(self, name: str, rows: int, columns: int, formula: str) -> None:
        area = self.place(name, rows, columns)
        formula = formula.replace("[row]", f"(ROW()-{area.top})")
        self.entries.append(Entry(area, formula.replace("[column]", f"(COLUMN()-{area.left})")))

    def across(self, name: str, column: str) -> None:
        """A column laid on its side, since TRANSPOSE would need an array formula."""
        self.grid(name, 1, self[column.partition(".")[0]].rows, f"INDEX([{column}],[column])")

    def first_row(self, flag: str) -> str:
        """A formula for the first row of a table whose flag is 1. It stands in for MATCH."""
        table, _, column = flag.partition(".")
        if f"{flag}_row" not in self._areas:
            self[table].add(**{f"{column}_row": f"IF([@{column}]=1,[@index],{self[table].rows})"})
        return f"MIN([{flag}_row])"

    def has(self, name: str) -> bool:
        return name in self._areas

    def block(self, name: str, first: str, last: str) -> None:
        """One name for neighbouring columns."""
        self._define(name, self._areas[first]._replace(right=self._areas[last].right))

    def alias(self, name: str, sheet: str, cells: str) -> None:
        self._aliases[name] = f"{quote_sheetname(sheet)}!{cells}"

    def shortcut(self, table: str, rows: int, when: str) -> None:
        """While `when` holds, this sheet looks only at the table's first rows, and the others are 0."""
        self._shortcuts[table] = rows, when

    def enter(self, entry: Entry) -> None:
        """Past a shortcut the formula differs, or Calc would work out the whole column in one go."""
        area, (rows, when) = entry.area, self._shortcuts.get(entry.table, (entry.area.bottom, ""))
        if area.bottom < _TOP + rows:
            self.entries.append(entry)
            return
        self.entries.append(entry._replace(area=area._replace(bottom=_TOP + rows - 1)))
        self.entries.append(
            Entry(area._replace(top=_TOP + rows), f"IF({when},0,{entry.content})", entry.table)
        )

    def place(self, name: str, rows: int, columns: int) -> Area:
        area = Area(_TOP, self.next_column, _TOP + rows - 1, self.next_column + columns - 1)
        self._define(name, area)
        self.headings[0, area.left] = name
        self.next_column += columns
        return area

    def _define(self, name: str, area: Area) -> None:
        if self._areas.setdefault(name, area) is not area:
            raise ValueError(f"{name} is defined twice")

    def leaves_sheet(self, formula: str) -> bool:
        return any(name in self._aliases for _relative, name, *_part in _NAME.findall(formula))

    def resolve(self, formula: str, entry: Entry | None = None) -> str:
        """With addresses for names: for an entry of this sheet, or else for another sheet."""

        def address(match: re.Match[str]) -> str:
            relative, name, place, head = match.groups()
            if name in self._aliases:
                return self._aliases[name]
            if relative:
                assert entry is not None
                column = self._areas[f"{entry.table}.{name}"].left
                return f"{xl_col_to_name(column)}{entry.area.top + (relative == '@')}"
            area, prefix = self._areas[name], "" if entry else self.prefix
            if head:
                area = area._replace(bottom=area.top + int(head) - 1)
            if place is None:
                return f"{prefix}{xl_range_abs(*area)}"
            row = area.bottom if place == "-1" else area.top + int(place) - 1
            return f"{prefix}{xl_rowcol_to_cell(row, area.left, True, True)}"

        for table, (rows, when) in self._shortcuts.items() if entry else ():
            short, found = re.subn(rf"\[({table}\.\w+)\]", rf"[\1:{rows}]", formula)
            formula = f"IF({when},{short},{formula})" if found else formula
        return _NAME.sub(address, formula)
