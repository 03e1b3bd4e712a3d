"""CSV and TSV, as spreadsheets save them in Spanish and English."""

import csv
import io
import re
from itertools import chain
from pathlib import Path

import charset_normalizer
import clevercsv

from xlkappa.files.limits import MAX_FILE_BYTES, check_area
from xlkappa.intake.grid import BOOLEANS
from xlkappa.problems import InputError

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)')
_SAMPLE = 20_000


def read_rows(path: Path) -> list[list[object]]:
    decoded = charset_normalizer.from_path(
        path, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1
    ).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError("corrupt_file", path=str(path))
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]  # Excel hides this line, so addresses start after it
    csv.field_size_limit(MAX_FILE_BYTES)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=stated[1] if stated else _separator(text), strict=True
    )
    rows: list[list[object]] = []
    try:
        rows.extend(reader)  # type: ignore[arg-type]  # booleans join the texts below
    except csv.Error:
        raise InputError("broken_quotes", path=str(path), row=len(rows) + 1) from None
    widths = set(map(len, rows)) or {0}
    width = max(widths)
    check_area(path, len(rows), width)
    if len(widths) > 1:
        for row in rows:
            row += [""] * (width - len(row))
    return _with_booleans(rows) if any(str(word) in text for word in BOOLEANS) else rows


def _separator(text: str) -> str:
    sample = text if len(text) <= _SAMPLE else text[: text.rfind("\n", 0, _SAMPLE) + 1 or _SAMPLE]
    dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t", "|"])
    return str(dialect.delimiter if dialect and dialect.delimiter else ",")


def _with_booleans(rows: list[list[object]]) -> list[list[object]]:
    """Beside «Falso», «FALSO» is a word and not a boolean: it stays, to be found as a look-alike."""
    others = set(chain.from_iterable(rows)) - BOOLEANS.keys()
    if any(str(text).strip().upper() in BOOLEANS for text in others):
        return rows
    return [list(map(BOOLEANS.get, row, row)) for row in rows]
