"""A supreme command that plays plausibly, from its own seat's view."""

from collections.abc import Iterator
from typing import Any

from domain.engine.ruleset import Policy, Situation
from domain.mechanics.effect_dice import WORTH
from domain.rulesets.pools import components as c
from domain.rulesets.pools.cards import capability_card, history_card
from domain.rulesets.pools.options import Options
from domain.rulesets.pools.pool import CAPABILITY, HISTORY, INITIATIVE, LOGISTICS, WILL, maximum_of
from domain.table import Card

Seen = Situation[Options]

_WEIGHTS = {
    HISTORY: (8, 30),
    INITIATIVE: (10, 40),
    LOGISTICS: (9, 25),
    CAPABILITY: (6, 18),
    WILL: (18, 40),
}


def _own(seen: Seen, track: str) -> int:
    return seen.table.track(c.track_of(seen.seat, track))


def _options(schema: dict[str, Any]) -> list[str]:
    return list(schema["enum"])


def _allocate(seen: Seen) -> dict[str, int]:
    weights = {pool: seen.rng.randint(*span) for pool, span in _WEIGHTS.items()}
    if seen.is_exploring:
        weights = {pool: weight * seen.rng.randint(1, 4) for pool, weight in weights.items()}
    weights[seen.by_style(WILL, LOGISTICS, INITIATIVE)] += seen.by_style(10, 0, 10)
    total, scale = seen.rules.points, sum(weights.values())
    points = {pool: weight * total // scale for pool, weight in weights.items()}
    points[WILL] += total - sum(points.values())
    return points


# Orders


def _order(seen: Seen) -> Any:
    return next((order for order in _wishes(seen) if seen.form.accepts(order)), "finish")


def _wishes(seen: Seen) -> Iterator[Any]:
    """Best first. The form says which of them are legal."""
    yield from _cards_to_play(seen)
    yield from _capabilities_to_ready(seen)
    yield from _replacements_to_buy(seen)


def _cards_to_play(seen: Seen) -> Iterator[Any]:
    if seen.table.pile(seen.seat, c.MORALE):
        enemy = seen.rules.side(seen.rules.enemy_of(seen.seat))
        desertion = {"incite-desertion": seen.rng.choice(enemy.nations).id}
        yield seen.rng.choice((desertion, "stir-unrest"))

    for card in _dearest_first(seen):
        if _can_spare(seen, HISTORY, history_card(seen.scenario, card).cost):
            yield {"play-card": card.id}
    points = _own(seen, HISTORY)
    refills_the_pool = points == 1 and _can_spare(seen, HISTORY, 1)
    if refills_the_pool or (points > 10 and seen.rng.random() < 0.3):
        yield "draw-card"


def _capabilities_to_ready(seen: Seen) -> Iterator[Any]:
    table, side = seen.table, seen.rules.side(seen.seat)
    attacking = table.marker(c.INITIATIVE_HOLDER) == seen.seat
    for card in _best_first(seen, seen.seat, attacking):
        for commander in table.pieces_of(seen.seat):
            yield {"issue": {commander.id: card.id}}
    if len(table.pile(seen.seat, side.capability_deck)) < 2:
        for card in _best_first(seen, c.SPENT, attacking):
            if _can_spare(seen, CAPABILITY, capability_card(seen.scenario, card).cost):
                yield {"regenerate": card.id}


def _replacements_to_buy(seen: Seen) -> Iterator[Any]:
    table = seen.table
    for nation in seen.rules.side(seen.seat).nations:
        troops = c.track_of(nation.id, c.TROOPS)
        waiting = table.track(c.track_of(nation.id, c.REPLACEMENTS))
        gaps = seen.scenario.track_by_id[troops].start - table.track(troops) - waiting
        call_ups = table.track(c.track_of(nation.id, c.CALL_UPS))
        cost = nation.replacement_cost + nation.dearer_by * call_ups
        if gaps >= nation.replacement_troops and _can_spare(seen, LOGISTICS, cost):
            yield {"buy-replacements": nation.id}


def _can_spare(seen: Seen, pool: str, cost: int) -> bool:
    """Exhausting a pool refills it at a price, which is worth paying while will is plentiful."""
    return cost < _own(seen, pool) or _own(seen, WILL) >= seen.by_style(30, 18, 10)


def _dearest_first(seen: Seen) -> list[Card]:
    hand = seen.table.pile(seen.seat, seen.rules.side(seen.seat).history_deck)
    seen.rng.shuffle(hand)
    return sorted(hand, key=lambda card: -history_card(seen.scenario, card).cost)


def _best_first(seen: Seen, pile: str, attacking: bool) -> list[Card]:
    cards = seen.table.pile(pile, seen.rules.side(seen.seat).capability_deck)
    dice = {card: capability_card(seen.scenario, card).dice(attacking=attacking) for card in cards}
    return sorted(filter(dice.get, cards), key=lambda card: -dice[card])


def _keep_cards(seen: Seen) -> list[str]:
    budget = _own(seen, maximum_of(HISTORY))
    hand = _dearest_first(seen)
    within_reach = [card.id for card in hand if history_card(seen.scenario, card).cost <= budget]
    return within_reach[: seen.about["limit"]]


def _assign_dice(seen: Seen) -> dict[str, str]:
    """Each die goes where there is most left to lose."""
    dice = seen.form.schema()["properties"]
    left = {pool: _own(seen, pool) for pool in _options(next(iter(dice.values())))}
    assigned = {}
    for number, face in enumerate(seen.about["faces"], 1):
        if (die := f"die-{number}") in dice:
            assigned[die] = max(left, key=left.__getitem__)
            left[assigned[die]] -= WORTH[face]
    return assigned


# Battle and bids


def _commit(seen: Seen, supply: int) -> dict[str, Any]:
    fields = seen.form.schema()["properties"]
    if seen.is_exploring:
        supply = seen.rng.randint(0, fields["supply"]["maximum"])
    answer: dict[str, Any] = {"supply": max(min(supply, fields["supply"]["maximum"]), 0)}
    if "cards" in fields:
        answer["cards"] = _options(fields["cards"]["items"])
    return answer


def _attack(seen: Seen) -> dict[str, Any]:
    return _commit(
        seen, _own(seen, c.SUPPLY) * seen.rng.randint(seen.by_style(50, 70, 100), 100) // 100
    )


def _defend(seen: Seen) -> dict[str, Any]:
    return _commit(seen, _own(seen, c.SUPPLY) // seen.by_style(20, 4, 2))


def _bid(seen: Seen) -> int:
    """The initiative is worth having only with supply to attack with."""
    most = int(seen.form.schema()["maximum"])
    if seen.is_exploring:
        return seen.rng.randint(1, most)
    if _own(seen, c.SUPPLY) < seen.by_style(22, 14, 8):
        return 1
    return seen.rng.randint((most + 1) // 2, most)


def _settle_battle(seen: Seen) -> Any:
    """A bot has no other tables to hear from, so its report is that nothing has changed."""
    return seen.form.plainest()


POLICY: dict[str, Policy[Options]] = {
    "allocate": _allocate,
    "order": _order,
    "keep-cards": _keep_cards,
    "assign-dice": _assign_dice,
    "attack": _attack,
    "defend": _defend,
    "battle": _settle_battle,
    "bid": _bid,
}
