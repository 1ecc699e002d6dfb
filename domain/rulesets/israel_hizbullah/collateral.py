"""Section 6.4: collateral damage."""

from collections.abc import Iterable, Sequence

from domain.engine.board_fields import PlaceChoice
from domain.engine.effects import Effect
from domain.engine.fields import Chances, Field, Number
from domain.engine.forms import Form, Omissible
from domain.events import Modifier
from domain.mechanics.collateral import destruction
from domain.rulesets.israel_hizbullah.ground import DESTRUCTION, ground
from domain.rulesets.israel_hizbullah.options import Game
from domain.seats import ALL
from domain.table import Piece


def count_the_cost(
    game: Game,
    zone: str,
    ones: int,
    rolls: Iterable[int],
    *,
    argument: int | None = None,
    modifiers: Sequence[Modifier] = (),
    odds: Chances | None = None,
) -> None:
    density = ground(game).density(zone)
    markers = destruction(ones, density)
    game.explain(
        "collateral",
        outcome_of(markers),
        {"zone": zone, "ones": ones, "density": density, "markers": markers},
        argument=argument,
        modifiers=modifiers,
        rolls=rolls,
        odds=odds,
    )
    lay_waste(game, zone, markers)


def outcome_of(markers: int) -> str:
    return {0: "no-destruction", 1: "1-marker"}.get(markers, f"{markers}-markers")


def lay_waste(game: Game, zone: str, markers: int) -> None:
    """Ruins are there for all to see, whoever made them."""
    with game.in_private(ALL):
        for _ in range(markers):
            game.place(Piece(game.unused_id(DESTRUCTION), DESTRUCTION, None, zone, "Destruction"))


def destruction_effect(game: Game) -> Field[Effect]:
    def build(zone: str, markers: int) -> Effect:
        return Effect(DESTRUCTION, lambda: lay_waste(game, zone, markers))

    return Form(
        build,
        "Add destruction",
        zone=PlaceChoice("Zone", game.board, ground(game).zones()),
        markers=Omissible(Number("Markers", 1, 5), 1),
    )
