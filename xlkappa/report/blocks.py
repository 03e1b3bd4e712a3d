"""What a report is made of. It says what to show, already in words; each renderer decides how."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Literal, NamedTuple

from xlkappa.language import Language
from xlkappa.language.messages import Finding
from xlkappa.ratings import Label

# None is an empty cell; NaN is an undefined number.
Value = Label | None
Kind = Literal["text", "count", "coefficient", "percent", "measure"]  # a measure is in the scores' own units

FILLED_IN = "filled_in"  # the key of the column that she fills in


class Column(NamedTuple):
    key: Label  # the same in every language
    heading: Label
    kind: Kind = "text"


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]
    omitted: int = 0  # rows past the limit that the caller set
    note: str = ""
    # "facts" has one row, shown down the page. "crosstab" ends in totals. "worklist" is hers to work through.
    look: Literal["plain", "facts", "crosstab", "worklist"] = "plain"
    marked: Collection[int] = ()  # rows that stand out
    to_fill: str = ""  # the heading of an empty last column, in the formats that she can type in

    def first(self, most: int) -> "Table":
        return replace(self, rows=self.rows[:most], omitted=self.omitted + max(len(self.rows) - most, 0))

    def filled_in(self, values: Iterable[Value] = ()) -> "Table":
        """With the column `to_fill` among the others, and these values in it from the top."""
        if not self.to_fill:
            return self
        rows = [(*row, value) for row, value in zip(self.rows, chain(values, repeat(None)), strict=False)]
        return replace(self, columns=[*self.columns, Column(FILLED_IN, self.to_fill)], rows=rows, to_fill="")


@dataclass(frozen=True)
class Paragraph:
    text: str
    look: Literal["plain", "heading", "quote", "note"] = "plain"  # a quote is hers to paste into a paper


@dataclass(frozen=True)
class Findings:
    title: str
    findings: Sequence[Finding]


@dataclass(frozen=True)
class Bars:
    """A bar for each label, in one or two named series. NaN has no bar."""

    title: str
    labels: Sequence[str]
    series: Sequence[tuple[str, Sequence[float]]]
    kind: Kind = "coefficient"

    @classmethod
    def of(cls, table: Table, key: str, title: str) -> "Bars":
        """One column of a table, with the first as the labels."""
        at = [column.key for column in table.columns].index(key)
        values = [value if isinstance(value := row[at], int | float) else math.nan for row in table.rows]
        return cls(title, [str(row[0]) for row in table.rows], [(title, values)])


@dataclass(frozen=True)
class Scatter:
    """Points, and named horizontal lines."""

    title: str
    x_title: str
    y_title: str
    points: Sequence[tuple[float, float]]
    lines: Sequence[tuple[str, float]] = ()


@dataclass(frozen=True)
class Gauge:
    """A coefficient and its interval on a scale of bands, each given by its name and its highest value."""

    title: str
    value: float
    low: float
    high: float
    bands: Sequence[tuple[str, float]]


Chart = Bars | Scatter | Gauge
Block = Paragraph | Findings | Table | Chart


@dataclass(frozen=True)
class Part:
    """A sheet of the workbook, or a section of the page."""

    key: str  # the same in every language
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    title: str
    parts: Sequence[Part]
    language: Language

    def blocks(self) -> Iterator[Block]:
        return (block for part in self.parts for block in part.blocks)


def as_text(value: Value, kind: Kind, _: Language) -> str:
    if value is None or isinstance(value, str) or kind == "text":
        return "" if value is None else _.label(value)
    if kind == "count":
        return _.count(int(value)) if value == int(value) else _.number(value, 2)
    return _.percent(value) if kind == "percent" else _.number(value)
