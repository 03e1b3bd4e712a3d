"""Scores and measurements: the ICC, Bland and Altman's limits, and the measurement error."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlkappa.analysis import further_tables as tables
from xlkappa.analysis.further.headline import Headline
from xlkappa.analysis.names import band_name
from xlkappa.analysis.references import Citations
from xlkappa.analysis.sections import Section
from xlkappa.analysis.sentences import estimate_text, limits_text, widening_sentence
from xlkappa.analysis.tabulate import has_scores, trimmed
from xlkappa.language import Language
from xlkappa.language.messages import cell_name
from xlkappa.ratings import Ratings
from xlkappa.report.blocks import Block, Paragraph, Scatter
from xlkappa.stats import scores

MAX_POINTS = 2000


class Measures(NamedTuple):
    bland_altman: scores.BlandAltman | None
    error: scores.MeasurementError


def find_measures(section: Section) -> Measures | None:
    if section.variable.plan.level not in ("interval", "ratio"):
        return None
    ratings = section.study.ratings
    if isinstance(ratings.categories[-1], str):  # only places in an order
        return None
    pair = scores.bland_altman(ratings) if ratings.two_coders else None
    return Measures(pair, scores.measurement_error(ratings))


def measures_blocks(found: Measures, section: Section, _: Language) -> Iterator[Block]:
    ratings = section.study.ratings
    yield trimmed(tables.measures_table(ratings.layout.coders, *found, _))
    icc = section.study.estimates.get("icc")
    if icc and icc.interval().method == "widened":
        text = _(
            "A few scores lie far from the other coders', so the ICC's interval is widened. Other programs "
            "give the F interval, which is then too narrow: {interval}.",
            interval=limits_text(icc.interval(method="F"), _),
        )
        yield Paragraph(" ".join([text, *_widest_gap(ratings, _)]), "note")
    if found.bland_altman:
        yield _plot(ratings, found.bland_altman, _)


def _widest_gap(ratings: Ratings, _: Language) -> Iterator[str]:
    """A wild miss is often a typing slip."""
    if not ratings.layout.counted:
        unit, coders = scores.widest_gap(ratings)
        cells = (cell_name(ratings.layout.locate(unit, coder), _) for coder in coders)
        yield _("See if there is a slip at {cells}, where they differ most.", cells=_.listed(cells))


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


def measures_headline(section: Section, cite: Citations, _: Language) -> Headline | None:
    """Unless she asked for weighted kappa, or blanks leave the ICC under half of the units."""
    study = section.study
    icc = study.estimates.get("icc") if has_scores(study) and study.main.kind.by_level else None
    if not (icc and icc.defined and 2 * icc.n >= study.main.n):
        return None
    sentence = _(
        "Agreement among {k} measurements of {units} was {band} on the scale of Koo and Li: {result}.",
        k=_("two") if study.two_coders else study.ratings.n_coders,
        units=_.ngettext("{n} unit", "{n} units", icc.n),
        band=_.quoted(band_name(icc.value, _, icc.bands)),
        result=estimate_text(icc, _, 2),
    )
    methods = [
        _(
            "The intraclass correlation (ICC) was that of two-way random effects for the absolute agreement "
            "of single scores, with limits from the F distribution ({cited}).",
            cited=f"{cite('koo')}; {cite('shrout')}",
        )
    ]
    methods += widening_sentence(icc, _)
    if icc.n < study.main.n or study.left_out:
        methods.append(_("Units that lacked a score were left out of it."))
    if (found := section.once(find_measures)) and found.bland_altman:
        sentence += " " + _bias_sentence(found.bland_altman, study.ratings, _)
        methods.append(
            _("Differences were analysed by the Bland-Altman method ({cited}).", cited=cite("bland"))
        )
    return Headline(sentence, methods, icc)


def _bias_sentence(pair: scores.BlandAltman, ratings: Ratings, _: Language) -> str:
    first, second = map(_.quoted, ratings.layout.coders)
    digits = max(2, 1 - math.floor(math.log10(pair.sd or 1)))  # her units may be tiny
    return _(
        "The bias ({first} minus {second}) was {bias}, {interval}, with Bland-Altman limits of agreement "
        "from {low} to {high}.",
        first=first,
        second=second,
        bias=_.number(pair.bias.value, digits),
        interval=limits_text(pair.bias[1:], _, digits),
        low=_.number(pair.lower_limit.value, digits),
        high=_.number(pair.upper_limit.value, digits),
    )
