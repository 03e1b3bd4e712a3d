"""A result in words. Each sentence is translated whole, since fragments do not survive Spanish grammar."""

import math
from collections import Counter
from collections.abc import Sequence

from xlkappa.analysis.names import METHODS, band_name, coefficient_name, error_name, scale_title
from xlkappa.analysis.set_study import SetStudy
from xlkappa.analysis.study import Study
from xlkappa.analysis.tabulate import has_scores, significance
from xlkappa.language import N_, Language
from xlkappa.stats.estimate import Estimate
from xlkappa.stats.intervals import Interval, Limits

# The planilla says the same.
INTERVAL = N_("95% CI [{low}, {high}]")
NAMED_INTERVAL = N_("{result} ({method} interval)")
UNDEFINED = N_(
    "Observed agreement among {coders} coders on {units} and {categories} was {po}; "
    "{coefficient} is undefined because the codes do not vary."
)
TWO_CODERS = N_(
    "Agreement between two coders on {units} and {categories} was {band} on the scale of Landis and Koch: "
    "{result}, with {po} observed agreement."
)
TWO_CODERS_WITH_BLANKS = N_(
    "Agreement between two coders on {units} and {categories}, leaving out {left_out} with only one code, "
    "was {band} on the scale of Landis and Koch: {result}, with {po} observed agreement; {alpha}."
)
MANY_CODERS = N_(
    "Agreement among {coders} coders on {units} and {categories} was {band} on the scale of Landis and Koch: "
    "{result}, with {po} observed agreement."
)
_SCORES = N_(
    "Agreement among {coders} coders who scored {units} was {band} on the scale of {scale}: {result}."
)


def limits_text(limits: Limits, _: Language, digits: int = 3) -> str:
    low, high = (_.number(limit, digits) for limit in limits)
    return _(INTERVAL, low=low, high=high)


def span_text(low: str, high: str, _: Language) -> str:
    return low if low == high else _("{low} to {high}", low=low, high=high)


def p_text(p: float, _: Language) -> str:
    return f"p < {_.number(0.001)}" if p < 0.001 else f"p = {_.number(p)}"


def estimate_text(estimate: Estimate, _: Language, digits: int = 3) -> str:
    """Such as "Cohen's kappa = 0.699, 95% CI [0.374, 0.879]"."""
    return _with_limits(estimate, estimate.interval(), _, digits, with_method=False)


def reported_text(
    study: Study, estimate: Estimate, _: Language, digits: int = 2, *, with_method: bool = False
) -> str:
    """The same, with the interval that allows for the study's clusters."""
    return _with_limits(estimate, study.interval(estimate), _, digits, with_method=with_method)


def _with_limits(
    estimate: Estimate, interval: Interval, _: Language, digits: int, *, with_method: bool
) -> str:
    text = f"{coefficient_name(estimate, _)} = {_.number(estimate.value, digits)}"
    if math.isnan(interval.low):
        return text
    text = _("{estimate}, {interval}", estimate=text, interval=limits_text(interval, _, digits))
    return _(NAMED_INTERVAL, result=text, method=_(METHODS[interval.method])) if with_method else text


def _facts(study: Study, _: Language) -> dict[str, str]:
    return {
        "coders": _("two") if study.ratings.n_coders == 2 else _.count(study.ratings.n_coders),
        "units": _.ngettext("{n} unit", "{n} units", study.main.n),
        "categories": _.ngettext("{n} category", "{n} categories", study.categories_used),
        "po": _.percent(study.plain.po),
        "band": _.quoted(band_name(study.main.value, _, study.main.bands)),
        "scale": scale_title(study.main.bands, _),
    }


def report_sentence(study: Study, _: Language) -> str:
    """The whole result in one sentence, for a paper."""
    main, facts = study.main, _facts(study, _)
    if not main.defined:
        return _(UNDEFINED, coefficient=coefficient_name(main, _), **facts)
    facts["result"] = reported_text(study, main, _, with_method=True)
    if has_scores(study):
        return _(_SCORES, **facts)
    if main.kind.for_two and study.left_out:
        alpha = reported_text(study, study.alpha, _, with_method=True)
        return _(TWO_CODERS_WITH_BLANKS, left_out=_.count(study.left_out), alpha=alpha, **facts)
    return _(TWO_CODERS if study.ratings.n_coders == 2 else MANY_CODERS, **facts)


def who_coded(study: Study, _: Language) -> str:
    facts = _facts(study, _)
    if has_scores(study):
        return _("Agreement was assessed on {units} that {coders} coders scored.", **facts)
    if isinstance(study, SetStudy):
        return _(
            "Agreement was assessed on {units}, to each of which {coders} coders could apply several of "
            "{categories}.",
            **facts,
        )
    return _("Agreement was assessed on {units} that {coders} coders classified into {categories}.", **facts)


def result_sentence(study: Study, _: Language, cited: str) -> str:
    facts = _facts(study, _) | {"result": reported_text(study, study.main, _), "cited": cited}
    if not study.main.defined:
        return _(
            "Observed agreement was {po}, and the coefficient is undefined because the codes do not vary.",
            **facts,
        )
    if has_scores(study):
        return _("Agreement was {band} ({cited}): {result}.", **facts)
    return _("Agreement was {band} ({cited}): {result}, with {po} observed agreement.", **facts)


def clusters_sentence(studies: Sequence[Study], _: Language) -> list[str]:
    """One, or none if no interval allows for clusters."""
    headings = dict.fromkeys(_.quoted(heading) for study in studies for heading in study.clusters)
    text = _("The intervals allow for units that share {column}.", column=_.listed(headings))
    return [text] * bool(headings)


def significance_line(study: Study, _: Language) -> str | None:
    test = None if isinstance(study, SetStudy) else significance(study)
    if test is None or not math.isfinite(test[0]):
        return None
    z, p = test
    return _("Kappa against chance agreement: z = {z}, {p}.", z=_.number(z, 2), p=p_text(p, _))


def errors_note(study: Study, _: Language) -> str:
    """Whose standard error each coefficient gives: the commonest is named last, for all the others."""
    names = {
        coefficient_name(each, _): error_name(each, _) for each in study.estimates.values() if each.kind.model
    }
    ((usual, _times),) = Counter(names.values()).most_common(1)
    if apart := "; ".join(f"{name}: {error}" for name, error in names.items() if error != usual):
        return _("Standard errors: {apart}; the others: {usual}.", apart=apart, usual=usual)
    return _("Standard errors: {usual}.", usual=usual)


def widening_sentence(icc: Estimate, _: Language) -> list[str]:
    """One, or none if its interval is the published one."""
    text = _("As the errors had heavy tails, the intervals were widened according to their kurtosis.")
    return [text] * (icc.interval().method == "widened")


def intervals_note(study: Study, _: Language) -> str | None:
    """Why two like values may have very unlike intervals."""
    if "icc" not in study.estimates or study.estimates["icc"].interval().method == "widened":
        return None
    return _(
        "The ICC's interval assumes normal errors. Alpha's leaves room for a rare wild miss that a small "
        "sample would not show, so it can be much wider."
    )


def scale_note(study: Study, _: Language) -> str:
    scales = dict.fromkeys(scale_title(each.bands, _) for each in study.estimates.values())
    note = _("The bands ({scales}) are a convention, not a threshold.", scales="; ".join(scales))
    open_answers = len(scales) == 1 and not has_scores(study)
    return f"{note} {_('For open answers, 0.70 is a common aim.')}" if open_answers else note
