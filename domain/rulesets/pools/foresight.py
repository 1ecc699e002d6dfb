"""What the search bot needs to know of the pools."""

from math import tanh

from domain.engine.ruleset import Foresight, Situation
from domain.rulesets.pools import components as c
from domain.rulesets.pools.options import Options
from domain.rulesets.pools.pool import POOL_NAMES, maximum_of
from domain.seats import only
from domain.table import Table, Track


def _guess(seen: Table, asked: Situation[Options]) -> Table:
    """The enemy has shared its points about evenly, and has spent some of them."""
    enemy, rng = asked.rules.enemy_of(asked.seat), asked.rng
    if seen.phase == "allocation":
        return seen
    guessed = {c.SUPPLY: rng.randint(5, 30)}
    for pool in POOL_NAMES:
        most = max(asked.rules.points // len(POOL_NAMES) + rng.randint(-6, 6), 1)
        guessed |= {maximum_of(pool): most, pool: rng.randint((most + 1) // 2, most)}
    tracks = {c.track_of(enemy, name): Track(value, only(enemy)) for name, value in guessed.items()}
    return seen._replace(tracks={**tracks, **seen.tracks})


def _standing(table: Table, asked: Situation[Options]) -> float:
    """The weights are log-odds that the aggressor crosses the map, fitted to games between bots."""
    rules, aggressor = asked.rules, table.marker(c.AGGRESSOR)
    defender = rules.enemy_of(aggressor)
    lines_to_go = abs(rules.far_side(aggressor) - table.track(c.FRONT))
    log_odds = (
        0.6 * (rules.house.turns - table.turn)
        - lines_to_go
        + 0.17 * (_dice(table, aggressor, rules) - _dice(table, defender, rules))
        + 1.75 * (table.marker(c.INITIATIVE_HOLDER) == aggressor)
        - 2
    )
    return tanh(log_odds / 2) * (1 if asked.seat == aggressor else -1)


def _dice(table: Table, seat: str, rules: Options) -> float:
    """What a side can throw in each battle. Supply is thrown only once, so it counts for less."""
    troops = sum(table.track(c.track_of(each.id, c.TROOPS)) for each in rules.side(seat).nations)
    air, supply = (table.track(c.track_of(seat, track)) for track in (c.AIR, c.SUPPLY))
    return troops / rules.house.battle.troops_per_die + air + 0.3 * supply


def _horizon(asked: Situation[Options]) -> int | None:
    return {"allocate": 3, "attack": 1}.get(asked.prompt.kind)


def _is_the_allocation(asked: Situation[Options]) -> bool:
    return asked.prompt.kind == "allocate"


FORESIGHT = Foresight(_guess, _standing, _horizon, _is_the_allocation)
