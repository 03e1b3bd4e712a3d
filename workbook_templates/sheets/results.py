"""The whole answer on one page, with any warning above the number."""

from workbook_templates.book import Book, Style
from workbook_templates.editions import CATEGORIES
from workbook_templates.model import answers
from workbook_templates.model.wording import results_of
from workbook_templates.phrases import DASH, literal, say, shortened, shown, unbroken
from workbook_templates.sheets import style
from workbook_templates.sheets.page import (
    COLUMNS,
    Figure,
    Page,
    against_chance,
    coefficient,
    figure,
    kappa_steps,
    standard_error,
)
from workbook_templates.workings import Area
from xlkappa.analysis.names import METRICS, capitalised

_HEADLINE, _SENTENCE, _FIGURES = 6, 11, 13
_TABLE_WIDTH, _CATEGORY_HEIGHT, _LONGEST_BAR = 9, 20, 20
_OUTPUTS = {name: name for name in ("po", "pe", "low", "high", "n", "fleiss", "flagged", "sentence")}
_OF_TWO = {"kappa": "plain", "alpha": "alpha", "kappa_linear": "linear", "kappa_quadratic": "quadratic"}
_OF_MANY = {"alpha": "plain"}


def write(book: Book) -> None:
    edition, _ = book.edition, book.edition.language
    names = (
        '[coder.name#1]&" · "&[coder.name#2]' if edition.two_coders else say(_("{n} coders"), n="[coders]")
    )
    subtitle = f'=IF([ok]=1,{names}&" · "&[units_text]&" · "&[categories_text],"")'
    page = Page(book, edition.sheets.results, _("Inter-coder agreement"), subtitle)
    page.banner(2, "[banner]", "[level]", 66)
    _questions(page)
    page.heights(_HEADLINE - 1, 10, 26, 32, 24, 26, 54)
    page.headline(_HEADLINE, 1, "")
    page.scale(_HEADLINE, "")
    page.reading(Area(_HEADLINE + 4, 1, _HEADLINE + 4, COLUMNS), "")
    page.section(_SENTENCE, _("For your paper"))
    page.heights(_SENTENCE + 1, 70)
    page.put(
        _SENTENCE + 1, 1, "=" + unbroken("[sentence]"), {**style.SENTENCE, "font_size": 12}, wide=COLUMNS
    )
    (_two_coder_figures if edition.two_coders else _many_coder_figures)(page)
    page.figures(_FIGURES, 10, 3, _("Data"), _counts(book))
    row = _FIGURES + (8 if edition.two_coders else 4)
    _ordered_scale(page, row)
    _by_category(page, row + 3)
    _bars(page, row + 5)
    page.xlsx.print_area(0, 0, row + CATEGORIES + 5, COLUMNS)
    # The page shows texts, so the names lead to the numbers behind them.
    levels = {name: name for name in ("alpha_ordinal", "alpha_interval")}
    for name, fact in (_OUTPUTS | levels | (_OF_TWO if edition.two_coders else _OF_MANY)).items():
        book.name(f"out_{name}", f"[{fact}]")


def _questions(page: Page) -> None:
    """Under the banner. The second and third are seen only while they are asked, or hold an answer."""
    _, row = page.book.edition.language, answers.ROW
    odd = say(
        _("What is meant by {labels}?"),
        labels=shortened("MID([spelling.marker_names#-1]&[spelling.blanked_names#-1],3,999)", 24),
    )
    asked = f"IF(SUM([spelling.may_be_missing])>0,{odd},{literal(_('Labels such as NA mean:'))})"
    questions = [
        (answers.ORDER, literal(_("Do the categories have an order?")), "1", "0"),
        (
            answers.MISSING,
            asked,
            "SUM([spelling.may_be_missing])+[said_blanks]+[said_codes]",
            "[markers]*(1-[said_codes])",
        ),
        (
            answers.AS_IS,
            literal(_("Is all as it should be?")),
            "[doubts]+[said_as_is]",
            "[doubts]*(1-[said_as_is])",
        ),
    ]
    page.heights(row - 1, 26, 24)
    label = {**style.TEXT, "bold": True, "valign": "bottom", "shrink": True}
    for signal_row, (drop_down, question, visible, waiting) in enumerate(questions, row - 1):
        column = drop_down.column
        page.put(row - 1, column, f'=IF({visible}>0,{question}&"  ▾","")', label, wide=4)
        page.drop_down(row, column, 3, drop_down.name, list(map(_, drop_down.choices.values())), style.TEXT)
        state, cell = (
            page.signal(signal_row, f"SIGN({visible})+SIGN({waiting})"),
            Area(row, column, row, column + 2),
        )
        page.colour(cell, f"{state}=2", {**style.AMBER, "border": 1, "border_color": style.INK})
        page.colour(
            cell,
            f"{state}=1",
            {"bg_color": style.INPUT["bg_color"], "border": 1, "border_color": style.INPUT_TAB},
        )


def _counts(book: Book) -> list[Figure]:
    _ = book.edition.language
    return [
        Figure(_("Units compared"), "=[n]"),
        Figure(_("With only one code"), f"=IF([ok]=1,[left_out],{DASH})"),
        Figure(_("Look-alike labels"), f"=IF([measured]=1,{DASH},[flagged])"),
    ]


def _two_coder_figures(page: Page) -> None:
    _ = page.book.edition.language
    page.figures(_FIGURES, 1, 8, _("How kappa is worked out, with no weights"), kappa_steps("", _))
    limits = [figure(_("Lower limit"), "low", _), figure(_("Upper limit"), "high", _), standard_error("", _)]
    title = say(_("Its 95% interval ({method})"), method="[method]")
    page.figures(_FIGURES + 4, 1, 5, "=" + title, limits)
    page.figures(_FIGURES + 4, 7, 2, _("Against chance"), against_chance("", _))
    others = [
        figure(coefficient("alpha", _), "alpha", _),
        figure(coefficient("scott", _) + " (Fleiss)", "fleiss", _),
        figure(coefficient("ac1", _), "ac1", _),
    ]
    page.figures(_FIGURES + 4, 10, 3, _("Other coefficients"), others)


def _many_coder_figures(page: Page) -> None:
    _ = page.book.edition.language
    fleiss = [
        figure(_("Observed agreement") + " (po)", "po", _),
        figure(_("Agreement expected by chance") + " (pe)", "pe", _),
        figure("Kappa = (po − pe) / (1 − pe)", "fleiss", _),
    ]
    alpha = [
        figure(_("Alpha"), "alpha", _),
        figure(_("Lower limit"), "low", _),
        figure(_("Upper limit"), "high", _),
    ]
    page.figures(_FIGURES, 1, 4, coefficient("fleiss", _), fleiss)
    page.figures(_FIGURES, 6, 3, _("Alpha with no order"), alpha)


def _ordered_scale(page: Page, row: int) -> None:
    edition, _ = page.book.edition, page.book.edition.language
    title = say(_("On an ordered scale: {labels}"), labels=shortened("[order]", 90))
    page.section(row, f"=IF([scaled]=1,{title},{literal(_('On an ordered scale'))})")
    page.heights(row + 1, 62, 62)
    hint = _(
        "For categories such as mild, moderate and severe: list them from lowest to highest in the sheet "
        "{name}, and say above that they have an order. Numbers need no list.",
        name=edition.sheets.codebook,
    )
    for line, result in enumerate(results_of(edition)[1:], row + 1):
        name, ruled = result.value, {**style.PROSE, **style.RULED}
        label = (
            capitalised(_(METRICS[result.metric]))
            if edition.two_coders
            else f"{_('Alpha')} ({_(METRICS[result.metric])})"
        )
        page.put(line, 1, label, ruled, wide=2)
        page.put(
            line,
            3,
            "=" + shown(f"[{name}]", _),
            {**style.CENTRED, **style.RULED, "bold": True, "shrink": True},
        )
        page.put(
            line,
            4,
            f"=[{name}_limits]",
            {**style.CENTRED, **style.RULED, "font_size": 9, "shrink": True},
            wide=2,
        )
        sentence = unbroken(f"[{name}_sentence]")
        if line == row + 1:
            above = literal(_("Its sentence is the one above."))
            sentence = f"IF([scaled]=0,{literal(hint)},IF([said_ordered]=1,{above},{sentence}))"
        page.put(line, 6, "=" + sentence, {**style.SMALL, **style.RULED}, wide=7)


def _by_category(page: Page, row: int) -> None:
    edition, _ = page.book.edition, page.book.edition.language
    columns: list[tuple[str, str, int, Style]] = [
        (_("Category"), "name", 4, {}),
        (_("Times used"), "uses", 2, {}),
    ]
    if edition.two_coders:
        columns = [
            (_("Category"), "name", 2, {}),
            ("=[coder.name#1]", "first", 1, {}),
            ("=[coder.name#2]", "second", 1, {}),
            (_("Agreed"), "agreed", 1, {}),
            (_("Adds to pe"), "chance", 1, {}),
        ]
    columns += [
        (_("Kappa"), "kappa", 1, {}),
        (_("Disagreements that involve it"), "share", 2, style.percent(_)),
    ]
    page.section(row, _("By category"))
    note = _(
        "Each disagreement involves two categories, so the shares add up to {total}.", total=_.percent(2)
    )
    page.put(row + 1, 1, note, style.SMALL, wide=COLUMNS)
    page.heights(row + 1, 20, 36, *[_CATEGORY_HEIGHT] * CATEGORIES)
    top, column = row + 3, 1
    size = page.signal(top, "[size]")
    for heading, fact, wide, numbers in columns:
        cells = {**(style.TEXT if fact == "name" else style.CENTRED), **numbers}
        heading_style = {**cells, "font_color": style.MUTED, "font_size": 9, "bold": True, "text_wrap": True}
        page.put(top - 1, column, heading, {**heading_style, **style.RULED}, wide=wide)
        for place in range(1, CATEGORIES + 1):
            value = f"[category.{fact}#{place}]"
            value = shortened(value, 18 * wide) if fact == "name" else value
            value = shown(value, _) if fact in ("chance", "kappa") else value
            content = f'=IF({place}>{size},"",{value})'
            page.put(top + place - 1, column, content, {**cells, "shrink": True}, wide=wide)
        column += wide
    page.colour(Area(top, 1, top + CATEGORIES - 1, _TABLE_WIDTH), f"ROW()-{top}<={size}", style.RULED)


def _bars(page: Page, row: int) -> None:
    """Each category's share, beside its row. Characters, since Calc can leave a real chart out of date."""
    look = {**style.TEXT, "font_size": 9, "shrink": True, "indent": 0, "font_color": style.WARM}
    for place in range(1, CATEGORIES + 1):
        share = f"[category.share#{place}]"
        bar = f'=IF({share}>0,REPT("█",MAX(1,ROUND({_LONGEST_BAR}*{share},0))),"")'
        page.put(row + place, _TABLE_WIDTH + 1, bar, look, wide=COLUMNS - _TABLE_WIDTH)
