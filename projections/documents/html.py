"""A document as HTML: a part of a page, or one file that needs nothing else."""

from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files

from markupsafe import Markup

from projections.documents import blocks as b
from projections.drawing.svg import element
from projections.views.markdown import markdown_html

Linker = Callable[[b.Moment], str]

STYLES = (files(__package__) / "document.css").read_text(encoding="utf-8")

_NOTHING_FROM_OUTSIDE = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_PAGE = Markup("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>{styles}</style>
</head>
<body class="on-its-own">{body}</body>
</html>
""")
# Every browser prints a table's head and foot on each page.
_MARKED = Markup("""<table class="marked" role="presentation">
<thead><tr><td>{marking}</td></tr></thead>
<tbody><tr><td>{body}</td></tr></tbody>
<tfoot><tr><td>{marking}</td></tr></tfoot>
</table>""")


def as_html(document: Iterable[b.Block], link: Linker | None = None) -> Markup:
    return Markup("\n").join(_block(block, link) for block in document)


def as_html_file(title: str, document: Sequence[b.Block], marking: str = "") -> bytes:
    body = element("main", as_html(document), class_="document")
    if marking:
        body = _MARKED.format(marking=marking, body=body)
    page = _PAGE.format(policy=_NOTHING_FROM_OUTSIDE, title=title, styles=Markup(STYLES), body=body)
    return page.encode()


def _block(block: b.Block, link: Linker | None) -> Markup:
    match block:
        case b.Heading(text, level):
            return element(f"h{level}", text, dir="auto")
        case b.Paragraph(text, style, lead_in):
            bold = element("b", lead_in) + " " if lead_in else ""
            return element("p", bold, text, class_=style, dir="auto")
        case b.Markdown(text):
            return element("div", markdown_html(text), class_="markdown", dir="auto")
        case b.Bullets(items):
            return element("ul", (element("li", item, dir="auto") for item in items))
        case b.Grid(headings, rows):
            head = element("tr", (element("th" if each else "td", each) for each in headings))
            body = (element("tr", (_cell(cell, link) for cell in row)) for row in rows)
            table = element("table", element("thead", head), element("tbody", body))
            return element("div", table, class_="grid", tabindex=0)
        case b.Figure(svg, caption):
            return element("figure", svg, element("figcaption", caption))
        case b.Figures(figures):
            return element("div", (_block(each, link) for each in figures), class_="figures")


def _cell(cell: str | int | b.Moment, link: Linker | None) -> Markup:
    if isinstance(cell, b.Moment) and link:
        return element("td", element("a", str(cell), href=link(cell)))
    is_short = len(str(cell)) <= b.SHORT_CELL
    return element("td", str(cell), dir="auto", class_="short" if is_short else None)
