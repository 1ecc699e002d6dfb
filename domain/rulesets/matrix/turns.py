"""A plain matrix game: an event and an argument from each actor every turn, then the summing up."""

from typing import Any

from domain.engine.fields import Field, Number, Text
from domain.engine.forms import Members, Omissible
from domain.engine.play import Play
from domain.engine.ruleset import Action
from domain.engine.waits import Ending, Phase
from domain.rulesets.matrix import combat, hearing, injects, tokens
from domain.rulesets.matrix.aims import AIMS
from domain.rulesets.matrix.arguing import argue
from domain.rulesets.matrix.buying import finish_turn
from domain.rulesets.matrix.members import player_choice
from domain.rulesets.matrix.options import Consequences, Options
from domain.rulesets.matrix.variant import CLOSING, Variant
from domain.seats import UMPIRE

Game = Play[Options]

LAST_TURN = "last-turn"
_IN_PLAY = ("event", "argument")
_MOST_TURNS_ADDED = 20


async def event(game: Game) -> Phase:
    if game.rules.event_deck and (card := await injects.turn_over(game, game.rules.event_deck)):
        injects.bring_about(game, Consequences.model_validate(card.traits), "event-card")
    return Phase("argument", about={"seat": game.players[0]})


async def argument(game: Game) -> Phase:
    await argue(game, PLAIN, game.table.about["seat"])
    await finish_turn(game, PLAIN)
    if seat := _next_player(game):
        return Phase("argument", about={"seat": seat})
    if game.table.turn < game.table.marker(LAST_TURN, game.rules.turns):
        return Phase("event", new_turn=True)
    return _summing_up(game)


async def closing(game: Game) -> Phase:
    await argue(game, PLAIN, game.table.about["seat"], CLOSING, "argue-closing")
    seat = _next_player(game)
    return Phase("closing", about={"seat": seat}) if seat else Phase("verdict")


async def verdict(game: Game) -> Ending:
    form = Members(
        "End the game",
        winner=Omissible(player_choice(game, "Who did best, if anybody?"), None),
        reason=Text("Why?", "They came nearest to their objectives"),
    )
    given = await game.ask(UMPIRE, "verdict", form)
    return Ending(given["winner"], "verdict", given["reason"])


def watch(game: Game) -> None:
    if game.table.phase not in _IN_PLAY:
        return
    injects.fire_triggers(game)
    if injects.is_ended_by_a_trigger(game) and not hearing.results_are_pending(game.table):
        hearing.abandon_hearings(game)
        game.cut_to(_summing_up(game))


def _next_player(game: Game) -> str | None:
    later = game.players[game.players.index(game.table.about["seat"]) + 1 :]
    return later[0] if later else None


def _summing_up(game: Game) -> Phase:
    if game.rules.closing_arguments:
        return Phase("closing", about={"seat": game.players[0]})
    return Phase("verdict")


def _last_turn_form(game: Game, seat: str) -> Field[int] | None:
    if seat != UMPIRE or game.table.phase not in _IN_PLAY:
        return None
    return Number("The last turn", game.table.turn, game.table.turn + _MOST_TURNS_ADDED)


async def _set_last_turn(game: Game, seat: str, turn: int) -> None:
    game.mark(LAST_TURN, turn)


def _fighters(game: Game) -> list[combat.Fighter]:
    modifiers = game.rules.combat.modifiers
    units = (piece for piece in game.table.pieces.values() if piece.kind in modifiers)
    return [combat.fighter(unit, modifiers[unit.kind]) for unit in units]


async def _clash(game: Game, battle: combat.Battle) -> None:
    fought = await combat.fight(game, battle, "scrud", (UMPIRE, UMPIRE))
    for unit in fought.defeated:
        _take_hit(game, unit)


def _take_hit(game: Game, unit: str) -> None:
    if unit not in game.table.pieces:
        return
    hits = tokens.count(game.table.pieces[unit], "hits") + 1
    if hits < game.rules.combat.hits:
        game.change(unit, traits={"hits": hits})
    else:
        game.remove(unit, "destroyed")


def _kinds_for_sale(game: Game, seat: str) -> dict[str, str]:
    return {"action": "Argument"} if game.table.phase in _IN_PLAY else {}


PLAIN = Variant(AIMS, _kinds_for_sale, _take_hit)

ACTIONS: dict[str, Action[Any]] = {
    "scrud": combat.scrud_action(_fighters, _clash),
    "set-last-turn": Action(_last_turn_form, _set_last_turn),
}
