"""Cells to segments, and to the lengths of their documents."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np

from xlkappa.cells.counted import Cells, distinct_in_lists
from xlkappa.cells.encode import read_labels
from xlkappa.cells.labels import Unreadable, tidy
from xlkappa.cells.numbers import read_numbers
from xlkappa.cells.ranges import Block
from xlkappa.problems import MAX_CELLS_NAMED, Cell, InputError, Problem
from xlkappa.ratings import Flags, Floats, Layout
from xlkappa.segments.code_names import SEPARATOR, code_name
from xlkappa.segments.codings import LAST_POSITION, Names, Segments
from xlkappa.segments.headers import Place, find_lengths, find_segments

_DIGITS = re.compile("[0-9]*")


@dataclass(frozen=True)
class _Columns:
    """The columns of a table that has been found. Rows count from its first row of data."""

    block: Block
    place: Place

    def locate(self, row: int, column: str) -> Cell:
        cell = self.block.cell(self.place.top + row, self.place.columns[column])
        return f"{self.block.sheet}!{cell}" if self.block.sheet and isinstance(cell, str) else cell

    def cells(self, rows: Flags, column: str) -> list[Cell]:
        return [self.locate(row, column) for row in np.flatnonzero(rows)[:MAX_CELLS_NAMED].tolist()]

    @cached_property
    def _rows(self) -> Sequence[Sequence[object]]:
        """Tables pasted one under another repeat their header, which counts as an empty row."""
        rows, top, at = self.block.rows, self.place.top, self.place.columns["document"]
        header, empty = rows[top - 1] if top else None, [None] * len(rows[0])
        # pd.NA cannot be compared.
        return [empty if isinstance(row[at], str) and row == header else row for row in rows[top:]]

    def _raw(self, column: str) -> list[Any]:
        return list(map(itemgetter(self.place.columns[column]), self._rows))

    def _counted(self, column: str, raw: Sequence[object]) -> Cells:
        layout = Layout([column], len(raw), lambda row, _coder: self.locate(row, column))
        cells = Cells(*distinct_in_lists([raw]), layout)
        if unsaved := [at for at, value in enumerate(cells.values) if value is Unreadable.UNSAVED]:
            raise InputError("unsaved_formulas", cells.holding(unsaved))
        return cells

    def names(self, column: str) -> Names:
        """A blank is the name ""."""
        cells = self._counted(column, self._raw(column))
        names = ["" if label is None else str(label) for label in read_labels(cells)]
        return Names(names, cells.index[0].astype(np.int64))

    def positions(self, column: str) -> Floats:
        """Whole numbers, with NaN for a blank."""
        raw = self._raw(column)
        plain = _plain_numbers(raw)
        return self._typed_numbers(column, raw) if plain is None else plain

    def _typed_numbers(self, column: str, raw: Sequence[object]) -> Floats:
        cells = self._counted(column, raw)
        labels = read_labels(cells)
        texts = {
            at: value
            for at, value in enumerate(cells.values)
            if isinstance(value, str) and isinstance(labels[at], str | float)
        }
        numbers, ambiguous = read_numbers(texts.values())
        # As a decimal, 1.400 would be no position: so its mark separates thousands, also in 2.000.
        if marks := {tidy(text)[-4] for text in ambiguous if not tidy(text).endswith("000")}:
            numbers, ambiguous = read_numbers([*texts.values(), *(f"1{mark}000{mark}000" for mark in marks)])
        if unsettled := set(ambiguous):
            where = cells.holding([at for at, text in texts.items() if text in unsettled])
            raise InputError("ambiguous_position", where, labels=tuple(ambiguous))
        for at, text in texts.items():
            labels[at] = numbers.get(text, text)
        if bad := [at for at, label in enumerate(labels) if label is not None and not _is_position(label)]:
            raise InputError("bad_position", cells.holding(bad), labels=tuple(labels[at] for at in bad))
        positions: Floats = np.array(labels, float)[cells.index[0]]
        return positions

    def require(self, blank: Mapping[str, Flags], rows: Flags) -> None:
        for column, empty in blank.items():
            if (empty & rows).any():
                raise InputError("incomplete_row", self.cells(empty & rows, column))


def _is_position(label: object) -> bool:
    return isinstance(label, int) and 0 <= label <= LAST_POSITION


def _plain_numbers(raw: Sequence[Any]) -> Floats | None:
    """Positions hardly repeat, so a clean column is read whole and not value by value."""
    kinds = set(map(type, raw))
    if not all(issubclass(kind, str | int | float | np.integer | None) for kind in kinds):
        return None
    if any(issubclass(kind, str) for kind in kinds):
        if not _DIGITS.fullmatch("".join([cell for cell in raw if isinstance(cell, str)])):
            return None
        raw = [float(cell or "nan") if isinstance(cell, str) else cell for cell in raw]
    try:
        numbers: Floats = np.array(raw, float)
    except OverflowError:
        return None
    valid = (numbers >= 0) & (numbers <= LAST_POSITION) & (numbers == np.floor(numbers))
    return numbers if (valid | np.isnan(numbers)).all() else None


def read_segments(block: Block, lengths: Block | None = None) -> Segments:
    """Not yet `checked`. A row with no code marks a quotation that was not coded."""
    table = _Columns(block, find_segments(block))
    document, coder, code = map(table.names, ("document", "coder", "code"))
    start, end = table.positions("start"), table.positions("end")
    blank = {
        "document": document.among([""]),
        "coder": coder.among([""]),
        "start": np.isnan(start),
        "end": np.isnan(end),
    }
    coded = ~code.among([""])
    table.require(blank, coded)
    uncoded = ~(coded | blank["start"] | blank["end"])
    notes = [Problem.of("rows_without_code", table.cells(uncoded, "code"), n=int(uncoded.sum()))]
    if "domain" in table.place.columns:
        domain = table.names("domain")
        table.require({"domain": _lacks_its_domain(code, domain)}, coded)
        code = _with_domains(code, domain)
    documents = Names.sorted(document.names, document.of[coded])
    return Segments(
        documents,
        Names.sorted(coder.names, coder.of[coded]),
        start[coded].astype(np.int64),
        end[coded].astype(np.int64),
        Names.sorted(list(map(code_name, code.names)), code.of[coded]),
        np.flatnonzero(coded),
        table.locate,
        None if lengths is None else read_lengths(lengths, documents.names),
        notes if uncoded.any() else (),
    )


def _lacks_its_domain(code: Names, domain: Names) -> Flags:
    """As under merged cells: the code has a domain in another row, and would count as two codes."""
    blank = domain.among([""])
    placed = code.part(~blank).names
    return blank & code.among(name for name in placed if SEPARATOR not in name)


def _with_domains(code: Names, domain: Names) -> Names:
    pairs, of = np.unique(domain.of * len(code.names) + code.of, return_inverse=True)
    named = (
        (domain.names[pair // len(code.names)], code.names[pair % len(code.names)]) for pair in pairs.tolist()
    )
    return Names(
        [f"{head}{SEPARATOR}{name}" if head and SEPARATOR not in name else name for head, name in named], of
    )


def read_lengths(block: Block, documents: Sequence[str]) -> dict[str, int]:
    """A table of documents and lengths, or one number if there is one document."""
    if block.size == (1, 1) and len(documents) == 1 and block.rows and block.rows[0]:
        block = Block([[documents[0], block.rows[0][0]]], (1, 2))
    table = _Columns(block, find_lengths(block))
    document, length = table.names("document"), table.positions("length")
    blank = {"document": document.among([""]), "length": np.isnan(length)}
    filled = ~(blank["document"] & blank["length"])
    table.require(blank, filled)
    lengths: dict[str, int] = {}
    for at, characters in zip(document.of[filled].tolist(), length[filled].tolist(), strict=True):
        name = document.names[at]
        if lengths.setdefault(name, int(characters)) != characters:
            raise InputError("two_lengths", table.cells(document.among([name]), "length"), document=(name,))
    last = next(reversed(lengths), "")
    if (
        last.lower().startswith("total")
        and last not in documents
        and 2 * lengths[last] == sum(lengths.values())
    ):
        del lengths[last]
    return lengths
