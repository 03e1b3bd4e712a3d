"""The names of codes and domains, and the options that formulas read before any segment is loaded."""

from collections.abc import Sequence

from xlkappa.cells.labels import Unreadable, read_label
from xlkappa.cells.options import Words, is_range
from xlkappa.problems import InputError

SEPARATOR = "::"
DOCUMENTS = Words("documents", {"all": "todos", "shared": "compartidos comunes"}, default="")


def code_name(text: str) -> str:
    """A domain and its code are two labels, so the spaces around `::` are outer spaces."""
    return SEPARATOR.join(part.strip() for part in text.split(SEPARATOR))


def domains_of(codes: Sequence[str]) -> list[str]:
    """What stands before `::`. A code without it has the domain "", unless a domain has its very name."""
    heads = [code.partition(SEPARATOR)[0] for code in codes]
    domains = {head for head, code in zip(heads, codes, strict=True) if head != code}
    return [head if head in domains else "" for head in heads]


def read_scope(value: object) -> str | None:
    """The name of a code or a domain, or None for all the codes."""
    label = Unreadable.OBJECT if is_range(value) else read_label(value)
    if isinstance(label, Unreadable):
        raise InputError("bad_scope")
    return None if label is None else code_name(str(label))
