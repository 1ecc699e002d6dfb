"""Supply, replacements and losses."""

from functools import partial
from math import isqrt

from domain.events import Modifier
from domain.rulesets.pools.cards import history_card
from domain.rulesets.pools.components import (
    AIR,
    CALL_UPS,
    PLAYED,
    REPLACEMENTS,
    SUPPLY,
    SUPPLY_BONUS,
    TROOPS,
    reduce,
    tally,
    track_of,
)
from domain.rulesets.pools.options import Game, Nation
from domain.rulesets.pools.orders import Offer, Purchase, priced_offer
from domain.rulesets.pools.pool import LOGISTICS, Pool
from domain.seats import only
from domain.table import IN_PLAY

# Supply


def lay_in_stockpile(game: Game, seat: str) -> None:
    _reckon_bonus(game, seat)
    _receive(game, seat, "opening", 100 * game.rules.house.supply.opening_stockpile)


def receive_supply(game: Game, seat: str, *, attacking: bool) -> None:
    """The attacker lives on its stockpile, while the defender's grows."""
    house = game.rules.house.supply
    if house.bonus_follows == "maximum":
        _reckon_bonus(game, seat)
    _receive(game, seat, "stockpiled", house.attacker_receives if attacking else 100)


def _reckon_bonus(game: Game, seat: str) -> None:
    house = game.rules.house.supply
    points = Pool(game, seat, LOGISTICS).maximum
    root = isqrt(points)
    if house.root_rounds == "up" and root * root < points:
        root += 1
    shares = len(game.rules.side(seat).nations) if house.bonus_for_each == "nation" else 1
    game.set_track(track_of(seat, SUPPLY_BONUS), root * shares, "supply")


def _receive(game: Game, seat: str, outcome: str, percent: int) -> None:
    sources = _sources_of_supply(game, seat)
    if tokens := sum(source.value for source in sources) * percent // 100:
        inputs = {"tokens": tokens}
        game.explain("supply", outcome, inputs, seat=seat, modifiers=sources, audience=only(seat))
        game.adjust(track_of(seat, SUPPLY), tokens, "supply")


def _sources_of_supply(game: Game, seat: str) -> list[Modifier]:
    side = game.rules.side(seat)
    sources = [
        Modifier(source="baseline", value=nation.supply, about={"nation": nation.name})
        for nation in side.nations
    ]
    sources.append(Modifier(source="logistics", value=tally(game, track_of(seat, SUPPLY_BONUS))))
    for pile in (PLAYED, IN_PLAY):
        for card in game.table.pile(pile, side.history_deck):
            tokens = history_card(game.scenario, card).effect.supply_each_turn
            sources.append(Modifier(source="card", value=tokens, about={"card": card.face}))
    return [source for source in sources if source.value]


# Replacements


def replace_aircraft(game: Game, seat: str) -> None:
    schedule = game.rules.side(seat).air_replacements
    if game.table.turn <= len(schedule):
        game.adjust(track_of(seat, AIR), schedule[game.table.turn - 1], "air-replacements")


def gather_replacements(game: Game, seat: str) -> None:
    for nation in game.rules.side(seat).nations:
        game.adjust(track_of(nation.id, REPLACEMENTS), nation.gathers, "gathered-replacements")


def replacements_offer(game: Game, seat: str) -> Offer:
    purchases = {
        nation.id: Purchase(
            f"{nation.name}: {nation.replacement_troops} troops",
            _replacement_cost(game, nation),
            partial(_buy_replacements, game, seat, nation),
        )
        for nation in game.rules.side(seat).nations
    }
    label = "Buy replacements with Logistics points"
    return priced_offer(label, purchases, Pool(game, seat, LOGISTICS), "replacements")


def _replacement_cost(game: Game, nation: Nation) -> int:
    return nation.replacement_cost + nation.dearer_by * tally(game, track_of(nation.id, CALL_UPS))


async def _buy_replacements(game: Game, seat: str, nation: Nation) -> None:
    cost, waiting = _replacement_cost(game, nation), track_of(nation.id, REPLACEMENTS)
    inputs = {"track": waiting, "troops": nation.replacement_troops, "cost": cost}
    game.explain("replacements", "bought", inputs, seat=seat, audience=only(seat))
    Pool(game, seat, LOGISTICS).spend(cost, "replacements")
    game.adjust(waiting, nation.replacement_troops, "replacements")
    if nation.dearer_by:
        game.adjust(track_of(nation.id, CALL_UPS), 1, "replacements")


def reinforce(game: Game, seat: str) -> None:
    """Replacements fill the gaps in the line. The rest wait, unseen by the enemy."""
    for nation in game.rules.side(seat).nations:
        troops, waiting = track_of(nation.id, TROOPS), track_of(nation.id, REPLACEMENTS)
        before = game.table.track(troops)
        game.adjust(troops, tally(game, waiting), "reinforcement")
        reduce(game, waiting, game.table.track(troops) - before, "reinforcement")


# Losses


def troops_of(game: Game, seat: str) -> dict[str, int]:
    nations = game.rules.side(seat).nations
    return {nation.id: tally(game, track_of(nation.id, TROOPS)) for nation in nations}


def lose_troops(game: Game, seat: str, losses: int, rule: str) -> None:
    """Nations share losses in proportion to their strength, and the largest takes the odd ones."""
    troops = troops_of(game, seat)
    total = sum(troops.values())
    if not total:
        return
    shares = {nation: losses * strength // total for nation, strength in troops.items()}
    shares[max(troops, key=troops.__getitem__)] += losses - sum(shares.values())
    for nation, share in shares.items():
        reduce(game, track_of(nation, TROOPS), share, rule)
