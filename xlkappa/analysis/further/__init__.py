"""What a report adds where the data call for it. A plain study of two coders gets none of it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from xlkappa.analysis.further import gold, groups, margins, measurements, panels, pooled
from xlkappa.analysis.further.headline import Headline
from xlkappa.analysis.references import Citations
from xlkappa.analysis.sections import Section
from xlkappa.analysis.sentences import report_sentence
from xlkappa.language import N_, Language
from xlkappa.language.messages import describe
from xlkappa.problems import InputError
from xlkappa.report.blocks import Block, Findings
from xlkappa.stats.estimate import Estimate


class _Topic(NamedTuple):
    key: str  # in the JSON
    find: Callable[[Section], Any]  # nothing where it does not fit
    show: Callable[[Any, Section, Language], Iterator[Block]]
    asked: str = ""  # its title, if she asked for it: then she is told why it cannot be had


_TOPICS = (
    _Topic("clustered", groups.find_clusters, groups.clusters_blocks, N_("Clusters")),
    _Topic("margins", margins.find_margins, margins.margins_blocks),
    _Topic("gold", gold.find_gold, gold.gold_blocks, N_("Gold standard")),
    _Topic("beside_people", gold.find_models, gold.model_blocks),
    _Topic("groups", groups.find_groups, groups.groups_blocks, N_("Groups")),
    _Topic("measurements", measurements.find_measures, measurements.measures_blocks),
    _Topic("content_validity", panels.find_panel, panels.panel_blocks, N_("Content validity")),
    _Topic("kendall_w", panels.find_ranks, panels.ranks_blocks),
    _Topic("pooled_kappa", pooled.find_pooled_codes, pooled.pooled_codes_blocks),
)


def headline_of(section: Section, _: Language, cite: Citations | None = None) -> Headline | None:
    """None if kappa or alpha is the result. Only their intervals can allow for clusters."""
    if not section.study.clusters:
        for find in (panels.panel_headline, measurements.measures_headline, gold.gold_headline):
            with suppress(InputError):  # `further_blocks` says why
                if found := find(section, cite or Citations(_), _):
                    return found
    return None


def leading_estimate(section: Section, _: Language) -> Estimate | None:
    """None if the result is no coefficient, as with a panel of experts."""
    found = headline_of(section, _)
    return found.estimate if found else section.study.main


def paper_sentence(section: Section, _: Language) -> str:
    found = headline_of(section, _)
    return found.sentence if found else report_sentence(section.study, _)


def further_blocks(section: Section, _: Language) -> list[Block]:
    blocks: list[Block] = []
    for topic in _TOPICS:
        try:
            if found := section.once(topic.find):
                blocks += list(topic.show(found, section, _))
        except InputError as error:
            blocks += [Findings(_(topic.asked), [describe(error.problem, _)])] * bool(topic.asked)
    return blocks


def further_json(section: Section) -> dict[str, object]:
    """The same figures, under keys that are present only where they fit."""
    keys: dict[str, object] = {}
    for topic in _TOPICS:
        try:
            if found := section.once(topic.find):
                keys[topic.key] = _plain(found)
        except InputError as error:
            keys |= {topic.key: {"error": error.code}} if topic.asked else {}
    return keys


def _plain(found: Any) -> object:
    found = found._asdict() if hasattr(found, "_asdict") else found
    if isinstance(found, dict):
        return {key: _plain(each) for key, each in found.items()}
    holds_records = isinstance(found, list) and found and isinstance(found[0], tuple)
    return list(map(_plain, found)) if holds_records else found
