"""Who stays a coder: those whom she names, or whom nothing puts in doubt. She is asked about the rest."""

from collections.abc import Sequence
from dataclasses import replace

from xlkappa.cells.labels import fold
from xlkappa.problems import Answer, InputError
from xlkappa.tables.answers import references
from xlkappa.tables.checks.suspects import Suspect, suspects
from xlkappa.tables.choices import (
    Interview,
    answer,
    listing,
    merge_target,
)
from xlkappa.tables.lists import listed_codes
from xlkappa.tables.plan import Plan, VariablePlan
from xlkappa.tables.variable import Variable

_MOST_OFFERED = 4


def with_only_coders(
    plan: Plan, variables: Sequence[Variable], interview: Interview, *, all_coders: bool
) -> Plan:
    """Without the people that she did not name; or else without the decisions that are plainly such.

    With `all_coders`, the files say that everyone is a coder.
    """
    names = interview.choices.names("coders")
    found: list[tuple[Variable, Suspect]] = []
    people: dict[VariablePlan, list[str]] = {}  # several variables share a plan, if a column names them
    for variable in variables:
        try:
            if names and variable.parts[0].plan.coder_from:
                people.setdefault(variable.plan, []).extend(variable.as_written.layout.coders)
            elif variable.layout != "crosstab" and not (
                all_coders or variable.against_gold or variable.plan.sets or _has_lists(variable)
            ):
                sheet, plain = variable.grid.sheet, any(variable.grid.headings) or variable.layout != "wide"
                found += [
                    (variable, each)
                    for each in suspects(variable.as_names, selected=sheet.selected, plain=plain)
                ]
        except InputError:
            continue
    for own, coders in people.items():
        alone = len(next(plan.code_columns(own.name))[0].having("code")) == 1
        plan = plan.with_variable(
            replace(own, without=_not_named([*coders, *own.without], names, alone=alone))
        )
    insisted = {fold(text.removesuffix("=code")) for text in interview.choices.every("role")}
    if names or "variable" in interview.choices:
        # Her word settles who the coders are, but not that «Sí» and 1 differ.
        found = [
            (v, s)
            for v, s in found
            if s.translation
            and not v.grid.sheet.selected
            and not set(v.plan.kept) & dict(s.translation).keys()
        ]
    found = [
        (variable, suspect)
        for variable, suspect in found
        if suspect.translation or fold(suspect.name) not in insisted
    ]
    for variable, suspect in found:
        if not suspect.doubt and not variable.grid.sheet.coders:
            if variable.parts[0].plan.coder_from:
                current = next(each for each in plan.variables if each.name == variable.plan.name)
                plan = plan.with_variable(replace(current, without=(*current.without, suspect.name)))
            else:
                plan = plan.recast(variable.plan.name, "decision", [suspect.name])
    if doubtful := [
        (v, s._replace(doubt=s.doubt or "derived_column")) for v, s in found if s.doubt or v.grid.sheet.coders
    ]:
        _ask_who(plan, variables, doubtful, [s.name for _v, s in found if not s.doubt], interview)
    return plan


def _has_lists(variable: Variable) -> bool:
    return not variable.plan.separator and bool(
        listed_codes(variable.as_names.categories, variable.written)[0]
    )


def _not_named(everyone: Sequence[str], names: Sequence[str], *, alone: bool) -> tuple[str, ...]:
    """Where the codes are not `alone`, a coder may have coded only another column."""
    people = dict.fromkeys(everyone)
    for name in names:
        if fold(name) not in map(fold, people) and alone:
            raise InputError("no_such_coder", name=(name,), labels=tuple(people))
    return tuple(person for person in people if fold(person) not in map(fold, names))


def _ask_who(
    plan: Plan,
    variables: Sequence[Variable],
    found: Sequence[tuple[Variable, Suspect]],
    gone: Sequence[str],
    interview: Interview,
) -> None:
    everyone: dict[str, str] = {}
    for variable in variables:
        in_columns = (
            variable.layout == "wide"
            and variable.parts[0].plan.coder
            and len(plan.tables) == len(plan.variables)
        ) or (variable.grid.sheet.selected and variable.layout == "wide")
        if in_columns:
            everyone |= {part.plan.coder: part.column.reference for part in variable.parts}
        elif any(variable is suspected for suspected, _suspect in found):
            everyone |= {name: name for name in variable.as_names.layout.coders}
        else:
            everyone |= {part.plan.coder: part.plan.coder for part in variable.parts if part.plan.coder}
    suspected = list(dict.fromkeys(suspect.name for _variable, suspect in found))

    def leaving_out(names: Sequence[str]) -> list[Answer]:
        kept = {
            name: said
            for name, said in everyone.items()
            if name not in names and (name not in gone or name in suspected)
        }
        return [
            answer(
                "are_coders",
                ("coders", listing(kept.values())),
                *kept_labels * (not names),
                labels=tuple(kept),
                as_is=not names,
            )
        ] * (len(kept) > 1)

    (variable, first), selected = found[0], found[0][0].grid.sheet.selected
    own = listing(label for _variable, suspect in found for label, _other in suspect.translation)
    kept_labels = [("keep", own)] * bool(own and not selected)
    answers = leaving_out(suspected)
    if first.translation:
        merges = [
            ("merge", f"{listing([label])}={merge_target(other)}") for label, other in first.translation
        ]
        pairs = ", ".join(f"{label} = {other}" for label, other in first.translation)
        answers.append(answer("same_codes", *merges, pairs=pairs))
    if first.doubt == "gold_column" and variable.layout == "wide" and not selected:
        columns = [
            p.column for v, s in found for p in v.parts if s.doubt == "gold_column" and p.plan.coder == s.name
        ]
        answers.append(
            answer("is_gold", *(("role", f"{references([c])}=gold") for c in columns), labels=(first.name,))
        )
    answers += leaving_out([])
    if len(suspected) > 1:
        answers += [each for name in suspected[:_MOST_OFFERED] for each in leaving_out([name])]
    interview.ask(
        first.doubt, [suspect.cell for _variable, suspect in found], answers, labels=tuple(suspected)
    )
