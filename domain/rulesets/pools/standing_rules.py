"""What holds at any moment, whoever changed the table: the enemy, the dice or the umpire."""

from domain.engine.fields import Choice
from domain.engine.ruleset import Vocabulary
from domain.rulesets.pools import exhaustion, front
from domain.rulesets.pools.components import AGGRESSOR, COMMANDER, INITIATIVE_HOLDER
from domain.rulesets.pools.options import Game


def watch(game: Game) -> None:
    front.place_marker(game)
    if game.table.phase == "allocation":
        return
    if winner := front.has_crossed_the_map(game):
        game.cut_to(front.victory_by_crossing(game, winner))
    for seat in game.rules.seats:
        if exhaustion.is_due(game, seat):
            exhaustion.begin_cascade(game, seat)
            game.meanwhile(exhaustion.cascade(game, seat))


def vocabulary(game: Game) -> Vocabulary:
    seats = {seat: game.scenario.players[seat].name for seat in game.rules.seats}
    nations = {nation.id: nation.name for nation in game.rules.nations.values()}
    return Vocabulary(
        kinds=(COMMANDER, "marker"),
        traits={"nation": Choice("Nation", nations)},
        markers={
            INITIATIVE_HOLDER: Choice("Who has the initiative", seats),
            AGGRESSOR: Choice("Who must cross the map", seats),
        },
    )
