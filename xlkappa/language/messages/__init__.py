"""The words for each error and finding.

A module here holds `MESSAGES`, from a problem's code to what is wrong and what to do. Parameters are
written by their type: a tuple as quoted labels, a dict as labels with counts, a float to three decimals
(or as a percentage, if its name ends in `_percent`). `{cells}` is the first few cells.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from xlkappa.language import Language
from xlkappa.problems import Cell, Problem

# These get a thousands separator. A seed, or a row's number, does not.
_COUNTS = frozenset(["answers", "done", "limit", "n", "rows", "size", "units", "used"])


@dataclass(frozen=True)
class Finding:
    code: str
    what: str
    advice: str
    cells: tuple[str, ...]
    params: Mapping[str, object]

    @property
    def message(self) -> str:
        return f"{self.what} {self.advice}".strip()

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"Finding({self.code}: {self.message})"


@cache
def all_messages() -> dict[str, tuple[str, str]]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return {code: texts for module in modules for code, texts in module.MESSAGES.items()}


def describe(problem: Problem, _: Language) -> Finding:
    cells = tuple(cell_name(cell, _) for cell in problem.cells)
    where = _.listed(cells, 5) or _("the table")
    params = {name: _written(name, value, _) for name, value in problem.params.items()}
    what, advice = (
        _(text, cells=where, **params).replace("….", "…") for text in all_messages()[problem.code]
    )
    inner = problem.params.get("question")  # a question that was not asked keeps its own code
    return Finding(
        inner.code if isinstance(inner, Problem) else problem.code, what, advice, cells, problem.params
    )


def cell_name(cell: Cell, _: Language) -> str:
    return cell if isinstance(cell, str) else _("row {row} of column {column}", row=cell[0], column=cell[1])


def _written(name: str, value: object, _: Language) -> str:
    if isinstance(value, Problem):
        return describe(value, _).what
    if isinstance(value, dict):
        return _.listed(f"{_.quoted(label)} ({_.count(times)})" for label, times in value.items())
    if isinstance(value, tuple):
        return _.listed(map(_.quoted, value))
    if isinstance(value, float):
        return _.percent(value) if name.endswith("_percent") else _.number(value)
    return _.count(value) if isinstance(value, int) and name in _COUNTS else str(value)
