"""Military Capability cards: down the chain of command, into battle, and back up again.

Their use is announced, but they are always moved in secret. A spent card that the enemy could see
would vanish from its view when it was regenerated.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

from domain.engine.fields import Choice, Field, Wrapper
from domain.engine.forms import Members, Omissible
from domain.errors import Illegal
from domain.rulesets.pools.cards import capability_card, name_of
from domain.rulesets.pools.components import COMMANDER, SPENT
from domain.rulesets.pools.options import Game
from domain.rulesets.pools.orders import Offer, Order, Purchase, RuledOut, priced_offer
from domain.rulesets.pools.pool import CAPABILITY, Pool
from domain.seats import only
from domain.table import DISCARDS, Card, Piece

_CHAIN = "chain-of-command"


def _commanders(game: Game, seat: str) -> list[Piece]:
    return [piece for piece in game.table.pieces_of(seat) if piece.kind == COMMANDER]


def _cards_in(game: Game, seat: str, pile: str) -> list[Card]:
    return game.table.pile(pile, game.rules.side(seat).capability_deck)


def at_the_front(game: Game, seat: str) -> list[Card]:
    return [card for each in _commanders(game, seat) for card in _cards_in(game, seat, each.id)]


def collect_strays(game: Game, seat: str) -> None:
    """Supreme command takes its whole deck at first, and later the cards of lost commanders."""
    deck = game.rules.side(seat).capability_deck
    homes = {seat, SPENT, DISCARDS, *(commander.id for commander in _commanders(game, seat))}
    strays = [c.id for c in game.table.cards.values() if c.deck == deck and c.pile not in homes]
    game.move_cards(strays, seat, only(seat))


def issue_offer(game: Game, seat: str) -> Offer:
    choices: dict[str, Field[str | None]] = {}
    passed_over = {}
    for commander in _commanders(game, seat):
        held = len(_cards_in(game, seat, commander.id))
        cards = {
            card.id: _with_its_dice(game, card)
            for card in _cards_in(game, seat, seat)
            if capability_card(game.scenario, card).nation == commander.trait("nation")
        }
        if held >= game.rules.house.cards.capabilities_per_commander:
            passed_over[commander.id] = f"{commander.label} has no room for another card."
        elif not cards:
            passed_over[commander.id] = f"You hold no card that {commander.label} can use."
        else:
            choices[commander.id] = Omissible(Choice(commander.label, cards, rule=_CHAIN), None)
    if not choices:
        return RuledOut(_CHAIN, "No commander has room for a capability card that you hold.")

    def order(answer: dict[str, str | None]) -> Order:
        issued = {commander: card for commander, card in answer.items() if card}
        if len(set(issued.values())) < len(issued):
            raise Illegal(_CHAIN, "A card can go to only one commander.")
        return partial(_issue, game, seat, issued)

    form = Members("Issue capability cards to your commanders", **choices)
    return _ExceptTo(form.to(order), passed_over)


@dataclass
class _ExceptTo(Wrapper[Order]):
    """Naming a commander who is not on the form breaks a rule. It is no slip of the pen."""

    reasons: dict[str, str]

    def read(self, value: Any) -> Order:
        for commander, reason in self.reasons.items():
            if isinstance(value, dict) and commander in value:
                raise Illegal(_CHAIN, reason)
        return super().read(value)


def _with_its_dice(game: Game, card: Card) -> str:
    terms = capability_card(game.scenario, card)
    return f"{name_of(game.scenario, card)} (attack +{terms.attack}, defence +{terms.defence})"


async def _issue(game: Game, seat: str, issued: dict[str, str]) -> None:
    for commander, card in issued.items():
        inputs = {"card": card, "commander": commander}
        game.explain(_CHAIN, "issued", inputs, seat=seat, audience=only(seat))
        game.move_cards([card], commander, only(seat))


def use(game: Game, seat: str, card: Card) -> None:
    game.explain("capability", "used", {"card": card.face, "commander": card.pile}, seat=seat)
    game.move_cards([card.id], SPENT, only(seat))


def regenerate_offer(game: Game, seat: str) -> Offer:
    pool, purchases = Pool(game, seat, CAPABILITY), {}
    for card in _cards_in(game, seat, SPENT):
        cost = capability_card(game.scenario, card).cost
        order = partial(_regenerate, game, pool, card.id, cost)
        purchases[card.id] = Purchase(_with_its_dice(game, card), cost, order)
    if not purchases:
        return RuledOut("regeneration", "None of your capability cards is spent.")
    return priced_offer("Regenerate a spent capability card", purchases, pool, "regeneration")


async def _regenerate(game: Game, pool: Pool, card: str, cost: int) -> None:
    seat, inputs = pool.seat, {"card": card, "cost": cost}
    game.explain("regeneration", "regenerated", inputs, seat=seat, audience=only(seat))
    pool.spend(cost, "regeneration")
    game.move_cards([card], seat, only(seat))
