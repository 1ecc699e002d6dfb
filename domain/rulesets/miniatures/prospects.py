"""A side's chance of taking objectives: what it can bring there in time, against who is there.

Small arms are reckoned in pips at close range, and gunnery in net hits.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import dist, inf, prod, sqrt
from operator import mul, truediv
from typing import NamedTuple

from domain.board import Point
from domain.mechanics.dice_odds import net_scores
from domain.rulesets.miniatures.armoury import BLIND, LEADER, OBSERVER
from domain.rulesets.miniatures.battlefield import Battlefield, Unit

_PIPS = 3.5
_GOES_A_TURN = 0.6
"""Time Out comes before about half the cards, and Big Men make up for some of that."""

_HITS_A_MAN = 1.5
"""A third of hits kill and a third shock, and troops are pinned by more Shock than men."""

_SHOTS_THAT_HIT = 0.35
"""For each action."""

_GUNS_CLOSE_TO = 15
_SQUADS_UNDER_A_BLIND = 1.5
_MEN_IN_A_SQUAD = 8
_TO_SPARE = 1.3
"""Fire is wasted, and some who set out never arrive."""

_SHARINGS = 4


class _Task(NamedTuple):
    """The `work` of clearing one objective of troops or of armour, and what each unit could do."""

    objective: Point
    work: float
    efforts: list[float]


class Assault:
    """By the `attackers`, who have so many turns left, on objectives worth so many `points`."""

    def __init__(
        self, ground: Battlefield, attackers: str, points: Mapping[Point, int], turns: float
    ) -> None:
        able = [unit for unit in ground.units.values() if _can_hold_ground(unit)]
        self._ground = ground
        self._ours = [unit for unit in able if unit.owner == attackers]
        self._theirs = [unit for unit in able if unit.owner != attackers]
        self._points = points
        self._goes = turns * _GOES_A_TURN

    def chance_of(self, needed: int) -> float:
        """Each unit's effort is shared among the tasks, and drifts to where it does most good."""
        if needed <= 0 or not self._ours:
            return float(needed <= 0)
        tasks = [task for objective in self._points for task in self._tasks_at(objective)]
        claims = [[effort / task.work for effort in task.efforts] for task in tasks]
        chances: dict[Point, float] = {}
        for _ in range(_SHARINGS):
            given = _shared_out(tasks, claims)
            odds = [_odds(sum(row) / task.work) for task, row in zip(tasks, given, strict=True)]
            chances = {
                at: prod(its for task, its in zip(tasks, odds, strict=True) if task.objective == at)
                for at in self._points
            }
            stakes = {at: self._chance_that_it_decides(at, chances, needed) for at in chances}
            claims = []
            for task, row, its_odds in zip(tasks, given, odds, strict=True):
                pull = stakes[task.objective] * (1 - its_odds) / (sum(row) + 1e-9)
                claims.append([effort * pull for effort in row])
        return self._chance_of(needed, chances.items())

    def _tasks_at(self, objective: Point) -> Iterator[_Task]:
        ground, held_within = self._ground, self._ground.house.objectives_held_within
        defenders = [
            u for u in self._theirs if dist(u.point, objective) <= ground.span(held_within)
        ]
        away = [(unit, dist(unit.point, objective) / ground.board.scale) for unit in self._ours]

        pips = _PIPS + sum(self._pips_to_stop(u) for u in defenders if not u.profile.armour)
        fire = [self._pips(u) * self._goes_after(u, inches - held_within + 2) for u, inches in away]
        yield _Task(objective, pips, fire)

        if tanks := [unit for unit in defenders if unit.profile.armour]:
            armour = max(tank.profile.armour or 0 for tank in tanks)
            hits = sum(max(tank.profile.crew_morale + 1 - tank.shock, 1) for tank in tanks)
            yield _Task(objective, hits, [self._net_hits(*each, armour) for each in away])

    def _goes_after(self, unit: Unit, inches: float) -> float:
        """Those left once it has gone so far: never quite none, since the cards may be kind."""
        per_die = _PIPS + self._ground.house.movement.per_die[unit.profile.speed]
        goes = self._goes - max(inches, 0) / max(unit.actions * per_die - unit.shock, 1)
        return (goes + sqrt(goes * goes + 0.2)) / 2

    def _pips_to_stop(self, unit: Unit) -> float:
        men = _SQUADS_UNDER_A_BLIND * _MEN_IN_A_SQUAD if unit.kind == BLIND else unit.men
        per_hit = self._ground.house.fire.pips_per_hit["close"][self._ground.cover_at(unit.point)]
        return _HITS_A_MAN * max(men + 1 - unit.shock, 1) * per_hit

    def _pips(self, unit: Unit) -> float:
        """In one go. Anybody can at least stand on an objective."""
        if unit.kind == BLIND:
            return _SQUADS_UNDER_A_BLIND * _PIPS * unit.actions
        if not unit.profile.small_arms:
            return 1
        extra = self._ground.rules.armoury.small_arms[unit.profile.small_arms].dice.get("close", 0)
        return max(_PIPS * (unit.actions + extra) - unit.shock, 1)

    def _net_hits(self, unit: Unit, inches: float, armour: int) -> float:
        """In all its goes, on a tank that is so far away."""
        if not (weapon := unit.profile.anti_tank):
            return 0
        reach = min(weapon.by_range[0].up_to if weapon.by_range else inf, _GUNS_CLOSE_TO)
        table, strike = self._ground.house.gunnery, weapon.strike_at(int(reach))
        net = _net_hits_of_a_shot(strike, table.strike_on["front"], armour, table.save_on)
        return unit.actions * _SHOTS_THAT_HIT * net * self._goes_after(unit, inches - reach)

    def _chance_that_it_decides(self, at: Point, chances: dict[Point, float], needed: int) -> float:
        others = [each for each in chances.items() if each[0] != at]
        with_it = self._chance_of(needed - self._points[at], others)
        return chances[at] * (with_it - self._chance_of(needed, others))

    def _chance_of(self, needed: int, chances: Iterable[tuple[Point, float]]) -> float:
        totals = {0: 1.0}
        for at, chance in chances:
            after = {total: share * (1 - chance) for total, share in totals.items()}
            for total, share in totals.items():
                with_it = total + self._points[at]
                after[with_it] = after.get(with_it, 0) + share * chance
            totals = after
        return sum(share for total, share in totals.items() if total >= needed)


def _can_hold_ground(unit: Unit) -> bool:
    return bool(unit.at and unit.actions and unit.kind not in (LEADER, OBSERVER))


def _shared_out(tasks: Sequence[_Task], claims: list[list[float]]) -> list[list[float]]:
    """What each task gets from each unit, which is divided in proportion to the claims on it."""
    totals = [sum(on_a_unit) or 1 for on_a_unit in zip(*claims, strict=True)]
    return [
        list(map(mul, task.efforts, map(truediv, row, totals)))
        for task, row in zip(tasks, claims, strict=True)
    ]


def _odds(share_of_the_work: float) -> float:
    return share_of_the_work**2 / (share_of_the_work**2 + _TO_SPARE**2)


@lru_cache(256)
def _net_hits_of_a_shot(strike: int, strikes_on: int, armour: int, saves_on: int) -> float:
    chances = net_scores(strike, strikes_on, armour, saves_on)
    return float(sum(min(net, 3) * chance for net, chance in chances.items()))
