"""Nominal alpha with its adjusted interval, Fleiss' kappa and AC1, as in `xlkappa.stats.many_coders`."""

from typing import NamedTuple

from workbook_templates.editions import CATEGORIES, SPELLINGS, Edition
from workbook_templates.model.cohen import Z
from workbook_templates.workings import Table, Workings


class Patterns(NamedTuple):
    """Ranges of one shape, with an element for each unit or for each cell of the crosstab."""

    counts: str
    mass: str  # its pairable codes
    disagreement: str  # its ordered pairs that differ, over its codes less one
    popularity: str  # how often the categories of its codes were used, added up


_UNITS = Patterns("1", "[cell.mass]", "[cell.disagreement]", "[cell.popularity]")
_CROSSTAB = Patterns(
    "[counts]", "2", "2*([category.index]<>[index_across])", "([category.uses]+[uses_across])"
)


def define(workings: Workings, edition: Edition) -> None:
    if edition.two_coders:
        workings.across("uses_across", "category.uses")
    patterns = _CROSSTAB if edition.two_coders else _UNITS
    _pooled(workings, edition)
    workings.facts(
        "alpha_",
        defined="([size]>1)*1",
        codes="SUM([category.uses])",
        mean_mass="[alpha_codes]/MAX(1,[paired])",
        observed=f"SUMPRODUCT({patterns.counts}*{patterns.disagreement})",
        pe=_if_defined("SUMSQ([category.uses])/[alpha_codes]^2"),
        po=_if_defined("1-[alpha_observed]/[alpha_codes]"),
    )
    alpha = "ROUND(1-[alpha_observed]*([alpha_codes]-1)/([alpha_codes]^2-SUMSQ([category.uses])),14)"
    workings.facts(alpha=f"IF([alpha_defined]=1,{alpha},[absent])")
    _interval(workings, patterns)


def _if_defined(formula: str) -> str:
    return f"IF([alpha_defined]=1,{formula},0)"


def _pooled(workings: Workings, edition: Edition) -> None:
    """Following Gwet, a unit with one code counts towards chance agreement only."""
    votes = "[@uses]-[@paired]/2"
    if not edition.two_coders:
        votes = "+".join(f"SUMIF([cell.id_{j}],[@index],[cell.vote])" for j in edition.coder_numbers)
    Table(workings, "spelling", SPELLINGS).add(share=f"IF([ok]*[@own]=0,0,({votes})/[rows_coded])")

    def corrected(pe: str) -> str:
        return f"IF([ok]*[labels]>1,ROUND(([po]-{pe})/(1-{pe}),14),[absent])"

    workings.facts(
        labels="SUM([spelling.own])",
        pooled_pe="SUMSQ([spelling.share])",
        fleiss=corrected("[pooled_pe]"),
        ac1=corrected("(1-[pooled_pe])/([labels]-1)"),
        pabak=corrected("1/[labels]"),
    )


def _interval(workings: Workings, patterns: Patterns) -> None:
    """`xlkappa.stats.intervals.adjusted`: one imaginary unit, disagreeing for the lower limit, agreeing for
    the upper, and the delta method on the arcsine scale."""
    categories = Table(workings, "category", CATEGORIES)
    categories.add(
        in_play="SIGN([@id])",
        padded=_if_defined("[@in_play]*([@uses]+[alpha_mean_mass]/[size])/[padded_mass]"),
        slope=_if_defined("[@in_play]*2*(1-[@padded]-[padded_de])/[padded_mass]"),
    )
    workings.facts(padded_mass="[alpha_codes]+[alpha_mean_mass]", padded_de="1-SUMSQ([category.padded])")
    for p, added, sign in (("lower_", 1, "-"), ("upper_", 0, "+")):
        do, to_chance, value, w = (f"[{p}{name}]" for name in ("do", "to_chance", "value", "w"))
        x, y = f"[category.{p}x]", f"[category.{p}y]"
        categories.add(**{f"{p}y": f"{to_chance}*[@slope]*[alpha_mean_mass]/2"})
        categories.add(**{f"{p}x": f"[@{p}y]-[@in_play]*{w}*{do}"})
        imaginary = f"SUMPRODUCT(({x}+{y})^2)/[size]"
        if added:
            imaginary = (
                f"{w}^2+(2*{w}*SUM({x},{y})+SUMSQ({x},{y}))/[size]"
                f"+2*(SUM({x})*SUM({y})-SUMPRODUCT({x},{y}))/([size]*([size]-1))"
            )
        # A unit's influence is linear in its mass, its popularity and its disagreement.
        influence = (
            f"[{p}by_mass]*{patterns.mass}+[{p}by_popularity]*{patterns.popularity}"
            f"+[to_observed]*{patterns.disagreement}"
        )
        by_mass = f"2*{to_chance}*(1-[padded_de]-[alpha_mean_mass]/[size]/[padded_mass])/[padded_mass]"
        step = f"IF(1-{value}^2>1E-14,{Z}*SQRT(MAX(0,[{p}variance])/(1-{value}^2)),0)"
        formulas = {
            "do": f"([alpha_observed]+{added}*[alpha_mean_mass])/[padded_mass]",
            "to_chance": f"{do}/[padded_de]^2",
            "value": f"MAX(-1,1-{do}/[padded_de]*([padded_mass]-1)/[padded_mass])",
            "w": "[to_observed]*[alpha_mean_mass]",
            "by_mass": f"{by_mass}-[to_observed]*{do}",
            "by_popularity": f"-2*{to_chance}/[padded_mass]^2",
            "variance": f"SUMPRODUCT({patterns.counts}*({influence})^2)+{imaginary}",
            "limit": f"SIN(MEDIAN(-PI()/2,ASIN({value}){sign}{step},PI()/2))",
        }
        workings.facts(p, **{name: _if_defined(formula) for name, formula in formulas.items()})
    workings.facts(
        to_observed=_if_defined("-1/([padded_mass]*[padded_de])"),
        alpha_low="IF([alpha_defined]=1,MIN([lower_limit],[alpha]),[absent])",
        alpha_high="IF([alpha_defined]=1,MAX([upper_limit],[alpha]),[absent])",
    )
