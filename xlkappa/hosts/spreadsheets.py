"""The spreadsheet programs, as `install`, `uninstall` and `doctor` see them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from xlkappa.formulas.declaration import Rows
from xlkappa.hosts.calc import doctor as calc_doctor
from xlkappa.hosts.calc import install as calc
from xlkappa.hosts.excel import doctor as excel_doctor
from xlkappa.hosts.excel import install as excel
from xlkappa.problems import InputError, Problem


@dataclass(frozen=True)
class Spreadsheet:
    name: str
    found: Callable[[], bool]
    installed: Callable[[], bool]
    install: Callable[[], None]
    uninstall: Callable[[], None]
    kappa: Callable[[Rows], object]  # what its cell shows
    warnings: Callable[[], list[Problem]]


def _install_calc() -> None:
    if calc_doctor.lacks_python():
        raise InputError("calc_lacks_python")
    calc.install()


SPREADSHEETS = {
    "excel": Spreadsheet(
        "Excel",
        excel.found,
        excel.installed,
        excel.install,
        excel.uninstall,
        excel_doctor.kappa,
        excel_doctor.warnings,
    ),
    "calc": Spreadsheet(
        "LibreOffice Calc",
        calc.found,
        calc.installed,
        _install_calc,
        calc.uninstall,
        calc_doctor.kappa,
        calc_doctor.warnings,
    ),
}


def none_found() -> InputError:
    return InputError("no_spreadsheet") if sys.platform == "win32" else InputError("no_calc")
