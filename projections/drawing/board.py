"""A whole board as one picture, for a page that doesn't change."""

from collections.abc import Sequence

from markupsafe import Markup

from domain.scenario import Scenario
from domain.table import Piece, Table
from domain.wording import Wording
from projections.drawing.counters import draw_counters
from projections.drawing.layout import Layout
from projections.drawing.svg import FONTS, NAMESPACE, element
from projections.drawing.terrain import draw_terrain
from projections.views.game_view import PieceView, piece_view
from projections.views.phrases import Phrasebook


def draw_set_up(scenario: Scenario) -> Markup:
    """As play begins, with whatever pieces this copy of the scenario holds."""
    words = Phrasebook(Wording(), scenario, Table())
    pieces = (
        Piece(p.id, p.kind, p.owner, p.place, p.name, traits=p.traits, audience=p.audience)
        for p in scenario.pieces
    )
    return draw_board(scenario, [piece_view(piece, words) for piece in pieces])


def draw_board(scenario: Scenario, pieces: Sequence[PieceView]) -> Markup:
    """Empty if the scenario has neither a map nor boxes."""
    layout = Layout(scenario.map)
    if layout.is_empty:
        return Markup()
    return element(
        "svg",
        draw_terrain(layout),
        draw_counters(layout, scenario, pieces),
        xmlns=NAMESPACE,
        viewBox=f"0 0 {layout.width} {layout.height:.0f}",
        font_family=FONTS,
        role="img",
        aria_label=f"The map of {scenario.name}",
    )
