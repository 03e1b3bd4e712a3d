"""Several judges on a scale: whether they rank the units alike, and the items' content validity."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xlkappa.analysis import further_tables as tables
from xlkappa.analysis.further.headline import Headline
from xlkappa.analysis.references import Citations
from xlkappa.analysis.sections import Section
from xlkappa.analysis.sentences import p_text
from xlkappa.cells.encode import scale_positions
from xlkappa.cells.labels import fold
from xlkappa.language import Language
from xlkappa.problems import InputError
from xlkappa.report.blocks import Block, Paragraph
from xlkappa.stats import scores
from xlkappa.stats.panels import ContentValidity, content_validity

MAX_ITEMS = 500
_JUDGE = re.compile(r"(juez|jueza|judge|expert[oa]?|especialista|panell?ista?|validadora?)(?![a-z])")
_ITEM = re.compile(r"(item|reactivo|pregunta|question)s?$")


def find_ranks(section: Section) -> scores.Concordance | None:
    study = section.study
    if study.ratings.n_coders < 3 or study.ratings.positions is None or study.alpha.continuous:
        return None
    found = scores.kendall_w(study.ratings)
    return found if found.n >= study.main.n / 2 and not math.isnan(found.w) else None


def ranks_blocks(found: scores.Concordance, section: Section, _: Language) -> Iterator[Block]:
    yield Paragraph(
        _(
            "Kendall's W, which asks only whether the coders put the units in the same order, is {w} on the "
            "{n} units that all of them rated ({test}).",
            w=_.number(found.w, 2),
            n=_.count(found.n),
            test=f"χ²({found.df}) = {_.number(found.chi2, 2)}; {p_text(found.p, _)}",
        )
    )


def _are_judges(section: Section) -> bool:
    return all(_JUDGE.match(fold(name)) for name in section.study.ratings.layout.coders)


def _are_items(section: Section) -> bool:
    return bool(_ITEM.search(fold(section.variable.unit_heading)))


def find_panel(section: Section) -> ContentValidity | None:
    """Judges who rate items. Only she knows where the scale ends: good items leave its low end unused."""
    ratings = section.study.ratings
    if ratings.n_coders < 3 or len(ratings.categories) > 11 or section.variable.plan.sets:
        return None
    judges = _are_judges(section)
    if not ratings.declared:
        if judges and all(isinstance(label, int) for label in ratings.categories):
            raise InputError("scale_ends_unknown")
        return None
    if not (judges or (_are_items(section) and ratings.n_coders >= 5)):
        return None
    places = scale_positions(ratings.categories)
    places = places if places[0] < places[-1] else np.arange(len(places), dtype=float)
    return content_validity(replace(ratings, positions=places), places[0], places[-1])


def panel_blocks(found: ContentValidity, section: Section, _: Language) -> Iterator[Block]:
    labels = section.study.ratings.categories
    facts = "; ".join(f"{name} = {_.number(value, 2)}" for name, value in tables.validity_facts(found, _))
    scale = _(
        "For experts who rate items from {lowest} to {highest}. CVI and CVR count the upper half of that "
        "scale as relevant.",
        lowest=_.quoted(labels[0]),
        highest=_.quoted(labels[-1]),
    )
    apart = _("Krippendorff's alpha and kappa measure something else, and can be low if most items are good.")
    table = tables.validity_table(found, _, MAX_ITEMS, section.variable.unit_heading)
    yield replace(table, note=f"{facts}. {scale} {apart} {table.note}".strip())


def panel_headline(section: Section, cite: Citations, _: Language) -> Headline | None:
    """Many call any coder «juez». So the units must be items, or her scale can serve for nothing else."""
    ratings, plan = section.study.ratings, section.variable.plan
    only_the_ends = not (plan.level or plan.weights or isinstance(ratings.categories[-1], str))
    is_a_panel = _are_judges(section) and (_are_items(section) or only_the_ends)
    if not (is_a_panel and (panel := section.once(find_panel))):
        return None
    sentence = _(
        "With {judges} experts who rated {items} from {lowest} to {highest}, the mean of Aiken's V was "
        "{mean} (lowest {low}, highest {high}), and the scale's content validity index (S-CVI/Ave) was "
        "{cvi}.",
        judges=ratings.n_coders,
        items=_.ngettext("{n} item", "{n} items", len(panel.items)),
        lowest=_.quoted(ratings.categories[0]),
        highest=_.quoted(ratings.categories[-1]),
        mean=_.number(panel.mean_v, 2),
        low=_.number(min(panel.v.value), 2),
        high=_.number(max(panel.v.value), 2),
        cvi=_.number(panel.s_cvi_ave, 2),
    )
    methods = [
        _(
            "Each item's content validity was assessed by Aiken's V ({aiken}), with its 95% score interval "
            "({penfield}), and by the share of experts who rated it above the middle of the scale (I-CVI; "
            "{lynn}), whose mean is the S-CVI/Ave ({polit}).",
            **{work: cite(work) for work in ("aiken", "penfield", "lynn", "polit")},
        )
    ]
    if panel.usual:
        methods.append(_("Where the experts were split on an item, its interval allowed for overdispersion."))
    if min(panel.judges) < ratings.n_coders:
        methods.append(_("An item that some expert left blank was assessed on the ratings that it had."))
    return Headline(sentence, methods, beside_the_point=("numeric_codes", "troublesome_category", "paradox"))
