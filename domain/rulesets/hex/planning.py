"""How a bot moves: it weighs sending groups to each city and enemy stack, alone and together."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from math import ceil
from random import Random
from typing import Any, NamedTuple

from domain.rulesets.hex.appraisal import Appraisal
from domain.rulesets.hex.forces import ids
from domain.table import Piece

PATIENCE = 0.8
"""What a gain is worth for each turn that it lies ahead."""

_THRIFT = 0.05
"""For each point of power sent, so that no more goes than the task needs."""

_WORTH_A_MOVE = 0.05
_PLANS_TRIED = 4


class Group(NamedTuple):
    """`cost` is what its own hex loses by its going."""

    pieces: list[Piece]
    origin: str
    power: int
    pace: int
    cost: float


class Plan(NamedTuple):
    """`group` is the first to go, and `value` is for each move that the plan takes."""

    value: float
    group: Group
    target: str


class Planner:
    def __init__(
        self, view: Appraisal, routes: Mapping[str, Collection[str]], moves_left: int, rng: Random
    ) -> None:
        self._view = view
        self._forces = view.forces
        self._routes = routes
        self._moves_left = moves_left
        self._rng = rng
        self._groups = [
            group for origin in view.forces.stacks[view.seat] for group in self._groups_at(origin)
        ]
        self._on_the_way = self._find_those_on_the_way()

    def best_move(self) -> dict[str, Any] | None:
        forces = self._forces
        targets = dict.fromkeys([*forces.cities, *forces.stacks[self._view.enemy]])
        plans = [plan for target in targets if (plan := self._best_plan_for(target))]
        plans.sort(key=lambda plan: -plan.value)
        moves = [move for plan in plans[:_PLANS_TRIED] if (move := self._first_move(plan))]
        value, group, to = max(moves, key=lambda move: move.value, default=(0, None, None))
        if group is None or value < _WORTH_A_MOVE:
            return None
        return {"pieces": list(ids(group.pieces)), "to": to}

    def _groups_at(self, origin: str) -> Iterator[Group]:
        """From the largest down: all, all but a garrison, the fastest, a half, and one."""
        forces = self._forces
        stack = forces.at(self._view.seat, origin)
        ready = forces.weakest_first(piece for piece in stack if piece.id in self._routes)
        if not ready:
            return
        top_speed = max(forces.pace([piece]) for piece in ready)
        fastest = [piece for piece in ready if forces.pace([piece]) == top_speed]
        choices = (ready, ready[1:], fastest, fastest[1:], ready[len(ready) // 2 :], fastest[:1])
        for pieces in {ids(pieces): pieces for pieces in choices if pieces}.values():
            power = forces.power(pieces)
            cost = _THRIFT * power - self._view.gain(origin, -power)
            yield Group(pieces, origin, power, forces.pace(pieces), cost)

    def _find_those_on_the_way(self) -> Counter[str]:
        """What has moved into the open is taken to be making for the city where it gains most."""
        forces, view = self._forces, self._view
        on_the_way: Counter[str] = Counter()
        for place, stack in forces.stacks[view.seat].items():
            moved = [piece for piece in stack if piece.id not in self._routes]
            if not moved or place in forces.cities or not (pace := forces.pace(moved)):
                continue
            power = forces.power(moved)
            gains = [
                (view.gain(city, power, on_the_way[city]) * PATIENCE ** ceil(distance / pace), city)
                for city in forces.cities
                if (distance := forces.hexes.distances_to(city).get(place))
            ]
            if gains:
                on_the_way[max(gains)[1]] += power
        return on_the_way

    def _best_plan_for(self, target: str) -> Plan | None:
        distances = self._forces.hexes.distances_to(target)
        arrivals = []
        for group in self._groups:
            if group.pace and (distance := distances.get(group.origin)):
                turns = ceil(distance / group.pace)
                if turns == 1 and not self._can_reach(group, target):
                    turns = 2
                if turns <= self._view.turns_left + 1:
                    arrivals.append((turns, group))
        plans = [self._plan(target, turns, [group]) for turns, group in arrivals]
        if target in self._forces.stacks[self._view.enemy]:
            for turns in (1, 2, 3):
                plans += self._massed(target, turns, [g for t, g in arrivals if t <= turns])
        best = max(plans, key=lambda plan: plan.value, default=None)
        # A little whim, so that games between bots don't all run alike.
        return best and best._replace(value=best.value * self._rng.uniform(0.85, 1.15))

    def _massed(self, target: str, turns: int, groups: list[Group]) -> Iterator[Plan]:
        """Stacks that are too weak alone may have good odds together."""
        spared: dict[str, Group] = {}
        for group in sorted(groups, key=lambda group: group.cost - group.power):
            spared.setdefault(group.origin, group)
        together = list(spared.values())[: self._moves_left]
        for size in range(2, len(together) + 1):
            yield self._plan(target, turns, together[:size])

    def _plan(self, target: str, turns: int, groups: list[Group]) -> Plan:
        already = self._on_the_way[target] if turns > 1 else 0
        gain = self._view.gain(target, sum(group.power for group in groups), already)
        value = gain * PATIENCE ** (turns - 1) - sum(group.cost for group in groups)
        return Plan(value / len(groups), groups[0], target)

    def _first_move(self, plan: Plan) -> Plan | None:
        """Straight there, or else to the safest of the hexes that save the most turns."""
        group, view = plan.group, self._view
        if self._can_reach(group, plan.target):
            return plan
        distances = self._forces.hexes.distances_to(plan.target)
        paths = self._forces.paths(view.seat, group.origin, group.pace)
        nearer = [to for to in paths if distances[to] < distances[group.origin]]
        turns = {
            to: ceil(distances[to] / group.pace) for to in nearer if self._can_reach(group, to)
        }
        if not turns:
            return None
        fewest = min(turns.values())
        steps = [to for to in turns if turns[to] == fewest]
        to = max(steps, key=lambda to: (view.gain(to, group.power), -distances[to]))
        return Plan(plan.value + min(0, view.gain(to, group.power)), group, to)

    def _can_reach(self, group: Group, to: str) -> bool:
        paths = self._forces.paths(self._view.seat, group.origin, group.pace)
        return to in paths and all(to in self._routes[piece.id] for piece in group.pieces)
