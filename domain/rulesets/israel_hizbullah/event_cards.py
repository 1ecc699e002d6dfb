"""The prewar event cards, and what each does to the turn's arguments."""

from domain.engine.fields import Settled
from domain.mechanics.arguing import hearing, injects, tokens
from domain.mechanics.arguing.variant import Aim, AimForm, Verdict
from domain.rulesets.israel_hizbullah.ground import ground
from domain.rulesets.israel_hizbullah.options import (
    EVENTS,
    HIZBULLAH,
    ISRAEL,
    MILITARY,
    EventCard,
    Game,
)
from domain.rulesets.israel_hizbullah.support import support_track
from domain.table import Argument

SPECIAL_OPERATION = "special_operation"

_USED_UP = "event-used-up"
"""The target is dead, the delivery is stopped, or the opportunity is taken."""


def event_card(game: Game) -> EventCard:
    """This turn's. With none in play, or once it is used up, it is a card that does nothing."""
    in_play = injects.cards_in_play(game, EVENTS)
    if not in_play or game.table.marker(_USED_UP):
        return EventCard()
    return EventCard.model_validate(in_play[0].traits)


def apply_modifier(game: Game, made: Argument) -> None:
    favours = event_card(game).favours
    is_in_israel = ground(game).trait(made.details.get("where"), "country") == ISRAEL
    favoured = {
        "special-operation": made.seat == ISRAEL and SPECIAL_OPERATION in made.details,
        "first-military-action": made.kind == MILITARY,
        "attack-in-israel": made.seat == HIZBULLAH and made.kind == MILITARY and is_in_israel,
    }
    if favours and favoured[favours]:
        name = injects.cards_in_play(game, EVENTS)[0].name
        hearing.add_modifier(game, made.id, "event-card", +1, name)
        if favours == "first-military-action":
            game.mark(_USED_UP, True)


def put_away(game: Game) -> None:
    """At the end of the turn, a delivery that nobody has stopped arrives."""
    if event_card(game).delivery:
        game.explain("weapons-delivery", "delivered")
        tokens.gain_bonuses(game, HIZBULLAH, game.rules.house.capability)
    game.mark(_USED_UP, None)
    injects.discard(game, EVENTS)


def _assassination_form(game: Game, seat: str, kind: str) -> AimForm:
    if event_card(game).hunter != seat:
        return "No High Value Target card offers you a target."
    if kind != MILITARY:
        return "An assassination is a kinetic action."
    return Settled({}, "Assassinate the High Value Target")


async def _assassinate(game: Game, made: Argument, verdict: Verdict) -> None:
    card = event_card(game)
    if card.hunter != made.seat:
        return
    game.mark(_USED_UP, True)
    game.explain("high-value-target", "killed", seat=made.seat, argument=made.id)
    game.adjust(support_track(made.seat), card.support, "high-value-target")
    if card.disrupts:
        value = game.rules.house.disruption
        tokens.gain(game, HIZBULLAH, tokens.STANDING_MODIFIER, "Disruption", value=value, once=True)


def _interdiction_form(game: Game, seat: str, kind: str) -> AimForm:
    if seat == HIZBULLAH or not event_card(game).delivery:
        return "There is no Weapons Delivery for you to disrupt."
    return Settled({}, "Disrupt the Weapons Delivery")


async def _interdict(game: Game, made: Argument, verdict: Verdict) -> None:
    if event_card(game).delivery:
        game.mark(_USED_UP, True)
        game.explain("weapons-delivery", "disrupted", argument=made.id)


AIMS = {
    "assassinate": Aim("high-value-target", _assassination_form, _assassinate),
    "disrupt-delivery": Aim("weapons-delivery", _interdiction_form, _interdict),
}
