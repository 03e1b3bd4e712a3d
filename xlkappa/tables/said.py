"""What she has said about each variable, written into its plan."""

import json
from collections.abc import Sequence
from dataclasses import replace

from xlkappa.cells.options import LEVEL, read_order, read_weights
from xlkappa.problems import InputError
from xlkappa.ratings import Label
from xlkappa.tables.choices import Choices, as_labels, items, merge_sides
from xlkappa.tables.plan import Plan, VariablePlan


def as_she_said(plan: Plan, choices: Choices) -> Plan:
    if not choices.options:
        return plan
    names = [variable.name for variable in plan.variables]
    return replace(plan, variables=tuple(_as_said(variable, choices, names) for variable in plan.variables))


def _as_said(plan: VariablePlan, choices: Choices, names: Sequence[str]) -> VariablePlan:
    def said(option: str) -> list[str]:
        return choices.of_variable(option, plan.name, names) if option in choices else []

    def labels(option: str) -> tuple[Label, ...]:
        return as_labels(item for text in said(option) for item in items(text))

    for text in (*said("level"), *said("weights")):
        if "=" in text:
            raise InputError("no_such_variable", name=(text.partition("=")[0],), labels=tuple(names))
    level, weights, orders = said("level")[-1:], said("weights")[-1:], said("order")
    absent = Choices(("absent", text) for text in said("absent")).last("absent", "no", "missing", "blanks")
    return replace(
        plan,
        level=LEVEL(level[0]) if level else plan.level,
        weights=_weights(weights[0]) if weights else plan.weights,
        order=tuple(read_order(_order(orders[-1])) or ()) if orders else plan.order,
        missing=plan.missing + labels("missing"),
        kept=plan.kept + labels("keep"),
        merged=plan.merged + tuple(pair for text in said("merge") for pair in _merges(text)),
        merge_lookalikes=plan.merge_lookalikes or "merge_lookalikes" in choices,
        separator=(plan.separator, *said("split"))[-1],
        decimal=choices.last("decimal", ".", ",") or plan.decimal,
        absent=absent or plan.absent,
        repeats=choices.last("repeats", "first", "last") or plan.repeats,
        nameless=choices.last("nameless", "skip", "above") or plan.nameless,
        all_units=plan.all_units or "all_units" in choices,
    )


def _order(text: str) -> list[str]:
    return text.split(";") if ";" in text and '"' not in text else items(text)


def _weights(text: str) -> str | tuple[tuple[float, ...], ...]:
    """A name, or a matrix in JSON."""
    try:
        weights = read_weights(json.loads(text) if text.startswith("[") else text)
    except json.JSONDecodeError:
        raise InputError("bad_weights") from None
    return weights if isinstance(weights, str) else tuple(map(tuple, weights.tolist()))


def _merges(text: str) -> list[tuple[Label, Label]]:
    """`maybe=include`, or `a,b=c`."""
    sources, target = merge_sides(text)
    if not as_labels(items(sources)) or not as_labels([target]):
        raise InputError("bad_merge", given=(text,))
    return [(label, as_labels([target])[0]) for label in as_labels(items(sources))]
