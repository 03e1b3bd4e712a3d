"""The further statistics in words and tables, once for the formulas and the report."""

import math
from collections.abc import Sequence
from dataclasses import replace

from xlkappa.analysis.sentences import limits_text, p_text
from xlkappa.analysis.tabulate import limit_columns
from xlkappa.language import Language
from xlkappa.report.blocks import Column, Table, Value
from xlkappa.stats.comparing import Comparison, Groups
from xlkappa.stats.gold import Accuracy
from xlkappa.stats.intervals import Figure, Figures
from xlkappa.stats.panels import ContentValidity
from xlkappa.stats.scores import BlandAltman, MeasurementError


def _beside_the_usual(table: Table, usual: Sequence[Figure | None], why: str, _: Language) -> Table:
    """Where some interval was widened, she also gets the one that a reviewer would compute."""
    ends = table.columns[2].kind
    columns = [Column("usual_low", _("Usual CI low"), ends), Column("usual_high", _("Usual CI high"), ends)]
    limits = [figure[1:] if figure else (None, None) for figure in usual] + [(None, None)] * len(table.rows)
    narrow = _("The usual interval, as other programs give it, would be too narrow.")
    return replace(
        table,
        columns=[*table.columns, *columns],
        rows=[(*row, *more) for row, more in zip(table.rows, limits, strict=False)],
        note=f"{why} {narrow} {table.note}".strip(),
    )


def measures_table(
    coders: Sequence[str], pair: BlandAltman | None, error: MeasurementError, _: Language
) -> Table:
    rows: list[Sequence[Value]] = []
    if pair:
        rows += [
            (_("Bias: {first} minus {second}", first=coders[0], second=coders[1]), *pair.bias),
            (_("Lower limit of agreement"), *pair.lower_limit),
            (_("Upper limit of agreement"), *pair.upper_limit),
            (_("Standard deviation of the differences"), pair.sd, None, None),
            (_("Lin's concordance"), *pair.concordance),
        ]
    rows += [
        (_("SEM, for agreement"), error.sem, None, None),
        (_("SEM, for consistency"), error.sem_consistency, None, None),
        (_("MDC95, for agreement"), error.mdc, None, None),
    ]
    table = Table(
        _("Bland-Altman and measurement error") if pair else _("Measurement error"),
        [
            Column("measure", _("Measure")),
            Column("value", _("Value"), "measure"),
            *limit_columns(_, "measure"),
        ],
        rows,
        note=_(
            "SEM is the standard error of measurement, from the two-way mean squares. A change smaller than "
            "MDC95, the minimal detectable change, may be error alone."
        ),
    )
    if not (pair and pair.usual):
        return table
    lower, upper, concordance = pair.usual
    why = _("A few differences lie far from the rest, so some intervals are widened.")
    return _beside_the_usual(table, [None, lower, upper, None, concordance], why, _)


def validity_table(panel: ContentValidity, _: Language, most: int, heading: str = "") -> Table:
    columns = [
        Column("item", heading or _("Item")),
        Column("v", _("Aiken's V"), "coefficient"),
        *limit_columns(_),
        Column("i_cvi", "I-CVI", "coefficient"),
        Column("cvr", "CVR", "coefficient"),
        Column("judges", _("Judges"), "count"),
    ]
    rows = list(zip(panel.items[:most], *panel.v, panel.i_cvi, panel.cvr, panel.judges, strict=False))
    table = Table(_("Content validity"), columns, rows, len(panel.items) - len(rows))
    if not panel.usual:
        return table
    usual = [each if (each := panel.usual.at(at)) != panel.v.at(at) else None for at in range(len(rows))]
    why = _("Where the judges are split on an item, its interval is widened.")
    return _beside_the_usual(table, usual, why, _)


def validity_facts(panel: ContentValidity, _: Language) -> list[tuple[str, float]]:
    return [
        (_("Mean of Aiken's V"), panel.mean_v),
        ("S-CVI/Ave", panel.s_cvi_ave),
        ("S-CVI/UA", panel.s_cvi_ua),
    ]


def gold_measures(accuracy: Accuracy, _: Language) -> list[tuple[Column, Figures]]:
    return [
        (Column("sensitivity", _("Sensitivity")), accuracy.sensitivity),
        (Column("specificity", _("Specificity")), accuracy.specificity),
        (Column("precision", _("Precision")), accuracy.precision),
        (Column("f1", "F1"), accuracy.f1),
    ]


def beside_people_sentence(name: str, comparison: Comparison, _: Language) -> str:
    change, low, high = comparison.difference
    if high < 0:
        verdict = _(
            "{name} agrees with the people less than they agree with each other.", name=_.quoted(name)
        )
    elif low > 0:
        verdict = _(
            "{name} agrees with the people more than they agree with each other.", name=_.quoted(name)
        )
    else:
        verdict = _(
            "These units do not show that {name} agrees with the people less than they agree with each "
            "other, though it may fall short by up to {gap}.",
            name=_.quoted(name),
            gap=_.number(-low, 2),
        )
    figures = _(
        "Mean kappa with them is {hers}, and between them {theirs}: a difference of {change}, {interval}.",
        hers=_.number(comparison.second.value, 2),
        theirs=_.number(comparison.first.value, 2),
        change=_.number(change, 2),
        interval=limits_text((low, high), _, 2),
    )
    return f"{verdict} {figures}"


def groups_table(heading: str, coefficient: str, found: Groups, _: Language) -> Table:
    columns = [
        Column("group", heading),
        Column("value", coefficient, "coefficient"),
        *limit_columns(_),
        Column("po", _("Observed agreement"), "percent"),
        Column("units", _("Units"), "count"),
    ]
    rows = [(each.name, each.value, each.low, each.high, each.po, each.n) for each in found.groups]
    return Table(_("Agreement by {group}", group=heading), columns, rows, note=_groups_verdict(found, _))


def _groups_verdict(found: Groups, _: Language) -> str:
    if not found.df:
        return ""
    if math.isnan(found.p):
        return _(
            "Whether the groups differ cannot be tested, since one of them has no standard error, as with "
            "perfect agreement. Compare their intervals."
        )
    test = f"χ²({found.df}) = {_.number(found.chi2, 2)}; {p_text(found.p, _)}"
    if found.confirmed:
        return _("Agreement differs between the groups ({test}).", test=test)
    if found.p < 0.05:
        return _(
            "The test suggests a difference ({test}), but it is unreliable with so few disagreements, and "
            "the intervals do not confirm it.",
            test=test,
        )
    return _("No clear difference between the groups ({test}).", test=test)
