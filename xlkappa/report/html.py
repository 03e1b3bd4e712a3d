"""A report as one self-contained page, or as a fragment for notebooks and the app. Users' text is escaped."""

from collections.abc import Iterable
from html import escape

from xlkappa.language import Language
from xlkappa.report import look
from xlkappa.report.blocks import Block, Findings, Paragraph, Report, Table
from xlkappa.report.svg import svg

MOST_ROWS = 2000
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_TAGS = {"plain": "p", "heading": "h3", "quote": "blockquote", "note": "p"}
STYLE = f"""
.report {{ font: 15px/1.5 system-ui, sans-serif; color: #1b2430 }}
.report h1, .report h2, .report h3, .report caption, .report figcaption {{
  color: {look.INK}; font-weight: 650 }}
.report h2 {{ margin-top: 2.2em; padding-bottom: .2em; border-bottom: 2px solid {look.PALE} }}
.report h3, .report caption, .report figcaption {{
  font-size: 1.05em; margin: 1.5em 0 .4em; text-align: left }}
.report .note {{ color: {look.GREY}; font-size: .9em; margin: .4em 0 }}
.report blockquote {{ margin: .6em 0; padding: .8em 1.1em; background: {look.PALE}; border-radius: 6px }}
.report .findings {{ list-style: none; margin: 0; padding: 0 }}
.report .findings li {{ margin: .4em 0; padding: .55em .9em; background: {look.AMBER}; border-radius: 6px }}
.report .table {{ overflow-x: auto }}
.report table {{ border-collapse: collapse; font-variant-numeric: tabular-nums }}
.report caption {{ white-space: nowrap }}
.report caption:empty {{ display: none }}
.report th, .report td {{ padding: .3em .7em; text-align: left; border-bottom: 1px solid {look.RULE} }}
.report thead th {{ vertical-align: bottom; font-weight: 600; border-bottom: 2px solid {look.BLUE} }}
.report tbody th {{ font-weight: inherit }}
.report .number {{ text-align: right }}
.report td.number {{ white-space: nowrap }}
.report .marked {{ background: {look.AMBER} }}
.report .crosstab tbody th, .report .crosstab tr > :last-child, .report .crosstab tr:last-child {{
  font-weight: 600 }}
.report figure {{ margin: 0; max-width: 640px; break-inside: avoid }}
.report p, .report li, .report blockquote {{ overflow-wrap: break-word }}
""" + "".join(
    f".report .{kind}{depth} {{ background: {look.tint(kind == 'agree', depth)} }}\n"
    for kind in ("agree", "differ")
    for depth in range(1, look.DEPTHS + 1)
)


def render(report: Report) -> bytes:
    _, title = report.language, escape(report.title)
    parts = "".join(
        f"<section>{f'<h2>{escape(part.title)}</h2>' * bool(at)}"
        f"{_blocks(look.under_its_title(part) if at else part.blocks, _)}</section>\n"
        for at, part in enumerate(report.parts)
    )
    return (
        f'<!doctype html>\n<html lang="{_.code}"><meta charset="utf-8"><title>{title}</title>\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<style>body {{ max-width: 60rem; margin: 2rem auto; padding: 0 1rem }}{STYLE}</style>\n"
        f'<main class="report"><h1>{title}</h1>\n{parts}</main></html>\n'
    ).encode()


def fragment(blocks: Iterable[Block], _: Language) -> str:
    """It needs `STYLE`."""
    return f'<div class="report">{_blocks(blocks, _)}</div>'


def for_notebook(blocks: Iterable[Block], _: Language) -> str:
    return f"<style>{STYLE}.report {{ background: white; padding: 1em }}</style>{fragment(blocks, _)}"


def _blocks(blocks: Iterable[Block], _: Language) -> str:
    return "\n".join(_block(block, _) for block in blocks)


def _block(block: Block, _: Language) -> str:
    if isinstance(block, Paragraph):
        tag = _TAGS[block.look]
        return f'<{tag} class="{block.look}">{escape(look.unbroken(block.text))}</{tag}>'
    if isinstance(block, Findings):
        items = "".join(f"<li>{escape(look.finding_text(each, _))}</li>" for each in block.findings)
        title = f"<h3>{escape(block.title)}</h3>" * bool(block.title)
        return f'{title}<ul class="findings">{items}</ul>' * bool(items)
    if isinstance(block, Table):
        return _table(block, _)
    return f"<figure><figcaption>{escape(block.title)}</figcaption>{svg(block, _)}</figure>"


def _table(table: Table, _: Language) -> str:
    (columns, rows), shades = look.as_texts(table, _), look.shades(table)
    kinds = ["text" if column.kind == "text" else "number" for column in columns]

    def cell(row: int, at: int, text: str) -> str:
        if not at:
            return f'<th scope="row" class="{kinds[at]}">{escape(text)}</th>'
        if (shade := shades.get((row, at))) is None:
            return f'<td class="{kinds[at]}">{escape(text)}</td>'
        place = f'data-row="{row}" data-column="{at - 1}"'  # the app opens a cell's units
        return f'<td class="number {"agree" if shade[0] else "differ"}{shade[1]}" {place}>{escape(text)}</td>'

    headings = "".join(
        f'<th scope="col" class="{kind}">{escape(str(c.heading))}</th>'
        for c, kind in zip(columns, kinds, strict=True)
    )
    body = "".join(
        "<tr{}>{}</tr>".format(
            ' class="marked"' * (row in table.marked), "".join(cell(row, *each) for each in enumerate(texts))
        )
        for row, texts in enumerate(rows)
    )
    head, title = f"<thead><tr>{headings}</tr></thead>" * (table.look != "facts"), escape(table.title)
    return (
        f'<div class="table" tabindex="0" role="group" aria-label="{title}"><table class="{table.look}">'
        f"<caption>{title}</caption>{head}<tbody>{body}</tbody></table></div>"
    ) + _blocks((Paragraph(note, "note") for note in look.notes_of(table, _)), _)
