"""The methods paragraph, with its references."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from xlkappa.analysis.further import headline_of
from xlkappa.analysis.further.gold import accuracy_sentence
from xlkappa.analysis.further.pooled import find_pooled, find_pooled_codes, pooled_sentence
from xlkappa.analysis.names import METHODS, METRICS, metric_key
from xlkappa.analysis.references import Citations, software
from xlkappa.analysis.sections import Section, Sections
from xlkappa.analysis.sentences import (
    clusters_sentence,
    reported_text,
    result_sentence,
    span_text,
    who_coded,
    widening_sentence,
)
from xlkappa.analysis.study import Study
from xlkappa.analysis.tabulate import WEAK, has_scores
from xlkappa.language import N_, Language
from xlkappa.language.messages import describe
from xlkappa.ratings import Label
from xlkappa.report.blocks import Paragraph
from xlkappa.stats.distances import is_nominal

_INTERVALS = {
    "cohen": (N_("the normal approximation with Cohen's standard error ({cited})"), "cohen"),
    "wilson": (
        N_("Wilson's score limits for the observed agreement, corrected for chance ({cited})"),
        "wilson",
    ),
    "score": (N_("score limits on the large-sample variance of kappa ({cited})"), "fce"),
    "adjusted": (N_("the delta method on the arcsine scale, adjusted for small samples"), ""),
    "jackknife": (N_("the jackknife on Fisher's z"), ""),
}
_NAMED = 12  # variables in one sentence


def methods_blocks(found: Sections, _: Language) -> list[Paragraph]:
    if not (body := _on_headlines(found.studied, cite := Citations(_), _)):
        body = _on_agreement(found, cite := Citations(_), _)
    sentences = [*(describe(problem, _).message for problem in found.methods), *body, software(_)]
    return [
        Paragraph(_("Methods paragraph"), "heading"),
        Paragraph(" ".join(sentences), "quote"),
        *cite.listed(),
    ]


def _on_headlines(sections: Sequence[Section], cite: Citations, _: Language) -> list[str]:
    """Empty unless every variable has one, and they are few enough to name."""
    methods: list[str] = []
    results: list[str] = []
    for section in sections:
        if len(sections) > _NAMED or not (own := headline_of(section, _, cite)):
            return []
        methods += own.methods
        results.append(_named(section, sections, own.sentence))
        if own.estimate:  # the tables go on to alpha
            alpha, cited = _.number(section.study.alpha.value, 2), cite("krippendorff")
            results.append(_("Krippendorff's alpha ({cited}) was {value}.", cited=cited, value=alpha))
    return [*dict.fromkeys(methods), *_changed_labels(sections, _), *results]


def _on_agreement(found: Sections, cite: Citations, _: Language) -> list[str]:
    sections = found.studied
    by_round = found.in_rounds and len(sections) > 1
    return [
        *([] if by_round else [_design(sections, _)]),
        *_coefficients(sections, cite, _),
        *_levels(sections, _, counted=not by_round),
        *_changed_labels(sections, _),
        _blanks([section.study for section in sections], _),
        _intervals(sections, cite, _),
        *_clusters(sections, cite, _),
        *(_each_round if by_round else _results)(sections, cite, _),
        *(_named(s, sections, said) for s in sections if (said := accuracy_sentence(s, _))),
        *_pooled(found, cite, _),
    ]


def _named(section: Section, among: Sequence[Section], sentence: str) -> str:
    return f"{section.name}: {sentence}" if len(among) > 1 else sentence


def _span(numbers: Sequence[int], _: Language) -> str:
    return span_text(_.count(min(numbers)), _.count(max(numbers)), _)


def _design(sections: Sequence[Section], _: Language) -> str:
    if len(sections) == 1:
        return who_coded(sections[0].study, _)
    return _(
        "Agreement was assessed on {variables} variables, with {coders} coders and {units} units.",
        variables=len(sections),
        coders=_span([section.study.ratings.n_coders for section in sections], _),
        units=_span([section.study.main.n for section in sections], _),
    )


def _coefficients(sections: Sequence[Section], cite: Citations, _: Language) -> Iterator[str]:
    mains = [section.study.main for section in sections]
    if any(main.kind.for_two and is_nominal(main.metric) for main in mains):
        yield _(
            "Cohen's kappa ({cited}) was used because it corrects for chance the agreement of two "
            "coders on unordered categories.",
            cited=cite("cohen"),
        )
    if any(main.kind.for_two and not is_nominal(main.metric) for main in mains):
        yield _(
            "Weighted kappa ({cited}) was used for ordered categories, so that a near miss counts in part.",
            cited=cite("weighted"),
        )
    if any(main.kind.by_level for main in mains):
        yield _(
            "Krippendorff's alpha ({cited}) was used because it corrects for chance with any number of "
            "coders, any level of measurement and missing codes.",
            cited=cite("krippendorff"),
        )


def _levels(sections: Sequence[Section], _: Language, *, counted: bool) -> Iterator[str]:
    times = Counter(metric_key(section.study.main.metric) for section in sections)
    if len(sections) > 1 and counted:
        levels = (
            f"{_(METRICS[m])} ({_.ngettext('{n} variable', '{n} variables', n)})" for m, n in times.items()
        )
        yield _("The levels or weights were: {levels}.", levels="; ".join(levels))
    elif len(times) == 1 and "nominal" not in times:
        yield _("The level or weighting was: {level}.", level=_(METRICS[next(iter(times))]))


def _changed_labels(sections: Sequence[Section], _: Language) -> Iterator[str]:
    def arrows(pairs: Iterable[tuple[Label, Label]]) -> str:
        return _.listed(f"{_.quoted(label)} → {_.quoted(other)}" for label, other in pairs)

    for section in sections:
        for coder, changes in section.variable.recoded.items():
            pairs = arrows(changes.items())
            said = _("The codes of {coder} were recoded: {pairs}.", coder=_.quoted(coder), pairs=pairs)
            yield _named(section, sections, said)
    if marked := dict.fromkeys(label for s in sections for label in s.variable.plan.missing):
        yield _("These labels were treated as missing: {labels}.", labels=_.listed(map(_.quoted, marked)))
    if merged := dict.fromkeys(pair for section in sections for pair in section.variable.plan.merged):
        yield _("These categories were merged: {pairs}.", pairs=arrows(merged))


def _blanks(studies: Sequence[Study], _: Language) -> str:
    if most := max(study.left_out for study in studies):
        n = _.count(most) if len(studies) == 1 else _("at most {n} in a variable", n=_.count(most))
        return _("Units with only one code ({n}) were left out, and no missing code was imputed.", n=n)
    patterns = (study.ratings.patterns for study in studies)
    if any(((own.per_unit > 0) & (own.per_unit < own.n_coders)).any() for own in patterns):
        return _("Units that some coder left blank were compared on the codes that they had.")
    return _("No compared unit had a missing code.")


def _intervals(sections: Sequence[Section], cite: Citations, _: Language) -> str:
    def described(method: str) -> str:
        text, work = _INTERVALS.get(method, (METHODS[method], ""))
        return _(text, cited=work and cite(work))

    methods = dict.fromkeys(section.study.main.interval().method for section in sections)
    return _(
        "The 95% confidence limits come from {methods}.",
        methods=_(", or from ").join(map(described, methods)),
    )


def _clusters(sections: Sequence[Section], cite: Citations, _: Language) -> Iterator[str]:
    for sentence in clusters_sentence([section.study for section in sections], _):
        yield sentence
        yield _("They were widened by the clustered standard error ({cited}).", cited=cite("yang"))


def _result(study: Study, cite: Citations, _: Language) -> str:
    return result_sentence(study, _, cited=cite(study.main.bands) if study.main.defined else "")


def _each_round(sections: Sequence[Section], cite: Citations, _: Language) -> Iterator[str]:
    return (f"{each.name}: {who_coded(each.study, _)} {_result(each.study, cite, _)}" for each in sections)


def _results(sections: Sequence[Section], cite: Citations, _: Language) -> Iterator[str]:
    if len(sections) == 1:
        study = sections[0].study
        yield _result(study, cite, _)
        if has_scores(study) and (icc := study.estimates.get("icc")):
            yield _(
                "The intraclass correlation for the absolute agreement of single scores ({cited}) was "
                "{result}.",
                cited=cite("shrout"),
                result=reported_text(study, icc, _),
            )
            yield from [] if study.clusters else widening_sentence(icc, _)
        return
    if values := [section.study.main.value for section in sections if section.study.main.defined]:
        low, high, middle = (_.number(value, 2) for value in (min(values), max(values), median(values)))
        spread = N_("The coefficients ranged from {low} to {high}, with a median of {middle}.")
        alike = N_("The coefficients were {low}.")
        yield _(alike if low == high else spread, low=low, high=high, middle=middle)
    if weak := [_.quoted(section.name) for section in sections if section.study.main.value < WEAK]:
        yield _(
            "Below {limit}, the least that is usually accepted ({cited}): {names}.",
            limit=_.number(WEAK),
            cited=cite("krippendorff"),
            names=_.listed(weak, _NAMED),
        ).replace("….", "…")


def _pooled(found: Sections, cite: Citations, _: Language) -> Iterator[str]:
    if pooled := find_pooled(found):
        yield pooled_sentence(pooled, cite, _)
    for section in found.studied:
        if pooled := find_pooled_codes(section):
            yield _named(section, found.studied, pooled_sentence(pooled, cite, _))
