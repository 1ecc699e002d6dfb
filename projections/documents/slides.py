"""Slides as an editable PowerPoint file. What is too long for one goes on to the next."""

import io
from collections.abc import Callable, Iterable, Sequence
from math import ceil
from textwrap import wrap
from typing import Any, TypeVar

import pptx
from pptx.dml.color import RGBColor
from pptx.enum.text import PP_ALIGN
from pptx.util import Cm, Length, Pt

from projections.documents import blocks as b
from projections.documents.office import as_png, fit_for_xml

T = TypeVar("T")
Box = tuple[float, float, float, float]
"""Left, top, width and height, in centimetres."""

_WIDTH, _HEIGHT = 33.87, 19.05
_TITLE: Box = (1.5, 1.1, 30.9, 2.0)
_BODY: Box = (1.5, 3.4, 30.9, 14.3)
_BESIDE_A_MAP: Box = (1.5, 3.4, 13.4, 14.3)
_MAP: Box = (15.2, 3.4, 17.2, 14.3)
_LETTER, _LINE = 0.018, 0.044
"""Centimetres across and down, for each point of a font's size."""

_CELL_SIZE = 16
_LONGEST_POINT, _LONGEST_CELL, _LONGEST_TITLE = 400, 260, 100
_CHARTS_ACROSS, _CHARTS_DOWN = 3, 2
_ACCENT, _RED = RGBColor(0x1C, 0x5D, 0x6E), RGBColor(0xB3, 0x26, 0x1E)
_TITLE_PAGE, _TITLE_AND_CONTENT, _TITLE_ONLY = 0, 1, 5


def as_pptx(title: str, subtitle: str, slides: Iterable[b.Slide], marking: str = "") -> bytes:
    deck = _Deck(fit_for_xml(marking))
    deck.begin(fit_for_xml(title), subtitle)
    for heading, body, picture in slides:
        heading = _clipped(fit_for_xml(heading), _LONGEST_TITLE)
        match b.reworded(body, fit_for_xml):
            case b.Bullets(items):
                deck.add_points(heading, items, picture)
            case b.Grid() as grid:
                deck.add_grid(heading, grid)
            case b.Figures(figures):
                deck.add_charts(heading, figures)
    return deck.saved()


class _Deck:
    def __init__(self, marking: str) -> None:
        self._marking = marking
        self._file: Any = pptx.Presentation()
        across = Cm(_WIDTH) / self._file.slide_width
        self._file.slide_width, self._file.slide_height = Cm(_WIDTH), Cm(_HEIGHT)
        for layout in (*self._file.slide_layouts, self._file.slide_master):
            for shape in layout.placeholders:
                left, top, width, height = shape.left, shape.top, shape.width, shape.height
                shape.left, shape.width = int(left * across), int(width * across)
                shape.top, shape.height = top, height

    def begin(self, title: str, subtitle: str) -> None:
        about = self._file.core_properties
        about.title, about.author, about.last_modified_by, about.comments = title[:255], "", "", ""
        slide = self._slide(_TITLE_PAGE)
        _write(slide.shapes.title, [title], 40, _ACCENT)
        _write(slide.placeholders[1], [subtitle], 20)

    def add_points(self, title: str, points: Sequence[str], picture: b.Figure | None) -> None:
        box, size = (_BESIDE_A_MAP, 15) if picture else (_BODY, 20)
        points = [_clipped(point, _LONGEST_POINT) for point in points]
        for page in _pages(points, lambda point: _height(point, box[2] - 1.5, size)) or [[]]:
            slide = self._titled(title, _TITLE_AND_CONTENT if page else _TITLE_ONLY)
            if page:
                _write(_placed(slide.placeholders[1], box), page, size)
            if picture:
                _draw(slide, picture, _MAP if page else _BODY)

    def add_grid(self, title: str, grid: b.Grid) -> None:
        rows = [[_clipped(str(cell), _LONGEST_CELL) for cell in row] for row in grid.rows]
        shares = [
            min(max(map(len, cells)), 40) + 12 for cells in zip(grid.headings, *rows, strict=True)
        ]
        widths = [_BODY[2] * share / sum(shares) for share in shares]

        def height(row: Sequence[str]) -> float:
            cells = zip(row, widths, strict=True)
            return max(_height(cell, width - 0.5, _CELL_SIZE) for cell, width in cells)

        for page in _pages(rows, height, _BODY[3] - 1.2):
            shapes, first_row = self._titled(title, _TITLE_ONLY).shapes, (*_BODY[:3], len(page) + 1)
            table = shapes.add_table(len(page) + 1, len(widths), *map(Cm, first_row)).table
            for column, width in zip(table.columns, widths, strict=True):
                column.width = Cm(width)
            for row, texts in zip(table.rows, (grid.headings, *page), strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    _write(cell, [text], _CELL_SIZE)
            for cell in table.rows[0].cells:
                cell.fill.solid()
                cell.fill.fore_color.rgb = _ACCENT

    def add_charts(self, title: str, charts: Sequence[b.Figure]) -> None:
        width, height = _BODY[2] / _CHARTS_ACROSS, _BODY[3] / _CHARTS_DOWN
        for page in _pages(charts, lambda _: 1, _CHARTS_ACROSS * _CHARTS_DOWN):
            slide = self._titled(title, _TITLE_ONLY)
            for index, chart in enumerate(page):
                down, across = divmod(index, _CHARTS_ACROSS)
                left, top = _BODY[0] + across * width, _BODY[1] + down * height
                _label(slide, fit_for_xml(chart.caption), (left, top, width, 0.9), 13)
                _draw(slide, chart, (left, top + 0.9, width - 0.3, height - 1.1))

    def saved(self) -> bytes:
        file = io.BytesIO()
        self._file.save(file)
        return file.getvalue()

    def _titled(self, title: str, layout: int) -> Any:
        slide = self._slide(layout)
        _write(_placed(slide.shapes.title, _TITLE), [title], 28 if len(title) < 55 else 20, _ACCENT)
        slide.shapes.title.text_frame.paragraphs[0].alignment = PP_ALIGN.LEFT
        return slide

    def _slide(self, layout: int) -> Any:
        slide = self._file.slides.add_slide(self._file.slide_layouts[layout])
        for top in (0.2, _HEIGHT - 1) if self._marking else ():
            _label(slide, self._marking, (0, top, _WIDTH, 0.8), 12, _RED)
        return slide


def _pages(
    items: Sequence[T], height: Callable[[T], float], room: float = _BODY[3]
) -> list[list[T]]:
    pages: list[list[T]] = []
    left = 0.0
    for item in items:
        if height(item) > left:
            pages.append([])
            left = room
        pages[-1].append(item)
        left -= height(item)
    return pages


def _height(text: str, width: float, size: int) -> float:
    letters = ceil(width / (_LETTER * size))
    lines = sum(len(wrap(line, letters)) or 1 for line in text.split("\n"))
    return lines * _LINE * size + 0.3


def _placed(shape: Any, box: Box) -> Any:
    shape.left, shape.top, shape.width, shape.height = map(Cm, box)
    return shape


def _write(
    shape: Any, paragraphs: Sequence[str], size: int, colour: RGBColor | None = None
) -> None:
    frame = shape.text_frame
    for index, text in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
        paragraph.text, paragraph.font.size = text, Pt(size)
        for run in paragraph.runs:
            run.font.size = Pt(size)
            if colour:
                run.font.bold, run.font.color.rgb = True, colour


def _label(slide: Any, text: str, box: Box, size: int, colour: RGBColor | None = None) -> None:
    shape = slide.shapes.add_textbox(*map(Cm, box))
    _write(shape, [text], size, colour)
    shape.text_frame.word_wrap, shape.text_frame.paragraphs[0].alignment = True, PP_ALIGN.CENTER


def _draw(slide: Any, figure: b.Figure, box: Box) -> None:
    left, top, width, height = map(Cm, box)
    png = as_png(figure.svg, round(80 * box[2]))
    picture = slide.shapes.add_picture(png, left, top, width=width)
    if picture.height > height:
        picture.width, picture.height = Length(width * height // picture.height), height
        picture.left += (width - picture.width) // 2
    picture._element.nvPicPr.cNvPr.set("descr", fit_for_xml(figure.caption))


def _clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"
