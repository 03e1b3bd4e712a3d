"""The first coder against the second. The totals follow the last category, and the rest is invisible."""

from workbook_templates.book import Book
from workbook_templates.editions import CATEGORIES
from workbook_templates.phrases import literal, say, shortened
from workbook_templates.sheets import style
from workbook_templates.sheets.page import Page
from workbook_templates.workings import Area

_TOP = 4  # the row of the headings


def write(book: Book) -> None:
    _, last = book.edition.language, CATEGORIES + 1
    subtitle = say(
        _("Rows: {first}. Columns: {second}. Agreements are green, and disagreements are shaded."),
        first="[coder.name#1]",
        second="[coder.name#2]",
    )
    page = Page(book, book.edition.sheets.crosstab, _("Crosstab"), "=" + subtitle, last + 1)
    page.xlsx.set_column_pixels(1, 1, 180)
    page.banner(2, "[banner]", "[level]", 56)
    page.heights(3, 12, 50, *[28] * last)
    page.xlsx.freeze_panes(_TOP + 1, 2)
    page.xlsx.fit_to_pages(3, 1)
    page.xlsx.repeat_rows(_TOP)
    # How many rows and columns are in use, with the totals.
    shown = page.signal(_TOP, "[size]+[ok]")
    i, j = f"(ROW()-{_TOP + 1})", "(COLUMN()-2)"

    def name(place: str) -> str:
        label = shortened(f"INDEX([category.name],{place})", 36)
        return f'=IF({place}>{shown},"",IF({place}={shown},{literal(_("Total"))},{label}))'

    total = f"IF({j}={shown},[n],INDEX([category.second],{j}))"
    count = f"IF({j}={shown},INDEX([category.first],{i}),INDEX([counts],{i},{j}))"
    corner = '=IF([ok]=1,[coder.name#1]&" ↓   "&[coder.name#2]&" →","")'
    page.put(_TOP, 1, corner, {**style.SMALL, "valign": "bottom"})
    for place in range(1, last + 1):
        page.put(
            _TOP, 1 + place, name(j), {**style.CENTRED, "text_wrap": True, "bold": True, "font_size": 10}
        )
        page.put(_TOP + place, 1, name(i), {**style.TEXT, "bold": True, "font_size": 10, "text_wrap": True})
        for column in range(2, last + 2):
            page.put(
                _TOP + place,
                column,
                f'=IF(MAX({i},{j})>{shown},"",IF({i}={shown},{total},{count}))',
                style.CENTRED,
            )
    frame = {"border": 1, "border_color": style.WHITE}
    page.colour(Area(_TOP, 2, _TOP, last + 1), f"{j}<={shown}", {**style.STRONG, **frame})
    page.colour(Area(_TOP + 1, 1, _TOP + last, 1), f"{i}<={shown}", {**style.STRONG, **frame})
    body, inside = Area(_TOP + 1, 2, _TOP + last, last + 1), f"MAX({i},{j})<{shown}"
    page.colour(
        body, f"MAX({i},{j})={shown}", {**style.GREY, **style.BOXED, "font_color": style.INK, "bold": True}
    )
    page.colour(body, f"AND({inside},{i}={j})", {**style.GREEN, **style.BOXED, "bold": True})
    page.colour(body, f"AND({inside},C{_TOP + 2}>0)", {**style.PEACH, **style.BOXED})
    page.colour(body, inside, {**style.BOXED, "font_color": "#A9B2BC"})
