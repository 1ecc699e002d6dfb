"""Political Will: how it drains, and the Morale cards that the enemy gets when it runs out."""

from functools import partial

from domain.engine.fields import Choice, Settled
from domain.events import CardMoved
from domain.rulesets.pools.components import (
    DEFENSIVE_TURNS,
    MORALE,
    TROOPS,
    reduce,
    tally,
    track_of,
)
from domain.rulesets.pools.effect_rolls import explain_effect, roll_effect
from domain.rulesets.pools.options import Game
from domain.rulesets.pools.orders import Offer, Order, RuledOut
from domain.rulesets.pools.pool import WILL, Pool
from domain.seats import only
from domain.table import DRAW_PILE

_NO_MORALE_CARD = RuledOut("morale", "You hold no Morale card.")


def lose_will(game: Game, seat: str, points: int, rule: str) -> None:
    will = Pool(game, seat, WILL)
    if game.rules.house.exhaustion.loss_of_will_lowers == "value":
        will.lose(points, rule)
    else:
        will.lose_for_good(points, rule, value_too=True)


async def grow_weary(game: Game, seat: str) -> None:
    """A die for every turn so far without the initiative, this one included."""
    await drain_will(game, seat, tally(game, track_of(seat, DEFENSIVE_TURNS)), "war-weariness")


async def drain_will(game: Game, seat: str, dice: int, rule: str) -> None:
    roll = await roll_effect(game, seat, rule, dice, only(seat))
    explain_effect(game, rule, roll)
    lose_will(game, seat, roll.points, rule)


def give_morale_cards(game: Game, seat: str, count: int) -> None:
    """They are all alike, and the rules set no limit, so more are made if the deck runs out."""
    cards = [card.id for card in game.table.pile(DRAW_PILE, MORALE)][:count]
    made = sum(card.deck == MORALE for card in game.table.cards.values())
    cards += [f"{MORALE}.{made + n}" for n in range(1, count - len(cards) + 1)]
    game.emit(CardMoved(cards=tuple(cards), deck=MORALE, pile=seat, face=MORALE), only(seat))


def desertion_offer(game: Game, seat: str) -> Offer:
    if not game.table.pile(seat, MORALE):
        return _NO_MORALE_CARD
    enemy = game.rules.side(game.rules.enemy_of(seat))
    nations = {nation.id: nation.name for nation in enemy.nations}
    choice = Choice("Play a Morale card: incite desertion", nations, rule="morale")
    return choice.to(lambda nation: partial(_incite_desertion, game, seat, nation))


def unrest_offer(game: Game, seat: str) -> Offer:
    if not game.table.pile(seat, MORALE):
        return _NO_MORALE_CARD
    order: Order = partial(_stir_unrest, game, seat)
    return Settled(order, "Play a Morale card: stir unrest against the enemy's Political Will")


async def _incite_desertion(game: Game, seat: str, nation: str) -> None:
    _hand_in_morale_card(game, seat)
    roll = await roll_effect(game, seat, "desertion", 1)
    troops = track_of(nation, TROOPS)
    explain_effect(game, "desertion", roll, {"troops": troops})
    reduce(game, troops, roll.points, "desertion")


async def _stir_unrest(game: Game, seat: str) -> None:
    _hand_in_morale_card(game, seat)
    roll = await roll_effect(game, seat, "unrest", 1)
    enemy = game.rules.enemy_of(seat)
    explain_effect(game, "unrest", roll, {"enemy": enemy})
    lose_will(game, enemy, roll.points, "unrest")


def _hand_in_morale_card(game: Game, seat: str) -> None:
    game.move_cards([game.table.pile(seat, MORALE)[0].id], DRAW_PILE, only(seat))
