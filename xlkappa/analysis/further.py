"""What a report adds where the data call for it. A plain study of two coders gets none of it."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from xlkappa.analysis import further_tables as tables
from xlkappa.analysis.gold_report import find_gold, find_models, gold_blocks, model_blocks
from xlkappa.analysis.names import capitalised, coefficient_name
from xlkappa.analysis.sections import Section
from xlkappa.analysis.sentences import limits_text
from xlkappa.analysis.set_study import SetStudy
from xlkappa.analysis.side_columns import side_columns
from xlkappa.analysis.tabulate import trimmed
from xlkappa.cells.encode import scale_positions
from xlkappa.cells.labels import fold
from xlkappa.language import N_, Language
from xlkappa.language.messages import describe
from xlkappa.problems import InputError
from xlkappa.ratings import Ratings
from xlkappa.report.blocks import Block, Findings, Paragraph, Scatter
from xlkappa.stats import comparing, scores
from xlkappa.stats.distances import is_nominal
from xlkappa.stats.estimate import Estimate
from xlkappa.stats.margins import Margins, margins
from xlkappa.stats.panels import ContentValidity, content_validity

MAX_POINTS, MAX_ITEMS = 2000, 500
# A coder's lean is worth a sentence if kappa is below the first, and the lean keeps it below the second.
_LOW_KAPPA, _LOW_CEILING = 0.7, 0.9
_JUDGE = re.compile(r"(juez|jueza|judge|expert[oa]?|especialista|panell?ista?|validadora?)(?![a-z])")
_ITEM = re.compile(r"(item|reactivo)s?$")


class _Topic(NamedTuple):
    key: str  # in the JSON
    find: Callable[[Section], Any]  # nothing where it does not fit
    show: Callable[[Any, Section, Language], Iterator[Block]]
    asked: str = ""  # its title, if she asked for it: then she is told why it cannot be had


def further_blocks(section: Section, _: Language) -> list[Block]:
    blocks: list[Block] = []
    for topic in _TOPICS:
        try:
            if found := topic.find(section):
                blocks += list(topic.show(found, section, _))
        except InputError as error:
            blocks += [Findings(_(topic.asked), [describe(error.problem, _)])] * bool(topic.asked)
    return blocks


def further_json(section: Section) -> dict[str, object]:
    """The same figures, under keys that are present only where they fit."""
    keys: dict[str, object] = {}
    for topic in _TOPICS:
        try:
            if found := topic.find(section):
                keys[topic.key] = _plain(found)
        except InputError as error:
            keys |= {topic.key: {"error": error.code}} if topic.asked else {}
    return keys


def _plain(found: Any) -> object:
    found = found._asdict() if hasattr(found, "_asdict") else found
    if isinstance(found, dict):
        return {key: _plain(each) for key, each in found.items()}
    return (
        list(map(_plain, found))
        if isinstance(found, list) and isinstance(found and found[0], tuple)
        else found
    )


def _poolable(sections: Sequence[Section]) -> Sequence[Estimate]:
    """Unweighted kappas of one kind."""
    kappas = [s.study.plain for s in sections if is_nominal(s.study.main.metric)]
    return kappas if len(kappas) > 1 and len({kappa.kind for kappa in kappas}) == 1 else []


def pooled_json(sections: Sequence[Section]) -> dict[str, object]:
    return {"pooled_kappa": comparing.pooled(kappas)} if (kappas := _poolable(sections)) else {}


def pooled_blocks(sections: Sequence[Section], _: Language) -> list[Block]:
    if not (kappas := _poolable(sections)):
        return []
    text = _(
        "Pooled kappa over {n} variables with unordered categories (De Vries and others 2008): "
        "{value}. It can "
        "hide a weak variable, so report each one too.",
        n=_.count(len(kappas)),
        value=_.number(comparing.pooled(kappas), 2),
    )
    return [Paragraph(text)]


def _find_pooled(section: Section) -> dict[str, float] | None:
    study = section.study
    if not isinstance(study, SetStudy) or len(study.by_code) < 2:
        return None
    return {"value": comparing.pooled(study.by_code.values()), "codes": len(study.by_code)}


def _pooled_codes(found: dict[str, float], section: Section, _: Language) -> Iterator[Block]:
    yield Paragraph(
        _(
            "Pooled kappa over the {n} codes (De Vries and others 2008): {value}. Alpha with "
            "the MASI distance "
            "gives less credit than Jaccard's to sets that match only in part.",
            n=_.count(int(found["codes"])),
            value=_.number(found["value"], 2),
        )
    )


def _find_groups(section: Section) -> dict[str, object]:
    return {
        column.heading: comparing.by_group(section.study.main, *column.groups())
        for column in side_columns(section.variable, "group")
    }


def _groups(found: dict[str, comparing.Groups], section: Section, _: Language) -> Iterator[Block]:
    name = capitalised(coefficient_name(section.study.main, _))
    return (tables.groups_table(heading, name, groups, _) for heading, groups in found.items())


def _find_clusters(section: Section) -> dict[str, object]:
    return {
        column.heading: comparing.clustered(section.study.main, column.groups()[0])
        for column in side_columns(section.variable, "cluster")
    }


def _clusters(found: dict[str, comparing.Clustered], section: Section, _: Language) -> Iterator[Block]:
    for heading, result in found.items():
        if not math.isnan(result.low):
            yield Paragraph(
                _(
                    "Allowing for units that share {column} ({n} clusters): {coefficient} = {value}, "
                    "{interval}. Report this interval: the others take the units as independent.",
                    column=_.quoted(heading),
                    n=_.count(result.clusters),
                    coefficient=coefficient_name(section.study.main, _),
                    value=_.number(result.value, 2),
                    interval=limits_text((result.low, result.high), _, 2),
                )
            )


class _Measures(NamedTuple):
    bland_altman: scores.BlandAltman | None
    error: scores.MeasurementError


def _find_measures(section: Section) -> _Measures | None:
    if section.variable.plan.level not in ("interval", "ratio"):
        return None
    ratings = section.study.ratings
    if isinstance(ratings.categories[-1], str):  # only places in an order
        return None
    pair = scores.bland_altman(ratings) if ratings.two_coders else None
    return _Measures(pair, scores.measurement_error(ratings))


def _measures(found: _Measures, section: Section, _: Language) -> Iterator[Block]:
    ratings = section.study.ratings
    yield trimmed(tables.measures_table(ratings.layout.coders, *found, _))
    icc = section.study.estimates.get("icc")
    if icc and icc.interval().method == "widened":
        text = _(
            "A few scores lie far from the other coders', so the ICC's interval is widened. Other programs "
            "give the F interval, which is then too narrow: {interval}.",
            interval=limits_text(icc.interval(method="F"), _),
        )
        yield Paragraph(text, "note")
    if found.bland_altman:
        yield _plot(ratings, found.bland_altman, _)


def _plot(ratings: Ratings, pair: scores.BlandAltman, _: Language) -> Scatter:
    (first, second), _counts = scores.paired_scores(ratings)
    means, differences, title = (first + second) / 2, first - second, _("Bland-Altman plot")
    if len(means) > MAX_POINTS:
        spread = np.linspace(0, len(means) - 1, MAX_POINTS - 2).astype(np.intp)
        shown = np.union1d(spread, [differences.argmin(), differences.argmax()])
        means, differences = means[shown], differences[shown]
        title = _("Bland-Altman plot of {some} of the {n} units", some=len(shown), n=_.count(pair.n))
    return Scatter(
        title,
        _("Mean of the two scores"),
        _("{first} minus {second}", first=ratings.layout.coders[0], second=ratings.layout.coders[1]),
        list(zip(means.tolist(), differences.tolist(), strict=True)),
        [
            (_("Upper limit"), pair.upper_limit.value),
            (_("Bias"), pair.bias.value),
            (_("Lower limit"), pair.lower_limit.value),
        ],
    )


def _find_ranks(section: Section) -> scores.Concordance | None:
    study = section.study
    if study.ratings.n_coders < 3 or study.ratings.positions is None or study.alpha.continuous:
        return None
    found = scores.kendall_w(study.ratings)
    return found if found.n >= study.main.n / 2 and not math.isnan(found.w) else None


def _ranks(found: scores.Concordance, section: Section, _: Language) -> Iterator[Block]:
    yield Paragraph(
        _(
            "Kendall's W, which asks only whether the coders put the units in the same order, is {w} on the "
            "{n} units that all of them rated ({test}).",
            w=_.number(found.w, 2),
            n=_.count(found.n),
            test=f"χ²({found.df}) = {_.number(found.chi2, 2)}; {tables.p_text(found.p, _)}",
        )
    )


def _find_panel(section: Section) -> ContentValidity | None:
    """Judges who rate items. Only she knows where the scale ends: good items leave its low end unused."""
    ratings = section.study.ratings
    if ratings.n_coders < 3 or len(ratings.categories) > 11 or section.variable.plan.sets:
        return None
    judges = all(_JUDGE.match(fold(name)) for name in ratings.layout.coders)
    of_items = bool(_ITEM.search(fold(section.variable.unit_heading)))
    if not ratings.declared:
        if judges and all(isinstance(label, int) for label in ratings.categories):
            raise InputError("scale_ends_unknown")
        return None
    if not (judges or (of_items and ratings.n_coders >= 5)):
        return None
    places = scale_positions(ratings.categories)
    places = places if places[0] < places[-1] else np.arange(len(places), dtype=float)
    return content_validity(replace(ratings, positions=places), places[0], places[-1])


def _panel(found: ContentValidity, section: Section, _: Language) -> Iterator[Block]:
    labels = section.study.ratings.categories
    facts = "; ".join(f"{name} = {_.number(value, 2)}" for name, value in tables.validity_facts(found, _))
    scale = _(
        "For experts who rate items from {lowest} to {highest}. CVI and CVR count the upper "
        "half of that scale "
        "as relevant.",
        lowest=_.quoted(labels[0]),
        highest=_.quoted(labels[-1]),
    )
    table = tables.validity_table(found, _, MAX_ITEMS, section.variable.unit_heading)
    yield replace(table, note=f"{facts}. {scale} {table.note}".strip())


def _find_margins(section: Section) -> Margins | None:
    main = section.study.main
    return margins(main.ratings) if main.kind.for_two and main.defined else None


def _why_low(found: Margins, section: Section, _: Language) -> Iterator[Block]:
    study, reasons = section.study, []
    if len(found.categories) == 2 and any(finding.code == "paradox" for finding in study.findings):
        reasons.append(
            _(
                "One category is much commoner than the other, which lowers kappa: the prevalence index is "
                "{index}, where 0 is an even split.",
                index=_.number(abs(found.prevalence_index), 2),
            )
        )
    if study.plain.value < _LOW_KAPPA and found.p < 0.05 and found.maximum_kappa < _LOW_CEILING:
        gaps = np.subtract(found.first, found.second).round(12)
        # Of two categories that differ alike, the rarer is the one that people look for.
        at = int(np.lexsort((np.add(found.first, found.second), -np.abs(gaps)))[0])
        (less, other), (more, coder) = sorted(
            zip((found.first[at], found.second[at]), study.ratings.layout.coders, strict=True)
        )
        test = f"{'McNemar' if len(gaps) == 2 else 'Stuart-Maxwell'}, {tables.p_text(found.p, _)}"
        if len(gaps) == 2:
            test += "; " + _("bias index {index}", index=_.number(abs(found.bias_index), 2))
        reasons.append(
            _(
                "{coder} chose {label} more often than {other}: for {more} of the units "
                "against {less} ({test}). "
                "With such totals, unweighted kappa could not pass {maximum}. Settle where "
                "that category begins.",
                coder=_.quoted(coder),
                other=_.quoted(other),
                label=_.quoted(found.categories[at]),
                more=_.percent(more),
                less=_.percent(less),
                test=test,
                maximum=_.number(found.maximum_kappa, 2),
            )
        )
    return map(Paragraph, reasons)


_TOPICS = (
    _Topic("clustered", _find_clusters, _clusters, N_("Clusters")),
    _Topic("margins", _find_margins, _why_low),
    _Topic("gold", find_gold, gold_blocks, N_("Gold standard")),
    _Topic("beside_people", find_models, model_blocks),
    _Topic("groups", _find_groups, _groups, N_("Groups")),
    _Topic("measurements", _find_measures, _measures),
    _Topic("content_validity", _find_panel, _panel, N_("Content validity")),
    _Topic("kendall_w", _find_ranks, _ranks),
    _Topic("pooled_kappa", _find_pooled, _pooled_codes),
)
