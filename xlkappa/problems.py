"""Errors and findings: a code, its parameters and the cells. `present.messages` words them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

# An address such as "C7", or (row, column) counted from 1 where the data has no address.
Cell = str | tuple[int, int]

MAX_CELLS_NAMED = 200


@dataclass(frozen=True)
class Problem:
    code: str
    params: Mapping[str, object] = field(default_factory=dict)
    cells: tuple[Cell, ...] = ()

    @classmethod
    def of(cls, code: str, cells: Iterable[Cell] = (), /, **params: object) -> Self:
        return cls(code, params, tuple(cells))


class InputError(ValueError):
    """The input cannot give a trustworthy number."""

    def __init__(self, code: str, cells: Iterable[Cell] = (), /, **params: object) -> None:
        super().__init__(code)
        self.problem = Problem.of(code, cells, **params)

    @classmethod
    def about(cls, problem: Problem) -> Self:
        return cls(problem.code, problem.cells, **problem.params)

    @property
    def code(self) -> str:
        return self.problem.code
