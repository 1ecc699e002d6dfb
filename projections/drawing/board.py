"""A whole board as one picture, for a page that doesn't change."""

from collections.abc import Sequence

from markupsafe import Markup

from domain.scenario import Scenario
from domain.table import Piece
from projections.drawing.counters import draw_counters
from projections.drawing.layout import Layout
from projections.drawing.pictures import draw_marks, draw_overlay, unknown_to
from projections.drawing.svg import FONTS, NAMESPACE, element
from projections.drawing.terrain import draw_terrain
from projections.views.game_view import GameView, piece_view
from projections.views.phrases import words_for


def draw_set_up(scenario: Scenario) -> Markup:
    """As play begins, with whatever pieces this copy of the scenario holds."""
    words = words_for(scenario)
    pieces = (
        Piece(p.id, p.kind, p.owner, p.place, p.name, traits=p.traits, audience=p.audience)
        for p in scenario.pieces
    )
    layout = Layout(scenario.map)
    counters = draw_counters(layout, scenario, [piece_view(piece, words) for piece in pieces])
    return _whole(layout, scenario, counters)


def draw_view(scenario: Scenario, view: GameView, overlay: str | None = None) -> Markup:
    """A view of the truth may have one side's picture laid over it."""
    layout = Layout(scenario.map)
    marks = draw_marks(layout, scenario, (mark for mark in view.marks if mark.seat == view.seat))
    faint = unknown_to(overlay, view) if overlay else ()
    counters = draw_counters(layout, scenario, view.pieces, view.contacts, faint)
    over = draw_overlay(layout, scenario, view, overlay) if overlay else []
    return _whole(layout, scenario, [*marks, *counters, *over])


def _whole(layout: Layout, scenario: Scenario, layers: Sequence[Markup]) -> Markup:
    """Empty if the scenario has neither a map nor boxes."""
    if layout.is_empty:
        return Markup()
    return element(
        "svg",
        draw_terrain(layout),
        layers,
        xmlns=NAMESPACE,
        viewBox=f"0 0 {layout.width} {layout.height:.0f}",
        font_family=FONTS,
        role="img",
        aria_label=f"The map of {scenario.name}",
    )
