"""Section 5: the prewar game, and the ways that it ends."""

from typing import Any

from domain.engine.fields import Field, Settled
from domain.engine.forms import OneOf
from domain.engine.waits import Phase
from domain.mechanics.arguing import injects
from domain.mechanics.arguing.buying import finish_turn
from domain.mechanics.arguing.proposals import (
    Proposal,
    argue,
    ask_for_argument,
    proposal_form,
    put_forward,
)
from domain.rulesets.israel_hizbullah import event_cards
from domain.rulesets.israel_hizbullah.arguments import VARIANT
from domain.rulesets.israel_hizbullah.event_cards import event_card
from domain.rulesets.israel_hizbullah.options import (
    ENEMY,
    EVENTS,
    FOG,
    HIZBULLAH,
    ISRAEL,
    LEBANON,
    MILITARY,
    NON_MILITARY,
    WAR_TURN,
    Game,
)
from domain.rulesets.israel_hizbullah.reinforcements import (
    Mobilisation,
    mobilisation_form,
    mobilise,
)
from domain.rulesets.israel_hizbullah.support import AT_WAR, LAST_ATTACK, pay

START_WAR = "start-war"
BORDER_CLASHED = "border-clashed"
_LEBANON_HAS_ACTED = "lebanon-has-acted"
_SEQUENCE = (ISRAEL, HIZBULLAH, LEBANON, FOG)


async def event(game: Game) -> Phase:
    await injects.turn_over(game, EVENTS)
    if event_card(game).border_clash:
        if game.table.marker(BORDER_CLASHED):
            game.explain(START_WAR, "border-clash")
            return await _go_to_war(game, game.rules.house.first_if_the_card_starts_the_war)
        game.mark(BORDER_CLASHED, game.table.turn)
    return Phase("prewar-action", about={"prewar": game.table.turn, "seat": ISRAEL})


async def action(game: Game) -> Phase:
    seat = game.table.about["seat"]
    if seat == FOG:
        await argue(game, VARIANT, FOG, NON_MILITARY, "argue-friction")
    elif seat == LEBANON:
        await _lebanon_acts(game)
    elif await _belligerent_starts_war(game, seat):
        return await _go_to_war(game, seat)

    await finish_turn(game, VARIANT)
    _apply_political_pressure(game, seat)
    later = [each for each in _SEQUENCE[_SEQUENCE.index(seat) + 1 :] if each in game.players]
    if later:
        return Phase("prewar-action", about={"prewar": game.table.turn, "seat": later[0]})
    event_cards.put_away(game)
    return Phase("event", new_turn=True, about={"prewar": game.table.turn + 1})


def price_of_war(game: Game, seat: str) -> tuple[int, str]:
    """In political support, and why."""
    if event_card(game).border_clash:
        return 0, "after-clash"
    # Israel goes first, so Hizbullah's previous go was in the turn before.
    enemys_last_go = game.table.turn - (seat == ISRAEL)
    if game.table.marker(LAST_ATTACK, {}).get(ENEMY[seat], -1) >= enemys_last_go:
        return 1, "in-reply"
    return 2, "unprovoked"


async def _belligerent_starts_war(game: Game, seat: str) -> bool:
    match await game.ask(seat, "prewar-action", lambda: _action_form(game, seat)):
        case Proposal() as proposal:
            await put_forward(game, VARIANT, proposal)
        case Mobilisation() as order:
            mobilise(game, seat, order)
        case None:
            game.explain("pass", "passed", seat=seat)
        case _:
            price, why = price_of_war(game, seat)
            game.explain(START_WAR, why, seat=seat)
            pay(game, seat, price, START_WAR)
            return True
    return False


def _action_form(game: Game, seat: str) -> Field[Any]:
    kinds: dict[str, Field[Any]] = {
        NON_MILITARY: proposal_form(game, VARIANT, seat, NON_MILITARY, "Non-military action"),
        MILITARY: proposal_form(game, VARIANT, seat, MILITARY, "Limited kinetic action"),
    }
    if mobilisation := mobilisation_form(game, seat):
        kinds["mobilise"] = mobilisation
    price, _ = price_of_war(game, seat)
    kinds[START_WAR] = Settled(START_WAR, f"Start the war, for {price} support")
    kinds["pass"] = Settled(None, "Pass")
    no_more = ("mobilisation", "You have mobilised all that you may, or can pay for, until war.")
    return OneOf("Your action", kinds, {"mobilise": no_more}).if_skipped("pass")


async def _lebanon_acts(game: Game) -> None:
    """One action in the whole prewar game, and another in the turn of a Border Clash."""
    if event_card(game).border_clash:
        await argue(game, VARIANT, LEBANON, NON_MILITARY, "argue-after-clash")
    if game.table.marker(_LEBANON_HAS_ACTED):
        return
    if proposal := await ask_for_argument(game, VARIANT, LEBANON, NON_MILITARY, "argue-once"):
        game.mark(_LEBANON_HAS_ACTED, True)
        await put_forward(game, VARIANT, proposal)


def _apply_political_pressure(game: Game, seat: str) -> None:
    is_pressed = event_card(game).pressure and seat in game.rules.house.pressures_bind
    if is_pressed and game.table.marker(LAST_ATTACK, {}).get(seat) != game.table.turn:
        game.explain("political-pressures", "ignored", seat=seat)
        pay(game, seat, 1, "political-pressures")


async def _go_to_war(game: Game, first: str) -> Phase:
    await finish_turn(game, VARIANT)
    event_cards.put_away(game)
    game.mark(BORDER_CLASHED, None)
    game.set_track(WAR_TURN, 1)
    game.mark(AT_WAR, True)
    return Phase("reinforcements", new_turn=True, about={"war": 1, "seat": first})
