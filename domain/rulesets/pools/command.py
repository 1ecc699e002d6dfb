"""The first phase of a turn: both supreme commands do their secret business, side by side.

Each side's prompts are hidden, and neither ever waits for the other's. So a side can't tell how
many orders the enemy gave, or whether it had dice to assign.
"""

from collections.abc import Callable
from functools import partial

from domain.engine.fields import Field, Settled
from domain.engine.forms import Menu
from domain.engine.waits import Phase
from domain.rulesets.pools import alternate_history, capabilities, exhaustion, logistics, will
from domain.rulesets.pools.components import DEFENSIVE_TURNS, INITIATIVE_HOLDER, track_of
from domain.rulesets.pools.options import Game
from domain.rulesets.pools.orders import Offer, Order, RuledOut
from domain.seats import only

_DRAW = "draw-card"


async def command(game: Game) -> Phase:
    defender = game.rules.enemy_of(game.table.marker(INITIATIVE_HOLDER))
    game.adjust(track_of(defender, DEFENSIVE_TURNS), 1, "war-weariness")
    for seat in game.rules.seats:
        logistics.replace_aircraft(game, seat)
        exhaustion.begin_cascade(game, seat)
    await game.together(_hold_council(game, seat, seat == defender) for seat in game.rules.seats)
    return Phase("battle")


async def _hold_council(game: Game, seat: str, is_defending: bool) -> None:
    if is_defending:
        await will.grow_weary(game, seat)
    await exhaustion.cascade(game, seat)

    logistics.receive_supply(game, seat, attacking=not is_defending)
    if is_defending:
        logistics.gather_replacements(game, seat)
    capabilities.collect_strays(game, seat)
    await alternate_history.draw_free_cards(game, seat)

    await _give_orders(game, seat)
    await alternate_history.keep_to_hand_limit(game, seat)


async def _give_orders(game: Game, seat: str) -> None:
    drawn = 0
    while True:
        menu = partial(_menu, game, seat, drawn)
        chosen = await game.ask(seat, "order", menu, audience=only(seat))
        if chosen is None:
            return
        kind, order = chosen
        drawn += kind == _DRAW
        await order()
        if exhaustion.is_due(game, seat):
            exhaustion.begin_cascade(game, seat)
            await exhaustion.cascade(game, seat)


def _menu(game: Game, seat: str, drawn: int) -> Field[tuple[str, Order] | None]:
    offers: dict[str, Callable[[], Offer]] = {
        "play-card": lambda: alternate_history.play_offer(game, seat),
        _DRAW: lambda: alternate_history.draw_offer(game, seat, drawn),
        "issue": lambda: capabilities.issue_offer(game, seat),
        "regenerate": lambda: capabilities.regenerate_offer(game, seat),
        "buy-replacements": lambda: logistics.replacements_offer(game, seat),
        "incite-desertion": lambda: will.desertion_offer(game, seat),
        "stir-unrest": lambda: will.unrest_offer(game, seat),
    }
    named = {kind: partial(_named, kind, offer) for kind, offer in offers.items()}
    finish = Settled(None, "Finish giving orders")
    return Menu("Your next order", {"finish": lambda: finish, **named})


def _named(kind: str, make: Callable[[], Offer]) -> Field[tuple[str, Order]] | RuledOut:
    if isinstance(offer := make(), RuledOut):
        return offer
    if isinstance(offer, Settled):
        return Settled((kind, offer.answer), offer.label)
    return offer.to(lambda order: (kind, order))
