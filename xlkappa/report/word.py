"""A report as a Word file, with tables ruled as journals rule them."""

import io
import re
import zipfile
from collections.abc import Sequence
from typing import Any

import xlsxwriter
from docx import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Emu, Pt, RGBColor

from xlkappa.language import Language
from xlkappa.report import charts, look
from xlkappa.report.blocks import Bars, Findings, Paragraph, Report, Scatter, Table

MOST_ROWS = 300
_WIDEST_TABLE, _TEXT_WIDTH, _EMU_IN_A_PIXEL = 14, Cm(16.6), 9525
_ROWS_KEPT_TOGETHER = 12
_MINUS = re.compile(r"(?<=[\s\[])-(?=[0-9])")  # as a hyphen, it could end the line before its number


def render(report: Report) -> bytes:
    document, _ = _new_document(report), report.language
    document.add_heading(look.printable(report.title), 0)
    for at, part in enumerate(report.parts):
        if at:
            document.add_heading(part.title, 1)
        for block in look.under_its_title(part) if at else part.blocks:
            if isinstance(block, Paragraph):
                _paragraph(document, block)
            elif isinstance(block, Findings) and block.findings:
                _paragraph(document, Paragraph(block.title, "heading"))
                for finding in block.findings:
                    document.add_paragraph(look.printable(finding.message), "List Bullet")
            elif isinstance(block, Table):
                _paragraph(document, Paragraph(block.title, "heading"))
                _table(document, block, _)
            elif isinstance(block, Bars | Scatter):
                _chart(document, block)
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _xml(name: str, **attributes: str) -> Any:
    """What python-docx has no word for."""
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})


def _rules(kind: str, eighths_of_a_point: int, *sides: str) -> Any:
    rules = _xml(kind)
    rules.extend(_xml(side, val="single", sz=str(eighths_of_a_point)) for side in sides)
    return rules


def _new_document(report: Report) -> Any:
    document: Any = Document()
    about, page, styles = document.core_properties, document.sections[0], document.styles
    about.title, about.author, about.comments = report.title, "xlkappa", ""
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.2)
    styles["Normal"].font.name, styles["Normal"].font.size = "Calibri", Pt(10.5)
    styles["Normal"].paragraph_format.space_after = Pt(6)
    styles["Normal"].element.get_or_add_rPr().append(_xml("lang", val=report.language.code))
    for name in ("Title", "Heading 1", "Heading 2"):
        styles[name].font.color.rgb = RGBColor.from_string(look.INK[1:])
    for name in ("Note", "Table text"):
        styles.add_style(name, 1).base_style = styles["Normal"]
        styles[name].font.size = Pt(9)
    styles["Note"].font.color.rgb = RGBColor.from_string(look.GREY[1:])
    styles["Note"].paragraph_format.space_before = Pt(4)
    in_a_cell = styles["Table text"].paragraph_format
    in_a_cell.space_before, in_a_cell.space_after, in_a_cell.line_spacing = Pt(1.5), Pt(1.5), 1
    return document


def _paragraph(document: Any, paragraph: Paragraph) -> None:
    style = {"heading": "Heading 2", "note": "Note"}.get(paragraph.look)
    if paragraph.text or paragraph.look == "note":  # an empty note parts two tables
        document.add_paragraph(
            _MINUS.sub("\N{MINUS SIGN}", look.unbroken(look.printable(paragraph.text))), style
        )


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    """Each column gets room for its longest word, and the long texts share what is left."""
    character, columns = Pt(5), list(zip(*rows, strict=True))
    least = [
        character * (min(max(len(word) for text in own for word in text.split(" ")), 24) + 2.6)
        for own in columns
    ]
    wanted = [
        max(character * (max(map(len, own[1:])) + 2.6) - width, 0)
        for own, width in zip(columns, least, strict=True)
    ]
    share = min(max(_TEXT_WIDTH - sum(least), 0) / (sum(wanted) or 1), 1)
    return [
        round((width + share * more) * min(_TEXT_WIDTH / sum(least), 1))
        for width, more in zip(least, wanted, strict=True)
    ]


def _table(document: Any, table: Table, _: Language) -> None:
    columns, rows = look.as_texts(table, _)
    if len(columns) > _WIDEST_TABLE:
        _paragraph(document, Paragraph(_("This table is too wide for a page. The workbook has it."), "note"))
        return
    rows, shades = [[str(column.heading) for column in columns], *rows], look.shades(table)
    widths, headed, style = _widths(rows), table.look != "facts", document.styles["Table text"].style_id
    grid = document.add_table(0, len(columns))
    grid.autofit = False
    grid._tbl.tblPr.find(qn("w:tblLayout")).addprevious(_rules("tblBorders", 8, "top", "bottom"))
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Emu(width)
    for at, texts in list(enumerate(rows, -1))[not headed :]:
        row, is_heading = grid.add_row(), at < 0
        for rule in ("cantSplit", "tblHeader") if is_heading else ("cantSplit",):
            row._tr.get_or_add_trPr().append(_xml(rule))
        for j, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style  # by name, each cell would search the styles
            paragraph.add_run(look.printable(text)).bold = is_heading or at in table.marked or None
            paragraph.alignment = (
                WD_ALIGN_PARAGRAPH.LEFT if columns[j].kind == "text" else WD_ALIGN_PARAGRAPH.RIGHT
            )
            paragraph.paragraph_format.keep_with_next = at < min(len(rows) - 2, _ROWS_KEPT_TOGETHER) or None
            if is_heading:
                cell._tc.get_or_add_tcPr().append(_rules("tcBorders", 4, "bottom"))
            elif (at, j) in shades:
                cell._tc.get_or_add_tcPr().append(
                    _xml("shd", val="clear", fill=look.tint(*shades[at, j])[1:])
                )
    for note in look.notes_of(table, _) or [""]:
        _paragraph(document, Paragraph(note, "note"))


def _chart(document: Any, chart: Bars | Scatter) -> None:
    """A workbook's chart is also Word's, and it carries its own numbers."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.insert_chart(0, 0, charts.drawn(chart, workbook, charts.ChartData(sheet)))
    package = document.part.package
    name = package.next_partname("/word/charts/chart%d.xml")
    part = Part(
        name,
        CONTENT_TYPE.DML_CHART,
        _spelt_out(zipfile.ZipFile(content).read("xl/charts/chart1.xml")),
        package,
    )
    link, number = document.part.relate_to(part, RELATIONSHIP_TYPE.CHART), document.part.next_id
    size = f'cx="{charts.WIDTH * _EMU_IN_A_PIXEL}" cy="{min(charts.height_of(chart), 880) * _EMU_IN_A_PIXEL}"'
    drawing = parse_xml(
        f"<w:drawing {nsdecls('w', 'wp', 'a', 'c', 'r')}><wp:inline><wp:extent {size}/>"
        f'<wp:docPr id="{number}" name="chart {number}"/><a:graphic>'
        '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">'
        f'<c:chart r:id="{link}"/></a:graphicData></a:graphic></wp:inline></w:drawing>'
    )
    drawing[0][1].set("descr", look.printable(chart.title))
    document.add_paragraph().add_run()._r.append(drawing)


def _spelt_out(chart: bytes) -> bytes:
    """XlsxWriter leaves out what Excel 2007 took to be off. Word takes it to be on."""

    def off(*names: str) -> str:
        return "".join(f'<c:{name} val="0"/>' for name in names)

    text = chart.decode()
    for place, added in (
        (r"(?=<c:chart>)", off("roundedCorners")),
        (r'(?<=<c:grouping val="clustered"/>)|(?<=<c:scatterStyle val="lineMarker"/>)', off("varyColors")),
        (r"(?=<c:dLbls>)", off("invertIfNegative")),
        (r"(?=<c:showVal )", off("showLegendKey")),
        (r"(?=</c:dLbls>)", off("showCatName", "showSerName", "showPercent", "showBubbleSize")),
        (r"(?<=</c:scaling>)(?!<c:delete)", off("delete")),
        (r"(?<=</c:tx><c:layout/>)|(?=</c:legend>)", off("overlay")),
    ):
        text = re.sub(place, added, text)
    return text.encode()
