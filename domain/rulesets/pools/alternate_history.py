"""Drawing, keeping and playing Alternate History cards."""

from collections.abc import Sequence
from functools import partial

from domain.engine.fields import Choice, Field, Settled
from domain.engine.forms import EmptyMeans, Many
from domain.rulesets.pools.cards import HistoryCard, history_card, name_of
from domain.rulesets.pools.components import (
    AIR,
    CALL_UPS,
    CARRIED_BID,
    PLAYED,
    REPLACEMENTS,
    SUPPLY,
    reduce,
    track_of,
)
from domain.rulesets.pools.effect_rolls import explain_effect, roll_effect
from domain.rulesets.pools.logistics import lose_troops
from domain.rulesets.pools.options import Game
from domain.rulesets.pools.orders import Offer, Order, RuledOut
from domain.rulesets.pools.pool import HISTORY, WILL, Pool
from domain.rulesets.pools.will import lose_will
from domain.seats import only
from domain.table import DISCARDS, DRAW_PILE, IN_PLAY, Card

_RULE = "alternate-history"

# Drawing


async def draw_free_cards(game: Game, seat: str) -> None:
    for _ in range(game.rules.free_cards):
        await _draw(game, seat)


def extra_draw_cost(costs: Sequence[int], drawn: int) -> int:
    """For a side that has already bought `drawn` cards this turn."""
    series = list(costs)
    while len(series) <= drawn:
        step = max(series[-1] - series[-2], 0) + 1
        series.append(series[-1] + step)
    return series[drawn]


def draw_offer(game: Game, seat: str, drawn: int) -> Offer:
    cost = extra_draw_cost(game.rules.house.cards.extra_draw_costs, drawn)
    if not game.table.pile(DRAW_PILE, game.rules.side(seat).history_deck):
        return RuledOut("extra-draw", "Your deck is empty.")
    if reason := Pool(game, seat, HISTORY).too_dear(cost):
        return RuledOut("extra-draw", reason)
    order: Order = partial(_buy_a_card, game, seat, cost)
    return Settled(order, f"Draw an extra Alternate History card, for {cost}")


async def _buy_a_card(game: Game, seat: str, cost: int) -> None:
    game.explain("extra-draw", "bought", {"cost": cost}, seat=seat, audience=only(seat))
    Pool(game, seat, HISTORY).spend(cost, "extra-draw")
    await _draw(game, seat)


async def _draw(game: Game, seat: str) -> None:
    await game.draw(game.rules.side(seat).history_deck, to=seat, seat=seat, audience=only(seat))


def _hand(game: Game, seat: str) -> list[Card]:
    return game.table.pile(seat, game.rules.side(seat).history_deck)


def _label(game: Game, card: Card) -> str:
    return f"{name_of(game.scenario, card)} (costs {history_card(game.scenario, card).cost})"


# Keeping


async def keep_to_hand_limit(game: Game, seat: str) -> None:
    limit = game.rules.house.cards.hand_limit
    if limit is None:
        return

    def form() -> Field[tuple[str, ...]]:
        hand = {card.id: _label(game, card) for card in _hand(game, seat)}
        if len(hand) <= limit or limit == 0:
            return Settled(tuple(hand)[:limit])
        card = Choice("Card", hand, rule="hand-limit")
        cards = Many("Cards to keep", card, most=limit, distinct=True, rule="hand-limit")
        return EmptyMeans(cards.if_skipped(list(hand)[:limit]), "Discard the whole hand")

    kept = await game.ask(seat, "keep-cards", form, {"limit": limit}, audience=only(seat))
    returned = [card.id for card in _hand(game, seat) if card.id not in kept]
    game.move_cards(returned, DRAW_PILE, only(seat))


# Playing


def play_offer(game: Game, seat: str) -> Offer:
    playable = {c.id: _label(game, c) for c in _hand(game, seat) if not _why_not(game, seat, c.id)}
    choice = Choice(
        "Play an Alternate History card",
        playable,
        rule=_RULE,
        why_not=partial(_why_not, game, seat),
    )
    if not playable:
        return RuledOut(_RULE, "You hold no card that you can play now.")
    return choice.to(lambda card: partial(_play, game, seat, card))


def _why_not(game: Game, seat: str, card_id: str) -> str | None:
    """Of a card outside the side's own deck it says the same, wherever that card is."""
    card, deck = game.table.cards.get(card_id), game.rules.side(seat).history_deck
    if card is None or card.deck != deck:
        return "That is not one of your Alternate History cards."
    terms = history_card(game.scenario, card)
    if any(twin.pile in (IN_PLAY, PLAYED) for twin in _twins(game, seat, terms)):
        return "That card is in both decks, and the enemy paid for it first."
    if card.pile != seat:
        return "That card is not in your hand."
    played = (each.face for pile in (IN_PLAY, PLAYED) for each in game.table.pile(pile, deck))
    if terms.needs and terms.needs not in played:
        return f"You must first play {game.scenario.face_by_id[terms.needs].name}."
    return Pool(game, seat, HISTORY).too_dear(terms.cost)


def _twins(game: Game, seat: str, terms: HistoryCard) -> list[Card]:
    if not terms.shared:
        return []
    deck = game.rules.side(game.rules.enemy_of(seat)).history_deck
    theirs = (card for card in game.table.cards.values() if card.deck == deck)
    return [card for card in theirs if history_card(game.scenario, card).shared == terms.shared]


async def _play(game: Game, seat: str, card_id: str) -> None:
    card = game.table.cards[card_id]
    terms = history_card(game.scenario, card)
    inputs = {"card": card.face, "cost": terms.cost, "effect": terms.effect.as_data()}
    game.explain(_RULE, "shared" if terms.shared else "played", inputs, seat=seat)
    game.move_cards([card_id], IN_PLAY)
    # The twin goes in the same way from the enemy's hand as from its deck, so nobody learns which.
    game.move_cards([twin.id for twin in _twins(game, seat, terms)], DISCARDS)
    Pool(game, seat, HISTORY).spend(terms.cost, _RULE)
    _help_own_side(game, seat, terms)
    await _harm_the_enemy(game, seat, card.face, terms)


def _help_own_side(game: Game, seat: str, terms: HistoryCard) -> None:
    effect = terms.effect
    game.adjust(track_of(seat, SUPPLY), effect.supply, _RULE)
    game.adjust(track_of(seat, AIR), effect.air, _RULE)
    game.adjust(track_of(seat, CARRIED_BID), effect.bid, _RULE)
    Pool(game, seat, WILL).restore(effect.will, _RULE)
    if terms.nation:
        game.adjust(track_of(terms.nation, REPLACEMENTS), effect.replacements, _RULE)
        call_ups = track_of(terms.nation, CALL_UPS)
        if effect.fresh_manpower and call_ups in game.table.tracks:
            game.set_track(call_ups, 0, _RULE)


async def _harm_the_enemy(game: Game, seat: str, face: str, terms: HistoryCard) -> None:
    effect, enemy = terms.effect, game.rules.enemy_of(seat)

    async def strike(target: str, dice: int) -> int:
        """The roll is public, but not how much the enemy had to lose."""
        rule = f"strike-at-{target}"
        roll = await roll_effect(game, seat, rule, dice)
        explain_effect(game, rule, roll, {"card": face, "enemy": enemy})
        return roll.points

    reduce(game, track_of(enemy, AIR), effect.enemy_air, _RULE)
    if effect.enemy_troops_dice:
        lose_troops(game, enemy, await strike("troops", effect.enemy_troops_dice), _RULE)
    if effect.enemy_supply_dice:
        tokens = await strike("supply", effect.enemy_supply_dice)
        reduce(game, track_of(enemy, SUPPLY), tokens, _RULE)
    if effect.enemy_will_dice:
        lose_will(game, enemy, await strike("will", effect.enemy_will_dice), _RULE)
