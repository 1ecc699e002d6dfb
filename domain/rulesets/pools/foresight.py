"""What the search bot needs to know of the pools."""

from domain.engine.ruleset import Foresight, Situation
from domain.rulesets.pools import components as c
from domain.rulesets.pools.options import Options
from domain.rulesets.pools.pool import POOL_NAMES, maximum_of
from domain.seats import only
from domain.table import Table, Track

_LINES_FOR_A_WIN = 4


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
    return table.track(c.FRONT) * asked.rules.forwards(asked.seat) / _LINES_FOR_A_WIN


FORESIGHT = Foresight(_guess, _standing, {"allocate": 9, "attack": 1, "defend": 1})
