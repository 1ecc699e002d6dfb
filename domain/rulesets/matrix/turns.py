"""A plain matrix game: an event and an argument from each actor every turn, then the summing up."""

from typing import Any

from domain.engine.fields import Choice, Field, Number, Settled, Text
from domain.engine.forms import Members, Omissible, OneOf
from domain.engine.play import Play
from domain.engine.ruleset import Action
from domain.engine.waits import Ending, Phase
from domain.mechanics.arguing import combat, hearing, injects
from domain.mechanics.arguing.aims import AIMS
from domain.mechanics.arguing.buying import finish_turn
from domain.mechanics.arguing.coalitions import actors
from domain.mechanics.arguing.options import Consequences
from domain.mechanics.arguing.proposals import argue
from domain.mechanics.arguing.variant import CLOSING, Variant
from domain.rulesets.matrix import writing
from domain.rulesets.matrix.options import Options
from domain.seats import UMPIRE

Game = Play[Options]

LAST_TURN = "last-turn"
_HEARD = "heard-this-turn"
_IN_PLAY = ("event", "floor", "writing", "argument")
_MOST_TURNS_ADDED = 20

_FLOOR = Phase("floor")
_NEXT_TURN = Phase("event", new_turn=True)


async def event(game: Game) -> Phase:
    if game.rules.event_deck and (card := await injects.turn_over(game, game.rules.event_deck)):
        injects.bring_about(game, Consequences.model_validate(card.traits), "event-card")
    game.mark(_HEARD, None)
    if game.rules.order == "fixed":
        return _argument_by(actors(game)[0])
    return _FLOOR if game.rules.order == "free" else Phase("writing")


async def write(game: Game) -> Phase:
    await writing.collect(game, PLAIN)
    return _argument_by(actors(game)[0])


async def floor(game: Game) -> Phase:
    """In a free order of play, the umpire says what comes next."""
    following = await game.ask(UMPIRE, "give-floor", lambda: _floor_form(game))
    await game.interruptions()
    return following


async def argument(game: Game) -> Phase:
    seat = game.table.about["seat"]
    if game.rules.order == "simultaneous":
        await writing.read_out(game, PLAIN, seat)
    else:
        await argue(game, PLAIN, seat)
    await finish_turn(game, PLAIN)
    if game.rules.order == "free":
        game.mark(_HEARD, sorted({*game.table.marker(_HEARD, []), seat}))
        return _FLOOR
    if following := _next_player(game):
        return _argument_by(following)
    return _summing_up(game) if _is_the_last_turn(game) else _NEXT_TURN


async def closing(game: Game) -> Phase:
    await argue(game, PLAIN, game.table.about["seat"], CLOSING, "argue-closing")
    if game.table.about.get("alone"):
        return _FLOOR
    seat = _next_player(game)
    return Phase("closing", about={"seat": seat}) if seat else Phase("verdict")


async def verdict(game: Game) -> Ending:
    form = Members(
        "End the game",
        winner=Omissible(Choice("Who did best, if anybody?", _actor_names(game)), None),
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


def _floor_form(game: Game) -> Field[Phase]:
    def closing_by(seat: str) -> Phase:
        return Phase("closing", about={"seat": seat, "alone": True})

    players = _actor_names(game)
    choices: dict[str, Field[Phase]] = {
        "argument": Choice("Hear an argument from", players).to(_argument_by),
        "next-turn": Settled(_NEXT_TURN, "Start the next turn"),
        "sum-up": Settled(_summing_up(game), "Sum up the game"),
        "closing": Choice("Hear one closing argument, from", players).to(closing_by),
        "verdict": Settled(Phase("verdict"), "Go straight to the verdict"),
    }
    return OneOf("What next?", choices).if_skipped(_as_in_a_fixed_order(game))


def _as_in_a_fixed_order(game: Game) -> str | dict[str, str]:
    if unheard := [seat for seat in actors(game) if seat not in game.table.marker(_HEARD, [])]:
        return {"argument": unheard[0]}
    return "sum-up" if _is_the_last_turn(game) else "next-turn"


def _actor_names(game: Game) -> dict[str, str]:
    return {seat: game.scenario.player_names[seat] for seat in actors(game)}


def _argument_by(seat: str) -> Phase:
    return Phase("argument", about={"seat": seat})


def _is_the_last_turn(game: Game) -> bool:
    return bool(game.table.turn >= game.table.marker(LAST_TURN, game.rules.turns))


def _next_player(game: Game) -> str | None:
    later = actors(game)[actors(game).index(game.table.about["seat"]) + 1 :]
    return later[0] if later else None


def _summing_up(game: Game) -> Phase:
    if game.rules.closing_arguments:
        return Phase("closing", about={"seat": actors(game)[0]})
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
    with combat.joined(game, battle):
        fought = await combat.fight(game, battle, "scrud", (UMPIRE, UMPIRE))
        for unit in fought.defeated:
            _take_hit(game, unit)


def _take_hit(game: Game, unit: str) -> None:
    if unit not in game.table.pieces:
        return
    hits = game.table.pieces[unit].number("hits") + 1
    if hits < game.rules.combat.hits:
        game.change(unit, traits={"hits": hits})
    else:
        game.remove(unit, "destroyed")


def _kinds_for_sale(game: Game, seat: str) -> dict[str, str]:
    return {"action": "Argument"} if game.table.phase in _IN_PLAY and seat in actors(game) else {}


PLAIN = Variant(AIMS, _kinds_for_sale, _take_hit)

ACTIONS: dict[str, Action[Any]] = {
    "scrud": combat.scrud_action(_fighters, _clash),
    "set-last-turn": Action(_last_turn_form, _set_last_turn),
}
