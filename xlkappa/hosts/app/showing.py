"""A report's blocks on a screen: as cards, with a button that copies each sentence and table for Word."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from xlkappa.analysis.names import BANDS, band_name, capitalised, coefficient_name
from xlkappa.analysis.sentences import limits_text
from xlkappa.hosts.app.markup import Html, html, tag
from xlkappa.hosts.app.widgets import scrolling
from xlkappa.language import Language
from xlkappa.report import look
from xlkappa.report.blocks import Block, Chart, Findings, Gauge, Paragraph, Table
from xlkappa.report.html import fragment
from xlkappa.stats.bands import SCALES
from xlkappa.stats.estimate import Estimate
from xlkappa.stats.intervals import Limits

_RULE = "1pt solid black"
_STAYS_TEXT = r"mso-number-format:'\@'"  # if she pastes it into Excel
_COUNT = re.compile(r'(?<= data-row=")(\d+)" data-column="(\d+)">([^<]*)')
_ROW_NAME = re.compile(r'(<th scope="row"[^>]*>)([^<]*)')

Drawing = Callable[[Block, Language], Html]


def block_html(block: Block, _: Language) -> Html:
    drawn = Html(fragment([block], _))
    if isinstance(block, Chart):
        return scrolling(block.title, drawn)
    if isinstance(block, Table):
        return html(_copy_button(block.title, *_table_for_word(block, _), _), drawn)
    if isinstance(block, Paragraph) and block.look == "quote":
        return html(_copy_button(block.text[:40], tag("p", block.text), block.text, _), drawn)
    return drawn


def blocks_html(blocks: Iterable[Block], _: Language, drawing: Drawing = block_html) -> Html:
    """Each heading, table and chart starts a card. A screen reader expects an h2 before them."""
    cards = (
        tag(f"div.tile.{_kind(group[0])}", _copy_references(group, _), (drawing(each, _) for each in group))
        for group in _grouped(blocks)
    )
    return tag("div.tiles", cards)


def _grouped(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    group: list[Block] = []
    for block in blocks:
        if isinstance(block, Findings) and not block.findings:
            continue
        if group and not (isinstance(block, Paragraph) and block.look != "heading"):
            yield group
            group = []
        group.append(block)
    yield from filter(None, [group])


def _kind(first: Block) -> str:
    if isinstance(first, Paragraph):
        return "text" if first.look == "heading" else "bare"
    return {Findings: "bare", Gauge: "text", Table: "figures"}.get(type(first), "chart")


def with_linked_counts(
    drawn: Html, address: Callable[[int, int], str], label: Callable[[int, int], str]
) -> Html:
    """Each filled cell of a crosstab leads somewhere."""

    def linked(found: re.Match[str]) -> str:
        at = int(found[1]), int(found[2])
        link = tag("a", Html(found[3]), href=f"#{address(*at)}", aria_label=f"{found[3]}: {label(*at)}")
        return found[0].removesuffix(found[3]) + link

    return Html(_COUNT.sub(linked, drawn))


def with_linked_rows(drawn: Html, addresses: Sequence[str]) -> Html:
    left = iter(addresses)
    return Html(
        _ROW_NAME.sub(lambda found: found[1] + tag("a", Html(found[2]), href=f"#{next(left)}"), drawn)
    )


def gauge_html(estimate: Estimate, reported: Limits, _: Language) -> Html:
    """The number on its scale. In HTML, since the text of a drawing would shrink to nothing on a phone."""
    value, own = estimate.value, band_name(estimate.value, _, estimate.bands)
    limits = [limit for limit in reported if not math.isnan(limit)]
    start = min(0, max(min([value, *limits]), -1))

    def along(number: float) -> float:
        return round(100 * (min(max(number, start), 1) - start) / (1 - start), 2)

    def stretch(low: float, high: float) -> str:
        return f"left:{along(low)}%;width:{along(high) - along(low):.2f}%"

    def band(low: float, high: float, name: str) -> Html:
        fits = along(high) - along(low) > len(name) - 2
        marks = tag("span", name) if fits else None, tag("small", _.decimal(f"{max(high, 0):.2g}"))
        return tag("span.band" + ".own" * (name == own), marks, style=stretch(low, high))

    ends = [(highest, _(BANDS[name])) for highest, name in SCALES[estimate.bands].bands if highest > start]
    bands = (band(low, *each) for low, each in zip([start, *dict(ends)], ends, strict=False))
    interval = tag("span.interval", style=stretch(*limits)) if len(limits) == 2 else None
    figure = [
        tag("p.gauge-title", capitalised(coefficient_name(estimate, _))),
        tag("p.gauge-value", _.number(value), " ", tag("span", own)),
        interval and tag("p", limits_text(reported, _)),
    ]
    point = tag("span.point", style=f"left:{along(value)}%")
    scale = tag("div.scale", bands, interval, point, aria_hidden="true")
    return tag("div.gauge", tag("div", figure, role="status"), scale)


def _copy_button(what: str, formatted: str, plain: str, _: Language) -> Html:
    label = f"{_('Copy')}: {what}"
    return tag(
        "button.quiet.copy",
        _("Copy"),
        type="button",
        aria_label=label,
        data_copy=formatted,
        data_copy_text=plain,
    )


def _copy_references(group: Sequence[Block], _: Language) -> Html | None:
    if group[0] != Paragraph(_("References"), "heading"):
        return None
    works = [block.text for block in group[1:] if isinstance(block, Paragraph)]
    return _copy_button(_("References"), html(tag("p", work) for work in works), "\n".join(works), _)


def _table_for_word(table: Table, _: Language) -> tuple[str, str]:
    """As journals print one, with three rules. Word keeps only the styles on the cells themselves."""
    columns, rows = look.as_texts(table, _)
    headed = table.look != "facts"
    lines = [[str(column.heading) for column in columns]] * headed + rows

    def cell(row: int, at: int, text: str) -> Html:
        style = ["padding:2pt 6pt", "text-align:" + ("left" if columns[at].kind == "text" else "right")]
        style += [f"border-top:{_RULE}"] * (row == 0)
        style += [f"border-bottom:{_RULE}"] * (row == len(lines) - 1 or (headed and row == 0))
        style += [_STAYS_TEXT] * (columns[at].kind == "text")
        return tag("td", text, style=";".join(style))

    body = (tag("tr", (cell(row, *each) for each in enumerate(line))) for row, line in enumerate(lines))
    formatted = html(
        tag("p", tag("i", table.title)),
        tag("table", body, style="border-collapse:collapse"),
        (tag("p", note) for note in look.notes_of(table, _)),
    )
    return formatted, "\n".join("\t".join(map(look.printable, line)) for line in lines)
