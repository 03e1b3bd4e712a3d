"""A count matrix to type in, three cases to pick from, and their results."""

from xlsxwriter.utility import xl_range_abs

from workbook_templates.book import Book
from workbook_templates.editions import CALCULATOR_SIZE as SIZE
from workbook_templates.model.calculator import CASES, CORNER, OWN_COUNTS, PICKER
from workbook_templates.sheets import style
from workbook_templates.sheets.page import Figure, Page, coefficient, kappa_figures
from workbook_templates.workings import Area

_INPUT = {**style.CENTRED, **style.BOXED, "locked": False, "bg_color": "#FFFDF3"}
_TOTAL = {
    **style.CENTRED,
    **style.GREY,
    **style.BOXED,
    "font_color": style.INK,
    "bold": True,
    "num_format": "0;;",
}
_HEADLINE = CORNER[0] + SIZE + 4


def write(book: Book) -> None:
    _ = book.edition.language
    subtitle = _(
        "Kappa from a table of counts, with the first coder in the rows and the second in the columns."
    )
    page = Page(book, book.edition.sheets.calculator, _("Calculator"), subtitle)
    page.banner(2, "[calc_banner]", "[calc_level]", 36)
    _cases(page)
    _matrix(page)
    page.heights(_HEADLINE - 1, 14)
    page.headline(_HEADLINE, "calc_", "kappa")
    page.reading(_HEADLINE + 4, "calc_")
    row = _HEADLINE + 6
    kappa_figures(page, row, "calc_")
    weighted = [
        Figure(_("Linear weights"), "=[calc_linear]"),
        Figure(_("Quadratic weights"), "=[calc_quadratic]"),
    ]
    page.figures(row, 10, 3, _("Weighted kappa"), weighted)
    page.put(row + 3, 10, _("Only if the rows follow the order of a scale."), style.SMALL, wide=3)
    others = [Figure(coefficient("ac1", _), "=[calc_ac1]"), Figure("PABAK", "=[calc_pabak]")]
    page.figures(row + 4, 10, 3, _("Other coefficients"), others)
    for name in ("n", "po", "pe", "kappa", "se", "low", "high", "z", "p", "band", "linear", "quadratic"):
        book.name(f"calc_{name}", f"[calc_{name}]")


def _cases(page: Page) -> None:
    """A formula cannot fill the cells that she types in, so a case's counts stand beside the drop-down."""
    _, (row, column) = page.book.edition.language, PICKER
    page.heights(row - 1, 10, 24, 24, 24, 2)
    page.put(row, 1, _("Pick a case") + "  ▸", {**style.RIGHT, "bold": True}, wide=2)
    page.put(row, column, _(OWN_COUNTS), _INPUT, wide=3)
    page.name_cell("calc_case", row, column)
    choices = [_(OWN_COUNTS), *(_(case.name) for case in CASES)]
    page.xlsx.data_validation(row, column, row, column, {"validate": "list", "source": choices})
    case = page.signal(row, "[calc_case]")
    for i in (1, 2):
        name = f'=IF({case}>0,[calc.name#{i}],"")'
        page.put(row, 7 + i, name, style.CENTRED)
        page.put(row + i, 7, name, style.CENTRED)
        for j in (1, 2):
            page.put(row + i, 7 + j, f'=IF({case}>0,INDEX([calc_counts],{i},{j}),"")', style.CENTRED)
            colours = style.GREEN if i == j else style.PEACH
            page.colour(Area(row + i, 7 + j, row + i, 7 + j), f"{case}>0", {**colours, **style.BOXED})
    page.colour(Area(row, 8, row, 9), f"{case}>0", style.STRONG)
    page.colour(Area(row + 1, 7, row + 2, 7), f"{case}>0", style.STRONG)


def _matrix(page: Page) -> None:
    _, (top, left) = page.book.edition.language, CORNER
    page.heights(top - 1, 24, 24, *[20] * SIZE, 2, 20)
    hint = _("Or type your own counts, and rename the categories at the left.")
    page.put(top - 1, left, hint, {**style.TEXT, "indent": 0, "bold": True}, wide=SIZE)
    names = xl_range_abs(top, left, top + SIZE + 1, left)
    total_row, total_column = top + SIZE + 2, left + SIZE + 1
    heading = {**style.CENTRED, **style.STRONG, "shrink": True, "font_size": 10}
    for i in range(1, SIZE + 1):
        own_name = {**_INPUT, "bold": True, "font_color": style.ACCENT, "font_size": 10, "shrink": True}
        page.put(top + i, left, _("Category {n}", n=i), {**own_name, "num_format": "@"})
        page.put(top, left + i, f'=INDEX({names},{i + 1})&""', heading)
        for j in range(1, SIZE + 1):
            page.put(top + i, left + j, None, {**_INPUT, **(style.GREEN if i == j else {})})
        page.put(top + i, total_column, f'=SUMIF(INDEX([typed],{i},0),">0")', _TOTAL)
        page.put(total_row, left + i, f'=SUMIF(INDEX([typed],0,{i}),">0")', _TOTAL)
    page.put(top, total_column, _("Total"), heading)
    page.put(total_row, left, _("Total"), heading)
    page.put(total_row, total_column, '=SUMIF([typed],">0")', _TOTAL)
    counts = Area(top + 1, left + 1, top + SIZE, left + SIZE)
    page.book.name("calc_counts", page.reference(counts))
    page.book.name("work_typed", "[typed]")
    page.colour(counts, f"INDEX(work_typed,ROW()-{top + 1},COLUMN()-{left + 1})<0", style.ALARM)
    page.colour(counts, f"{page.signal(top, '[calc_picked]')}>0", style.GREY)
