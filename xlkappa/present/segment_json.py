"""The report on coded segments for other programs. Its keys are the same in every language."""

import math
from collections.abc import Sequence

from xlkappa.analysis.segments import SegmentStudy
from xlkappa.present import segments as tables
from xlkappa.present.language import Language
from xlkappa.present.messages import describe
from xlkappa.present.tables import Table, Value
from xlkappa.problems import Problem

MAX_PASSAGES = 5_000


def as_json(study: SegmentStudy, problems: Sequence[Problem], _: Language) -> dict[str, object]:
    """The whole study is the one variable of the format that `report` prints, with further keys."""
    coefficients = {}
    for measure in tables.OF_A_SCOPE:
        figure = None if study.needs_lengths(measure) else study.figure(measure)
        why = figure.why_undefined if figure else Problem.of("needs_lengths")
        coefficients[measure] = {
            "value": _plain(figure.value) if figure else None,
            **dict.fromkeys(("low", "high", "method")),
            "reason": describe(why, _).message if why else None,
        }
    domains = _records(tables.domains_table(study, _))
    if not study.domains[0]:
        domains[0]["domain"] = None
    passages = study.longest_passages(MAX_PASSAGES)
    findings = (describe(problem, _) for problem in problems)
    variable = {
        "name": "",
        "units": study.length,
        "coders": study.coders,
        "categories": study.codes,
        "coefficients": coefficients,
        "findings": [{"code": f.code, "message": f.message, "cells": f.cells} for f in findings],
        "documents": study.segments.documents,
        "segments": len(study.segments.start),
        "sentence": tables.report_sentence(study, _),
        "domains": domains,
        "codes": _records(tables.codes_table(study, _)),
        "confusions": _records(tables.confusions_table(study, _)),
        "overlaps": _records(tables.overlaps_table(study, _)),
        "passages": [passage._asdict() | {"text": tables.excerpt(study, passage)} for passage in passages],
        "passages_omitted": len(study.passages) - len(passages),
    }
    return {"format": 1, "variables": [variable]}


def _records(table: Table) -> list[dict[str, Value]]:
    keys = [str(column.key) for column in table.columns]
    return [dict(zip(keys, map(_plain, row), strict=True)) for row in table.rows]


def _plain(value: Value) -> Value:
    return None if isinstance(value, float) and math.isnan(value) else value
