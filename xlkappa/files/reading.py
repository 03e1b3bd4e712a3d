"""A file of any format to its sheets of raw cells."""

import zipfile
import zlib
from itertools import chain
from pathlib import Path
from typing import Any

from xlkappa.cells.labels import ERROR_TEXT, Unreadable
from xlkappa.cells.sheet import Sheet
from xlkappa.files import statistical
from xlkappa.files.atomic import readable
from xlkappa.files.delimited import read_delimited
from xlkappa.files.limits import MAX_CELLS, check_area, check_file_size, check_unpacked_size
from xlkappa.files.xlsx import unsaved_formulas
from xlkappa.problems import InputError

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".ods")
# How the zip and XML libraries say that a file is not what it should be.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, SyntaxError, KeyError, ValueError)


def read_sheets(path: Path, separator: str = "") -> list[Sheet]:
    """The sheets that hold anything. The format is told by the content, since files get renamed."""
    with readable(path):
        check_file_size(path)
        with path.open("rb") as file:
            signature = file.read(4)
        if signature in (_ZIP, _OLE):
            sheets = _workbook_sheets(path, zipped=signature == _ZIP)
        elif signature and path.suffix.lower() in _WORKBOOK_SUFFIXES:
            raise InputError("corrupt_file", path=str(path))
        elif signature and path.suffix.lower() in statistical.SUFFIXES:
            sheets = [statistical.read_dataset(path)]
        else:
            sheets = [read_delimited(path, separator)]
    sheets = list(filter(_holds_anything, sheets))
    if not sheets:
        raise InputError("empty_file", path=str(path))
    return sheets


def _holds_anything(sheet: Sheet) -> bool:
    if sheet.cells is None:
        return bool(sheet.widths.any())
    return any(str(cell).strip() for cell in chain.from_iterable(sheet.cells))  # without counting them


def _workbook_sheets(path: Path, *, zipped: bool) -> list[Sheet]:
    import python_calamine as calamine

    try:
        if zipped:
            check_unpacked_size(path)
        unsaved = unsaved_formulas(path) if zipped else {}
        # By path, the reader trusts the suffix; an open file it tries as each format.
        named_right = path.suffix.lower() in _WORKBOOK_SUFFIXES + (() if zipped else (".xls",))
        with path.open("rb") as file, calamine.load_workbook(path if named_right else file) as book:
            return [
                Sheet(
                    about.name,
                    _rows(path, book.get_sheet_by_name(about.name, load_merged_cells=False), unsaved),
                    hidden=about.visible != calamine.SheetVisibleEnum.Visible,
                )
                for about in book.sheets_metadata
                if about.typ == calamine.SheetTypeEnum.WorkSheet
            ]
    except InputError:
        raise
    except calamine.PasswordError:
        raise InputError("protected_file", path=str(path)) from None
    except (calamine.CalamineError, *_DAMAGE) as error:
        if str(error).startswith("Cell limit"):  # the reader's own check, for .ods
            raise InputError("sheet_too_large", path=str(path), limit=MAX_CELLS // 1_000_000) from None
        raise InputError("corrupt_file", path=str(path)) from None


def _rows(path: Path, sheet: Any, unsaved: dict[str, list[tuple[int, int]]]) -> list[list[object]]:
    from python_calamine import CellError

    formulas = unsaved.get(sheet.name, [])
    height, width = (max(edge) + 1 for edge in zip(sheet.end or (-1, -1), *formulas, strict=True))
    check_area(path, height, width)
    rows: list[list[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    if CellError in set(map(type, chain.from_iterable(rows))):
        rows = [
            [_error_text(cell.value) if isinstance(cell, CellError) else cell for cell in row] for row in rows
        ]
    if formulas:
        rows = [row + [""] * (width - len(row)) for row in chain(rows, [[]] * (height - len(rows)))]
        for row, column in formulas:
            rows[row][column] = Unreadable.UNSAVED
    return rows


def _error_text(shown: str) -> str:
    return shown if ERROR_TEXT.fullmatch(shown) else "#VALUE!"
