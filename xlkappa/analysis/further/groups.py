"""Agreement in each group, and where units come in clusters."""

import math
from collections.abc import Iterator

from xlkappa.analysis import further_tables as tables
from xlkappa.analysis.names import capitalised, coefficient_name
from xlkappa.analysis.sections import Section
from xlkappa.analysis.sentences import limits_text
from xlkappa.analysis.side_columns import side_columns
from xlkappa.language import Language
from xlkappa.report.blocks import Block, Paragraph
from xlkappa.stats import comparing


def find_groups(section: Section) -> dict[str, object]:
    return {
        column.heading: comparing.by_group(section.study.main, *column.groups())
        for column in side_columns(section.variable, "group")
    }


def groups_blocks(found: dict[str, comparing.Groups], section: Section, _: Language) -> Iterator[Block]:
    name = capitalised(coefficient_name(section.study.main, _))
    return (tables.groups_table(heading, name, groups, _) for heading, groups in found.items())


def find_clusters(section: Section) -> dict[str, comparing.Clustered]:
    study, columns = section.study, side_columns(section.variable, "cluster")
    # The study has none if they cannot be allowed for. Trying again then gives the reason.
    clusters = study.clusters or {column.heading: column.groups()[0] for column in columns}
    return {heading: comparing.clustered(study.main, cluster) for heading, cluster in clusters.items()}


def clusters_blocks(found: dict[str, comparing.Clustered], section: Section, _: Language) -> Iterator[Block]:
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
