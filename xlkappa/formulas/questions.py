"""A question about a formula's cells, with the formula to type for each answer."""

from collections.abc import Sequence

from xlkappa.cells.ranges import Block
from xlkappa.formulas.arguments import Call
from xlkappa.formulas.declaration import Rows
from xlkappa.formulas.words import spelt
from xlkappa.language import Language
from xlkappa.language.messages import describe
from xlkappa.problems import Answer, InputError, Question
from xlkappa.tables.choices import Option


class Undecided(InputError):
    """A question of a formula's own, which no reading of the cells can answer."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.problem.code)
        self._question = question

    def open_questions(self) -> list[Question]:
        return [self._question]


def question_rows(call: Call, questions: Sequence[Question], _: Language) -> Rows:
    """The first cell says what is asked, also where a block does not spill."""
    rows: list[list[str | None]] = []
    for question in questions:
        asked = describe(question.problem, _)
        rows.append([asked.what, _.listed(asked.cells, 20), asked.advice])
        for answer in question.answers:
            options = [("as_given", "")] if answer.as_is and len(questions) == 1 else answer.options
            rows.append([describe(answer.label, _).what, None, _typed(call, answer, options, _)])
    return rows


def _typed(call: Call, answer: Answer, options: Sequence[Option], _: Language) -> str:
    said = dict(answer.options)
    name, given = call.formula.name, [call.given.get(each.name) for each in call.formula.options]
    own = {each.name for each in call.formula.options}
    needs_level = said.get("level") == "interval" and "level" not in own
    if name == "KAPPA_CHECK" or (needs_level and call.blocks):
        name, given = _fitting_formula(call, said), []
        if call.formula.in_any_order and "level" not in said:
            name, given = _on_her_scale(name, call)
    for at in reversed(range(len(given))):  # a word needs no empty places before it
        if given[at] is None and all(
            isinstance(later, str) and later.isalpha() for later in given[at + 1 :][:1]
        ):
            del given[at]
    words = [option for option in (*call.words, *options) if option[0] not in ("level", "weights")]
    level = dict([*call.words, *options]).get("level")
    texts = [spelt(words, _)] * bool(words) + [level and _(level)] * bool(level)
    two_sheets = len({block.sheet for block in call.blocks}) > 1
    arguments = [_written(each, _, two_sheets) for each in (*call.blocks, *given, *texts)]
    return f"={name}({(';' if _.code == 'es' else ',').join(arguments)})"


def _fitting_formula(call: Call, said: dict[str, str]) -> str:
    if said.get("layout") == "counts":
        return "FLEISS"
    blocks, columns = call.blocks, said.get("coders", "").count(",") + 1
    two = len(blocks) == 2 or blocks[0].size[1] == 2 or columns == 2 or said.get("layout") == "crosstab"
    unknown = (
        said.get("layout") in ("rows", "long") or "long" in said or any(w[0] == "layout" for w in call.words)
    )
    scaled = dict([*call.words, *said.items()]).get("level", "nominal") != "nominal"
    return (
        "KAPPA"
        if (two or ("role" in said and blocks[0].size[1] == 3)) and not (unknown or scaled)
        else "KALPHA"
    )


def _on_her_scale(name: str, call: Call) -> tuple[str, list[object]]:
    """The formula and its options, so that the weights, level and order that she gave are not lost."""
    weights, level, order = map(call.given.get, ("weights", "level", "order"))
    if weights is not None:
        return "KAPPA" if name == "KAPPA" else "KAPPA_SUMMARY", [weights, order]
    if level is not None:
        return "KALPHA", [level, order]
    return name, [] if name == "FLEISS" else [None, order]


def _written(argument: object, _: Language, with_sheet: bool) -> str:
    if argument is None or isinstance(argument, str):
        return "" if argument is None else '"{}"'.format(argument.replace('"', '""'))
    if isinstance(argument, int | float):
        return _.decimal(f"{argument:g}")
    return Block.of(argument).address(with_sheet=with_sheet) or "…"
