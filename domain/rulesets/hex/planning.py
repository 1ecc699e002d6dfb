"""How a bot moves: it weighs sending groups to each city and enemy stack, alone and together."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from math import ceil, inf
from random import Random
from typing import Any, NamedTuple

from domain.rulesets.hex.appraisal import Appraisal
from domain.rulesets.hex.forces import ids
from domain.rulesets.hex.influence import Influence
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
    reach: Collection[str]


class Plan(NamedTuple):
    """`group` is the first to go, and `value` is for each move that the plan takes."""

    value: float
    group: Group
    target: str


class Planner:
    def __init__(
        self, view: Appraisal, ready: Collection[str], moves_left: int, rng: Random, whim: float
    ) -> None:
        self._view = view
        self._forces = view.forces
        self._ready = ready
        self._moves_left = moves_left
        self._rng = rng
        self._whim = whim
        self._groups = [
            group for origin in view.forces.stacks[view.seat] for group in self._groups_at(origin)
        ]
        self._on_the_way = self._find_those_on_the_way()

    def best_move(self, foresight: float = 0) -> dict[str, Any] | None:
        """With some `foresight`, it also manoeuvres for the count, which takes much longer."""
        forces = self._forces
        targets = dict.fromkeys([*forces.cities, *forces.stacks[self._view.enemy]])
        plans = [plan for target in targets if (plan := self._best_plan_for(target))]
        plans.sort(key=lambda plan: -plan.value)
        moves = [move for plan in plans[:_PLANS_TRIED] if (move := self._first_move(plan))]
        if foresight and self._view.turns_left:
            moves = list(self._manoeuvres(moves, foresight))
        value, group, to = max(moves, key=lambda move: move.value, default=(0, None, None))
        if group is None or value < _WORTH_A_MOVE:
            return None
        return {"pieces": list(ids(group.pieces)), "to": to}

    def _manoeuvres(self, planned: list[Plan], foresight: float) -> Iterator[Plan]:
        """Those moves and every other, each with what it does for our influence."""
        view = self._view
        influence = Influence(self._forces, view.seat, view.turns_left)
        for group in self._groups:
            values = {to: view.gain(to, group.power) - group.cost for to in group.reach}
            values |= {move.target: move.value for move in planned if move.group is group}
            gain = influence.gains_by_moving(group.pieces, group.origin)
            for to, value in values.items():
                yield Plan(value + foresight * gain(to), group, to)

    def _groups_at(self, origin: str) -> Iterator[Group]:
        """From the largest down: all, all but a garrison, the fastest, a half, and one."""
        forces = self._forces
        stack = forces.at(self._view.seat, origin)
        ready = forces.weakest_first(piece for piece in stack if piece.id in self._ready)
        if not ready:
            return
        paces, gains = forces.rules.paces, self._view.gains(origin)
        top_speed = max([paces[piece.kind] for piece in ready])
        fastest = [piece for piece in ready if paces[piece.kind] == top_speed]
        choices = (ready, ready[1:], fastest, fastest[1:], ready[len(ready) // 2 :], fastest[:1])
        for index, pieces in enumerate(choices):
            if pieces and pieces not in choices[:index]:
                power, pace = forces.power(pieces), forces.pace(pieces)
                cost = _THRIFT * power - gains[-power]
                reach = forces.paths(self._view.seat, origin, pace)
                yield Group(pieces, origin, power, pace, cost, reach)

    def _find_those_on_the_way(self) -> Counter[str]:
        """What has moved into the open is taken to be making for the city where it gains most."""
        forces, view = self._forces, self._view
        on_the_way: Counter[str] = Counter()
        for place, stack in forces.stacks[view.seat].items():
            moved = [piece for piece in stack if piece.id not in self._ready]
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
        view, distances = self._view, self._forces.hexes.distances_to(target)
        now, later = view.gains(target), view.gains(target, self._on_the_way[target])
        arrivals, best, first, latest = [], -inf, None, view.turns_left + 1
        for group in self._groups:
            _, origin, power, pace, cost, reach = group
            if target in reach:
                turns, value = 1, now[power] - cost
            elif pace and (distance := distances.get(origin)) and distance <= latest * pace > pace:
                turns = ceil(distance / pace) if distance > pace else 2
                value = later[power] * PATIENCE ** (turns - 1) - cost
            else:
                continue
            arrivals.append((turns, group))
            if value > best:
                best, first = value, group
        if first is None:
            return None
        if target in self._forces.stacks[view.enemy]:
            arrivals.sort(key=lambda arrival: arrival[1].cost - arrival[1].power)
            for turns in (1, 2, 3):
                groups = [group for its_turns, group in arrivals if its_turns <= turns]
                for value, group in self._massed(groups, now if turns == 1 else later, turns):
                    if value > best:
                        best, first = value, group
        # A little whim, so that games between bots don't all run alike.
        return Plan(best * self._rng.uniform(1 - self._whim, 1 + self._whim), first, target)

    def _massed(
        self, groups: list[Group], gains: Mapping[int, float], turns: int
    ) -> Iterator[tuple[float, Group]]:
        """Stacks that are too weak alone may have good odds together."""
        spared: dict[str, Group] = {}
        for group in groups:
            spared.setdefault(group.origin, group)
        together = list(spared.values())[: self._moves_left]
        power, cost, patience = 0, 0.0, PATIENCE ** (turns - 1)
        for size, group in enumerate(together, 1):
            power, cost = power + group.power, cost + group.cost
            if size > 1:
                yield (gains[power] * patience - cost) / size, together[0]

    def _first_move(self, plan: Plan) -> Plan | None:
        """Straight there, or else to the safest of the hexes that save the most turns."""
        group, view = plan.group, self._view
        if plan.target in group.reach:
            return plan
        distances = self._forces.hexes.distances_to(plan.target)
        far = distances[group.origin]
        turns = {to: ceil(distances[to] / group.pace) for to in group.reach if distances[to] < far}
        if not turns:
            return None
        fewest = min(turns.values())
        steps = [to for to in turns if turns[to] == fewest]
        to = max(steps, key=lambda to: (view.gain(to, group.power), -distances[to]))
        return Plan(plan.value + min(0, view.gain(to, group.power)), group, to)
