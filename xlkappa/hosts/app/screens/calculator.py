"""The calculator: a table of counts that answers as she types."""

from dataclasses import replace
from typing import Any

from xlkappa.analysis import tabulate
from xlkappa.analysis.sentences import report_sentence, scale_note, significance_line
from xlkappa.analysis.study import Study
from xlkappa.cells.crosstabs import read_table
from xlkappa.formulas.samples import COUNTS
from xlkappa.hosts.app.markup import Content, Html, does, html, tag
from xlkappa.hosts.app.screens.data_labels import WEIGHTS
from xlkappa.hosts.app.session import Session, action
from xlkappa.hosts.app.showing import blocks_html, gauge_html
from xlkappa.hosts.app.widgets import REPEATS, button, card, field, heading, notice, row, scrolling, select
from xlkappa.language import N_, Language
from xlkappa.language.messages import describe
from xlkappa.problems import InputError, Problem
from xlkappa.report.blocks import Block, Findings, Paragraph

_CASES = {
    N_("Example: 20-5-10-15"): COUNTS.rows,
    N_("Nearly all positive"): [(44, 3), (2, 1)],
    N_("At random"): [(36, 24), (24, 16)],
}
_MOST_CATEGORIES, _MOST_DIGITS = 20, 12


def _shown(session: Session) -> tuple[dict[str, Any], str]:
    """The table as typed, and the case that it is. Looking at a case leaves her own counts as they are."""
    kept, _ = session.kept("calculator"), session.language
    case = kept.get("case", next(iter(_CASES)))
    if not case:
        return kept["own"], ""
    counts = [list(map(str, cells)) for cells in _CASES[case]]
    return {"names": list(map(_, COUNTS.headings)), "counts": counts, "weights": "nominal"}, case


def _own(session: Session) -> dict[str, Any]:
    """To be changed: whatever is shown becomes hers."""
    table = _shown(session)[0]
    session.kept("calculator").update(own=table, case="")
    return table


def _count(text: str) -> int | None:
    """Digits alone: «1.000» is a thousand to some, and one to others."""
    text = text.strip() or "0"
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else None


def _names(table: dict[str, Any], _: Language) -> list[str]:
    return [name.strip() or _("Category {n}", n=at + 1) for at, name in enumerate(table["names"])]


def draw(session: Session) -> Html:
    _, (table, case) = session.language, _shown(session)
    own = [("", _("My own counts"))] * ("own" in session.kept("calculator"))
    cases = select([*own, *((name, _(name)) for name in _CASES)], case, **does("calculator.show_case"))
    glance, first, rest = _answer(table, _)
    typing = does("calculator.typed") | {"data_live": True}
    weights = select(
        ((v, _(name)) for v, name in WEIGHTS.items()), table["weights"], name="weights", **typing
    )
    full = len(table["names"]) >= _MOST_CATEGORIES
    form = tag(
        "form.stack",
        scrolling(_("Crosstab"), _grid(table, typing, _)),
        tag("p.result.glance", glance, aria_hidden="true"),
        row(
            button(_("Add a category"), does("calculator.add") | REPEATS, disabled=full),
            button(_("Clear the counts"), does("calculator.clear"), "quiet"),
        ),
        field(_("Weights for kappa"), weights, _("For categories in order, with the lowest first.")),
    )
    lead = _(
        "In each cell, type how many units got the row's category from coder 1 and the column's from coder 2."
    )
    return html(
        heading(_("Calculator"), lead),
        tag(
            "div.calculator",
            card("", form, field(_("Counts shown"), cases)),
            tag("div.stack", tag("h2.unseen", _("Results")), first),
        ),
        rest,
    )


def _grid(table: dict[str, Any], typing: dict[str, Any], _: Language) -> Html:
    names, counts = _names(table, _), [[_count(text) or 0 for text in cells] for cells in table["counts"]]

    def box(name: str, text: str, label: str, **more: Any) -> Html:
        return tag(
            "input", name=name, id=name, value=text, autocomplete="off", aria_label=label, **typing | more
        )

    def count(at: int, across: int, text: str) -> Html:
        label = _("Coder 1: {first}. Coder 2: {second}", first=names[at], second=names[across])
        look = {"inputmode": "numeric", "placeholder": "0", "aria_invalid": _count(text) is None and "true"}
        return tag("td.same" if at == across else "td", box(f"count-{at}-{across}", text, label, **look))

    def line(at: int) -> Html:
        name = box(
            f"name-{at}", table["names"][at], _("Name of category {n}", n=at + 1), placeholder=names[at]
        )
        gone = button(
            "×", does("calculator.remove", at=at), "quiet", aria_label=_("Remove {name}", name=names[at])
        )
        cells = (count(at, *each) for each in enumerate(table["counts"][at]))
        total = tag("td.total", _.count(sum(counts[at])))
        return tag(
            "tr",
            tag("th", name, tag("span.unseen", names[at]), scope="row"),
            cells,
            total,
            tag("td", gone) if len(names) > 2 else None,
        )

    above = tag("tr", tag("td"), tag("th.coder", _("Coder 2"), colspan=len(names), scope="colgroup"))
    headings = [
        tag("th.coder", _("Coder 1"), scope="col"),
        *(tag("th", n, scope="col") for n in [*names, _("Total")]),
    ]
    sums = [*map(sum, zip(*counts, strict=True)), sum(map(sum, counts))]
    totals = tag("tr", tag("th", _("Total"), scope="row"), (tag("td.total", _.count(each)) for each in sums))
    return tag(
        "table.counts",
        tag("thead", above, tag("tr", headings)),
        tag("tbody", map(line, range(len(names)))),
        tag("tfoot", totals),
    )


def _answer(table: dict[str, Any], _: Language) -> tuple[str, Content, Content]:
    """A line that stays in sight above a phone's keyboard, what stands beside the table, and the rest."""
    counts = [list(map(_count, cells)) for cells in table["counts"]]
    if any(None in cells for cells in counts):
        words = _("The counts must be whole numbers, zero or more."), " ", _("Mend the cells in red.")
        return "", notice(tag("p", words, role="status"), look="error"), None
    if not any(map(any, counts)):
        return "", notice(tag("p", _("Type your counts, and the result appears here.")), look="note"), None
    try:
        ratings, notes = read_table(counts, scaled=True)
        study = Study(replace(ratings, categories=_names(table, _)), table["weights"], notes=notes)
        problems: list[Problem] = study.findings
    except InputError as error:
        return "", notice(tag("p", describe(error.problem, _).message, role="status")), None
    test = tag("p.hint", significance_line(study, _))
    number = card("", gauge_html(study.main, study.interval(), _), test) if study.main.defined else None
    findings = Findings(_("Findings"), [describe(problem, _) for problem in problems])
    coefficients = tabulate.trimmed(tabulate.coefficients_table(study.estimates.values(), _))
    rest: list[Block] = [
        Paragraph(_("For your paper"), "heading"),
        Paragraph(report_sentence(study, _), "quote"),
        *[tabulate.category_table(study, _)] * (len(counts) > 2),
        replace(coefficients, note=scale_note(study, _)),
    ]
    beside = number, blocks_html([findings, tabulate.facts_table(study, _)], _)
    return f"κ = {_.number(study.main.value)}", beside, blocks_html(rest, _)


@action
def typed(session: Session) -> None:
    table, fields = _own(session), session.fields
    table["weights"] = fields["weights"]
    for at, cells in enumerate(table["counts"]):
        table["names"][at] = fields.get(f"name-{at}", table["names"][at])
        cells[:] = [fields.get(f"count-{at}-{across}", text) for across, text in enumerate(cells)]


@action
def show_case(session: Session) -> None:
    session.kept("calculator")["case"] = session.fields["value"]


@action
def add(session: Session) -> None:
    table = _own(session)
    table["names"].append("")
    table["counts"] = [*([*cells, ""] for cells in table["counts"]), [""] * len(table["names"])]
    session.focus(f"name-{len(table['names']) - 1}")


@action
def remove(session: Session, at: int) -> None:
    table = _own(session)
    if at < len(table["names"]) > 2:
        for cells in (table["names"], *table["counts"], table["counts"]):
            del cells[at]


@action
def clear(session: Session) -> None:
    table = _own(session)
    table["counts"] = [[""] * len(cells) for cells in table["counts"]]
    session.focus("count-0-0")
