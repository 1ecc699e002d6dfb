"""A document as an editable Word file, in Word's own styles so that a house template takes."""

import io
from collections.abc import Iterable, Sequence

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Length, Pt, RGBColor
from docx.text.paragraph import Paragraph

from projections.documents import blocks as b
from projections.documents.office import as_png, fit_for_xml
from projections.documents.word_markdown import add_markdown

_TEXT_WIDTH = Cm(17)
_TALLEST_FIGURE = Cm(13)
_PIXELS_ACROSS = 1300
_ACCENT = RGBColor(0x1C, 0x5D, 0x6E)
_RED = RGBColor(0xB3, 0x26, 0x1E)
_STYLES = {"plain": None, "lead": "Lead", "aside": "Aside", "code": "Code"}


def as_docx(title: str, blocks: Iterable[b.Block], marking: str = "") -> bytes:
    document = _blank(fit_for_xml(title))
    if marking:
        page = document.sections[0]
        for paragraph in (page.header.paragraphs[0], page.footer.add_paragraph()):
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
            paragraph.add_run(fit_for_xml(marking), "Strong").font.color.rgb = _RED
    for block in blocks:
        _add(document, b.reworded(block, fit_for_xml))
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _blank(title: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title[:255], "", ""
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    _number_pages(page.footer.paragraphs[0])

    styles = document.styles
    styles["Normal"].font.name, styles["Normal"].font.size = "Calibri", Pt(10.5)
    styles["Normal"].paragraph_format.space_after = Pt(5)
    for name in ("Title", "Heading 1", "Heading 2", "Heading 3", "Caption"):
        styles[name].font.color.rgb = _ACCENT
    for name, size in (("Lead", 12.5), ("Aside", 9), ("Code", 8), ("Cell", 9)):
        added = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        added.base_style, added.font.size = styles["Normal"], Pt(size)
    for shading in styles["Light List Accent 5"].element.iter(qn("w:shd")):
        shading.attrib.pop(qn("w:themeFill"), None)
        shading.set(qn("w:fill"), str(_ACCENT))
    styles["Aside"].font.color.rgb = RGBColor(0x5B, 0x5F, 0x66)
    styles["Code"].font.name = "Consolas"
    styles["Cell"].paragraph_format.space_after = Pt(2)
    styles["Caption"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    return document


def _number_pages(footer: Paragraph) -> None:
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    number.append(footer.add_run("1").element)
    footer._element.append(number)


def _add(document: Document, block: b.Block) -> None:
    match block:
        case b.Heading(text, level):
            _in_style(document.add_paragraph(text), f"Heading{level - 1}" if level > 1 else "Title")
        case b.Paragraph(text, style, lead_in):
            paragraph = _in_style(document.add_paragraph(), _STYLES[style])
            if lead_in:
                paragraph.add_run(f"{lead_in} ").element.style = "Strong"
            paragraph.add_run(text)
        case b.Markdown(text):
            add_markdown(document, text)
        case b.Bullets(items):
            for item in items:
                _in_style(document.add_paragraph(item), "ListBullet")
        case b.Grid():
            _add_grid(document, block)
        case b.Figure():
            _draw(document.add_paragraph(), block, _TEXT_WIDTH)
            document.add_paragraph(fit_for_xml(block.caption), "Caption")
        case b.Figures(figures):
            _add_in_pairs(document, figures)


def _in_style(paragraph: Paragraph, style_id: str | None) -> Paragraph:
    """Given a style's name, python-docx searches all 160 styles twice for each paragraph."""
    paragraph._p.style = style_id
    return paragraph


def _add_grid(document: Document, grid: b.Grid) -> None:
    table = document.add_table(0, len(grid.headings), "Light List Accent 5")
    table.autofit = False
    columns = zip(grid.headings, *grid.rows, strict=True)
    shares = [min(max(len(str(cell)) for cell in cells), 40) + 10 for cells in columns]
    for column, share in zip(table.columns, shares, strict=True):
        column.width = Length(_TEXT_WIDTH * share // sum(shares))
    for row in (grid.headings, *grid.rows):
        for cell, value in zip(table.add_row().cells, row, strict=True):
            cell.text = str(value)
            _in_style(cell.paragraphs[0], "Cell")
    table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    document.add_paragraph()


def _add_in_pairs(document: Document, figures: Sequence[b.Figure]) -> None:
    table = document.add_table((len(figures) + 1) // 2, 2)
    for index, figure in enumerate(figures):
        cell = table.cell(*divmod(index, 2))
        _draw(cell.paragraphs[0], figure, Length(_TEXT_WIDTH * 47 // 100))
        cell.add_paragraph(fit_for_xml(figure.caption), "Caption")


def _draw(paragraph: Paragraph, figure: b.Figure, width: Length) -> None:
    png = as_png(figure.svg, _PIXELS_ACROSS * width // _TEXT_WIDTH)
    picture = paragraph.add_run().add_picture(png, width=width)
    if picture.height > _TALLEST_FIGURE:
        picture.width = Length(width * _TALLEST_FIGURE // picture.height)
        picture.height = _TALLEST_FIGURE
    picture._inline.docPr.set("descr", fit_for_xml(figure.caption))
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    paragraph.paragraph_format.keep_with_next = True
