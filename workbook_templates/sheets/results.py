"""The whole answer on one page, with any warning above the number."""

from workbook_templates.book import Book, Style
from workbook_templates.editions import CATEGORIES
from workbook_templates.model.wording import CHART_BARS
from workbook_templates.phrases import DASH, say, shortened
from workbook_templates.sheets import style
from workbook_templates.sheets.page import (
    COLUMN_WIDTH,
    COLUMNS,
    Figure,
    Page,
    coefficient,
    kappa_figures,
)
from workbook_templates.workings import Area

_HEADLINE, _SENTENCE, _FIGURES = 4, 10, 12
_TABLE_WIDTH, _CATEGORY_HEIGHT = 9, 20
_COUNT = {"num_format": "0"}


def write(book: Book) -> None:
    edition, _ = book.edition, book.edition.language
    names = (
        '[coder.name#1]&" · "&[coder.name#2]' if edition.two_coders else say(_("{n} coders"), n="[coders]")
    )
    subtitle = f'=IF([ok]=1,{names}&" · "&[units_text]&" · "&[categories_text],"")'
    page = Page(book, edition.sheets.results, _("Inter-coder agreement"), subtitle)
    page.banner(2, "[banner]", "[level]", 60)
    page.heights(3, 10)
    main = "kappa" if edition.two_coders else "alpha"
    page.headline(_HEADLINE, "", main)
    page.name_cell(f"out_{main}", _HEADLINE + 1, 1)
    page.reading(_HEADLINE + 4, "")
    page.section(_SENTENCE, _("For your paper"))
    page.heights(_SENTENCE + 1, 64)
    sentence = {**style.PROSE, "font_size": 12, "italic": True, "bg_color": style.PANEL}
    page.put(_SENTENCE + 1, 1, "=[sentence]", sentence, wide=COLUMNS)
    page.name_cell("out_sentence", _SENTENCE + 1, 1)
    (_two_coder_figures if edition.two_coders else _many_coder_figures)(page)
    page.figures(_FIGURES, 10, 3, _("Data"), _counts(book))
    row = _FIGURES + (8 if edition.two_coders else 4)
    _by_category(page, row)
    _chart(page, row + 1)
    page.xlsx.print_area(0, 0, row + CATEGORIES + 1, COLUMNS)


def _counts(book: Book) -> list[Figure]:
    _ = book.edition.language
    return [
        Figure(_("Units compared"), "=[n]", "out_n", style=_COUNT),
        Figure(_("With only one code"), f"=IF([ok]=1,[left_out],{DASH})", style=_COUNT),
        Figure(_("Look-alike labels"), "=[flagged]", "out_flagged", style=_COUNT),
    ]


def _two_coder_figures(page: Page) -> None:
    _ = page.book.edition.language
    kappa_figures(page, _FIGURES, "")
    others = [
        Figure(coefficient("alpha", _), "=[alpha]", "out_alpha"),
        Figure(coefficient("scott", _) + " (Fleiss)", "=[fleiss]", "out_fleiss"),
        Figure(coefficient("ac1", _), "=[ac1]"),
    ]
    page.figures(_FIGURES + 4, 10, 3, _("Other coefficients"), others)


def _many_coder_figures(page: Page) -> None:
    _ = page.book.edition.language
    fleiss = [
        Figure(_("Observed agreement") + " (po)", "=[po]", "out_po"),
        Figure(_("Agreement expected by chance") + " (pe)", "=[pe]", "out_pe"),
        Figure("Kappa = (po − pe) / (1 − pe)", "=[fleiss]", "out_fleiss"),
    ]
    alpha = [
        Figure(_("Alpha"), "=[alpha]"),
        Figure(_("95% CI low"), "=[low]", "out_low"),
        Figure(_("95% CI high"), "=[high]", "out_high"),
    ]
    page.figures(_FIGURES, 1, 4, coefficient("fleiss", _), fleiss)
    page.figures(_FIGURES, 6, 3, coefficient("alpha", _), alpha)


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
            (_("Term of pe"), "chance", 1, style.COEFFICIENT),
        ]
    columns += [
        (_("Kappa"), "kappa", 1, style.COEFFICIENT),
        (_("Share of disagreements"), "share", 2, style.PERCENT),
    ]
    page.section(row, _("By category"))
    page.heights(row + 1, 36, *[_CATEGORY_HEIGHT] * CATEGORIES)
    top, column = row + 2, 1
    shown = page.signal(top, "[size]")
    for heading, figure, wide, numbers in columns:
        cells = {**(style.TEXT if figure == "name" else style.CENTRED), **numbers}
        heading_style = {**cells, "font_color": style.MUTED, "font_size": 9, "bold": True, "text_wrap": True}
        page.put(top - 1, column, heading, {**heading_style, **style.RULED}, wide=wide)
        for place in range(1, CATEGORIES + 1):
            value = f"[category.{figure}#{place}]"
            value = shortened(value, 18 * wide) if figure == "name" else value
            content = f'=IF({place}>{shown},"",{value})'
            page.put(top + place - 1, column, content, {**cells, "shrink": True}, wide=wide)
        column += wide
    page.colour(Area(top, 1, top + CATEGORIES - 1, _TABLE_WIDTH), f"ROW()-{top}<={shown}", style.RULED)


def _chart(page: Page, row: int) -> None:
    book, _ = page.book, page.book.edition.language
    heading = {**style.SMALL, "bold": True}
    title = f'=IF([bar.share#1]>0,"{_("Where the disagreement is")}","")'
    page.put(row, _TABLE_WIDTH + 1, title, heading, wide=COLUMNS - _TABLE_WIDTH)
    font = {"name": "Calibri", "size": 9, "color": style.INK}
    chart = book.xlsx.add_chart({"type": "bar"})
    chart.add_series(
        {
            "name": _("Share of disagreements"),
            "categories": book.workings.resolve("=[bar.name]"),
            "values": book.workings.resolve("=[bar.share]"),
            "fill": {"color": style.WARM},
            "gap": 45,
            "data_labels": {"value": True, "num_format": "0%;;", "font": font, "position": "outside_end"},
        }
    )
    chart.set_y_axis(
        {"reverse": True, "line": {"color": style.WHITE}, "major_tick_mark": "none", "num_font": font}
    )
    chart.set_x_axis({"visible": False, "min": 0, "major_gridlines": {"visible": False}})
    chart.set_title({"none": True})
    chart.set_legend({"none": True})
    chart.set_chartarea({"border": {"none": True}, "fill": {"none": True}})
    chart.set_plotarea({"fill": {"none": True}})
    chart.show_hidden_data()
    width = (COLUMNS - _TABLE_WIDTH) * COLUMN_WIDTH
    chart.set_size({"width": width - 8, "height": CHART_BARS * _CATEGORY_HEIGHT + 10})
    options = {"x_offset": 6, "description": _("Share of disagreements")}
    page.xlsx.insert_chart(row + 1, _TABLE_WIDTH + 1, chart, options)
