"""What an add-in is bound to: this Python, and the files of the xlwings installed in it."""

import sys
from importlib.metadata import distribution
from pathlib import Path

from xlkappa.problems import InputError


def server_command(lang: str) -> str:
    """The DLL fills in $(CLSID).

    Excel's current folder may be a workbook's, so -E and -P keep it and PYTHONPATH off Python's path. With no
    cmd.exe in between, the DLL sees at once that Python has failed.
    """
    return f'"{sys.executable}" -E -P -m xlkappa.hosts.excel.server $(CLSID) {lang}'


def dll(bits: int) -> Path:
    """Wherever pip put it, which is not always beside python.exe. Excel's bits count, not Python's."""
    xlwings = distribution("xlwings")
    name = f"xlwings{bits}-{xlwings.version}.dll"
    recorded = (Path(file.locate()).resolve() for file in xlwings.files or () if file.name == name)
    return next(recorded, Path(sys.prefix, name))


def xlwings_vba() -> str:
    return Path(str(distribution("xlwings").locate_file("xlwings/xlwings.bas"))).read_text(encoding="cp1252")


def check_usable() -> None:
    """On Windows, refuses a Python that Excel could not start."""
    # Windows redirects what a Store program writes under AppData, so Excel would never see the add-in.
    if "windowsapps" in sys.base_prefix.lower():
        raise InputError("store_python")
    try:
        f"{sys.executable}{dll(64)}".encode("mbcs")  # the DLL takes paths in the system's code page
    except UnicodeEncodeError:
        raise InputError("python_path_unusable", path=sys.executable) from None
    for path in (dll(32), dll(64)):
        if not path.is_file():
            raise InputError("dll_missing", path=str(path))
