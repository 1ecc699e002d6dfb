"""Markdown in a Word document, in Word's own styles."""

from docx.document import Document
from docx.text.paragraph import Paragraph
from markdown_it.tree import SyntaxTreeNode

from projections.documents.office import fit_for_xml
from projections.views.markdown import markdown_tree

_WRAPPERS = {"strong": "bold", "em": "italic", "s": "strike"}


def add_markdown(document: Document, text: str) -> None:
    for node in markdown_tree(text).children:
        _add(document, node, "Normal")


def _add(document: Document, node: SyntaxTreeNode, style: str, lead_in: str = "") -> None:
    match node.type:
        case "paragraph":
            _write(document.add_paragraph(lead_in, style), node)
        case "heading":
            _write(document.add_heading("", int(node.tag[1]) - 1), node)
        case "fence" | "code_block":
            document.add_paragraph(fit_for_xml(node.content.rstrip()), "Code")
        case "table":
            _add_table(document, [row for part in node.children for row in part.children])
        case "bullet_list" | "ordered_list":
            _add_list(document, node, is_inner=style.startswith("List"))
        case _:
            for inner in node.children:
                _add(document, inner, "Quote")


def _add_list(document: Document, node: SyntaxTreeNode, is_inner: bool) -> None:
    """Word would number every list in the report as one, so the numbers are written out."""
    is_numbered = node.type == "ordered_list"
    style = ("List" if is_numbered else "List Bullet") + (" 2" if is_inner else "")
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        for index, inner in enumerate(item.children):
            _add(document, inner, style, f"{number}.\t" if is_numbered and not index else "")


def _add_table(document: Document, rows: list[SyntaxTreeNode]) -> None:
    table = document.add_table(0, len(rows[0].children), "Light List Accent 5")
    for row in rows:
        for cell, content in zip(table.add_row().cells, row.children, strict=True):
            _write(cell.paragraphs[0], content)


def _write(paragraph: Paragraph, node: SyntaxTreeNode, looks: tuple[str, ...] = ()) -> None:
    for inner in node.children:
        if inner.children:
            look = _WRAPPERS.get(inner.type)
            _write(paragraph, inner, (*looks, look) if look else looks)
        else:
            run = paragraph.add_run(fit_for_xml("\n" if "break" in inner.type else inner.content))
            for look in looks:
                setattr(run.font, look, True)
        if inner.type == "link" and inner.markup != "autolink":
            paragraph.add_run(f" ({inner.attrs['href']})")
