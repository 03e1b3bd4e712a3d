"""Coded segments as integers, whatever they were read from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from xlkappa.cells.counted import drop_unused
from xlkappa.cells.encode import look_alike_groups
from xlkappa.cells.labels import look_alike_key
from xlkappa.problems import MAX_CELLS_NAMED, Cell, Problem
from xlkappa.ratings import Flags, Ints

LAST_POSITION = 10**12


class Names(NamedTuple):
    """A column of names: each distinct one, and which of them each segment has."""

    names: Sequence[str]
    of: Ints

    @classmethod
    def sorted(cls, names: Sequence[str], of: Ints) -> Self:
        """From names in any order, where some may be equal or unused."""
        used = [names[at] for at in np.flatnonzero(np.bincount(of)).tolist()]
        distinct = sorted(set(used), key=lambda name: (look_alike_key(name), name))
        number = dict(zip(distinct, range(len(distinct)), strict=True))
        return cls(distinct, np.array([number.get(name, -1) for name in names], np.int64)[of])

    def part(self, kept: Flags) -> "Names":
        names, of = drop_unused(self.names, self.of[kept])
        return Names(list(map(str, names)), of)

    def among(self, names: Iterable[str]) -> Flags:
        wanted = set(names)
        return np.array([name in wanted for name in self.names], bool)[self.of]

    def look_alikes(self) -> list[dict[str, int]]:
        """For each group of names that look alike, how often each is used. The commonest is first."""
        uses = np.bincount(self.of).tolist()
        return [
            {self.names[at]: uses[at] for at in sorted(group, key=lambda at: -uses[at])}
            for group in look_alike_groups(self.names)
        ]


@dataclass(frozen=True)
class Segments:
    """Each covers the positions start <= p < end of its document."""

    document: Names
    coder: Names
    start: Ints
    end: Ints
    code: Names
    source: Ints  # the row, or the coding of a project, that each came from
    locate: Callable[[int, str], Cell]  # from a source and a column's name
    lengths: Mapping[str, int] | None = None  # with the documents that nobody coded
    notes: Sequence[Problem] = ()
    codebook: Sequence[str] = ()  # every code, used or not, where the source lists them
    quote: Callable[[str, int, int], str] | None = None  # the text, where there is one

    @property
    def documents(self) -> list[str]:
        return list(dict.fromkeys([*self.document.names, *(self.lengths or ())]))

    def cells(self, chosen: Flags | Ints, column: str) -> list[Cell]:
        return [self.locate(source, column) for source in self.source[chosen][:MAX_CELLS_NAMED].tolist()]

    def part(self, kept: Flags) -> "Segments":
        return replace(
            self,
            document=self.document.part(kept),
            coder=self.coder.part(kept),
            start=self.start[kept],
            end=self.end[kept],
            code=self.code.part(kept),
            source=self.source[kept],
        )

    def slips(self, names: Names, spellings: Iterable[str], column: str) -> list[Cell]:
        """The cells of all but the first of these spellings."""
        return self.cells(names.among(list(spellings)[1:]), column)

    def noting(self, problem: Problem) -> "Segments":
        return replace(self, notes=(*self.notes, problem))
