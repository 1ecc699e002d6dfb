"""A plain tactician: it makes for the objectives, and shoots at what is near on the way."""

from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from domain.board import Point, is_within, place_at
from domain.engine.fields import Choice
from domain.engine.ruleset import Policy, Situation
from domain.mechanics.geometry import towards
from domain.rulesets.miniatures.armoury import OBSERVER, TANK
from domain.rulesets.miniatures.battlefield import OBJECTIVE, Battlefield, Unit
from domain.rulesets.miniatures.blinds import spotting_number
from domain.rulesets.miniatures.muster import DUMMY
from domain.rulesets.miniatures.options import Options, Side
from domain.rulesets.miniatures.orders import DONE, DRILLS, Orders, OrdersForm

Idea = tuple[str, list[Unit], Unit | None, dict[str, Any]]
"""A drill, who does it, its target, and the rest of the order."""

_STANDS_OFF = {TANK: 10, OBSERVER: 24, "mortar": 20}
_AT_THE_OBJECTIVE = 3
_BESIDE = 9


def deploy(situation: Situation[Options]) -> dict[str, str]:
    """Around the objectives that it holds, or else facing the first that it means to take."""
    ground = Battlefield(situation.table, situation.scenario.map, situation.rules)
    side, rng = situation.rules.sides[situation.seat], situation.rng
    (left, top), (right, bottom) = side.deploys_in
    held = [at for piece, at in ground.markers(OBJECTIVE) if piece.owner == situation.seat]
    rng.shuffle(held)
    centre = (left + right) // 2, (top + bottom) // 2
    ahead = [at for _, at in ground.markers(OBJECTIVE)] or [centre]
    # A flank can be taken without coming under fire from both sides.
    flank = max(ahead, key=lambda at: _off_centre(side, at, centre) * rng.uniform(0.8, 1.2))
    front = ground.span(situation.by_style(8, 10, 16))
    plan = {}
    for n, key in enumerate(situation.form.schema()["properties"]):
        if held:
            x, y = (along + ground.span(rng.randint(-3, 3)) for along in held[n % len(held)])
        else:
            x, y = (along + rng.randint(-front, front) for along in flank)
        place = place_at((min(max(x, left), right), min(max(y, top), bottom)))
        if situation.form.accepts({key: place}):
            plan[key] = place
    return plan


def _off_centre(side: Side, at: Point, centre: Point) -> int:
    return abs(at[1] - centre[1] if side.facing[0] else at[0] - centre[0])


def give_order(situation: Situation[Options]) -> Any:
    form = situation.form
    assert isinstance(form, OrdersForm)
    tactics = _Tactics(situation, form.orders)
    orders = (tactics.written(*idea) for idea in tactics.ideas())
    return next(filter(form.accepts, orders), DONE)


class _Whim(NamedTuple):
    """How one card is played otherwise than usual, for the search bot to try."""

    objective: Point | None = None
    """All make for it, and prefer to shoot at those who hold it."""

    target: int = 0
    """How many of the best targets are passed over."""

    first_moves: int = 0
    """Actions spent on closing in, before any are spent on fire."""

    halts_within: int | None = None
    takes_precautions: bool = True
    """It lays smoke, looks for the enemy and keeps its supporting weapons back."""

    @classmethod
    def at_random(cls, ground: Battlefield, seat: str, rng: Random) -> "_Whim":
        ranges, objectives = ground.house.fire.ranges, ground.markers(OBJECTIVE)
        return cls(
            objective=rng.choice([at for p, at in objectives if p.owner != seat] or [None]),
            target=rng.choice((0, 0, 1, 2)),
            first_moves=rng.choice((0, 0, 0, 1, 2, 4)),
            halts_within=rng.choice((ranges.close, ranges.effective, ranges.long)),
            takes_precautions=False,
        )


class _Tactics:
    def __init__(self, situation: Situation[Options], orders: Orders) -> None:
        self._situation = situation
        self._ground = orders.ground  # It holds only what is in plain sight.
        self._seat = situation.seat
        self._orders = orders
        self._ranges = situation.rules.house.fire.ranges
        self._enemies = self._ground.targets(self._seat)
        self._goals: dict[str, Point | None] = {}
        self._rivals: dict[Point, list[Unit]] = {}
        self._whim = _Whim()
        if situation.is_exploring:
            self._whim = _Whim.at_random(self._ground, self._seat, situation.rng)

    @cached_property
    def _squads(self) -> list[Unit]:
        ours = self._ground.side(self._seat)
        return [unit for unit in ours if unit.kind == "infantry" and unit.is_deployed]

    def ideas(self) -> Iterator[Idea]:
        """The best first."""
        yield from self._lift_blinds()
        for target, units in self._openings("remove-shock"):
            if target.shock > 1:
                yield "remove-shock", units, target, {"initiatives": min(target.shock, 2)}
        if self._whim.first_moves:
            yield from self._move(self._whim.first_moves)
        if self._whim.takes_precautions:
            yield from self._lay_smoke()
        yield from self._shell()
        for target, units in self._openings("anti-tank"):
            yield "anti-tank", units, target, {}
        if riders := [unit for unit in self._able("dismount") if self._should_dismount(unit)]:
            yield "dismount", riders, None, {}
        yield from self._fire()
        if self._whim.takes_precautions:
            yield from self._spot()
        yield from self._move()

    def written(
        self, drill: str, units: list[Unit], target: Unit | None, more: dict[str, Any]
    ) -> dict[str, Any]:
        ground, activation = self._ground, self._orders.activation
        order = {**more, "target": target.id} if target else dict(more)
        if DRILLS[drill].alone or activation.only_one == "piece":
            order["piece"] = units[0].id
        else:
            order["pieces"] = [unit.id for unit in activation.within_means(ground, units)]
        if ground.by_tape and drill == "smoke":
            order["range"] = ground.inches(units[0].point, ground.locate(more["to"]) or (0, 0))
        if ground.by_tape and target and "range" in DRILLS[drill].asks(ground, activation, units):
            order["range"] = ground.inches(units[0].point, target.point)
            order["cover"] = ground.cover_at(target.point)
        return {drill: order}

    def _able(self, drill: str) -> list[Unit]:
        return self._orders.openings(drill).get(None, [])

    def _openings(self, drill: str) -> list[tuple[Unit, list[Unit]]]:
        """The nearest target first, but for a whim."""
        if not (found := self._orders.openings(drill).items()):
            return []
        openings = [(self._ground.units[target], units) for target, units in found if target]
        openings.sort(key=lambda each: self._between(each[1][0], each[0]))
        if objective := self._whim.objective:
            holders = [unit.id for unit in self._rivals_at(objective) if unit.actions]
            openings.sort(key=lambda each: each[0].id not in holders)
        return openings[self._whim.target :] + openings[: self._whim.target]

    def _between(self, one: Unit, other: Unit) -> int:
        return self._ground.inches(one.at, other.at) if one.at and other.at else 0

    def _nearest_enemy(self, unit: Unit) -> int:
        seen = (e for e in self._enemies if self._ground.sees(unit.point, e.point))
        return min((self._between(unit, enemy) for enemy in seen), default=1000)

    def _is_clear_of_friends(self, target: Unit, drill: str) -> bool:
        danger = {"call-fire": 8, "air-strike": 4, "mortar": 2}.get(drill, 0)
        friends = (unit for unit in self._ground.side(self._seat) if unit.at)
        return all(self._between(friend, target) > danger for friend in friends)

    def _lift_blinds(self) -> Iterator[Idea]:
        for blind in self._able("reveal"):
            table = self._situation.table
            formation = str(table.pieces[blind.id].trait("conceals", DUMMY))
            ours = table.pieces_of(self._seat)
            kinds = {piece.kind for piece in ours if piece.trait("formation") == formation}
            reaches_far = kinds & {TANK, OBSERVER} or "infantry" not in kinds
            reach = self._ranges.long if reaches_far else self._ranges.effective
            if kinds and self._nearest_enemy(blind) <= reach:
                yield "reveal", [blind], None, {}

    def _lay_smoke(self) -> Iterator[Idea]:
        """In the face of an enemy that overlooks the advance, and is beyond its power to hurt."""
        ground, reach = self._ground, self._situation.by_style(36, 24, 12)
        if not (tubes := self._able("smoke")):
            return
        advancing = [squad for squad in self._squads if self._goal(squad)]
        for enemy in sorted(self._enemies, key=lambda enemy: not enemy.profile.armour):
            if not (advancing and enemy.profile.small_arms):
                continue
            nearest = min(advancing, key=lambda unit: self._between(unit, enemy))
            inches = self._between(nearest, enemy)
            is_beyond_them = enemy.profile.armour or inches > self._ranges.close
            if is_beyond_them and inches <= reach and ground.sees(enemy.point, nearest.point):
                to = place_at(towards(enemy.point, nearest.point, ground.span(1)))
                yield from (("smoke", [tube], None, {"to": to}) for tube in tubes)

    def _shell(self) -> Iterator[Idea]:
        for drill in ("missile", "call-fire", "air-strike", "mortar"):
            for target, units in self._openings(drill):
                is_worth_it = drill in ("missile", "air-strike") or not target.profile.armour
                if is_worth_it and self._is_clear_of_friends(target, drill):
                    if drill == "mortar" and self._between(units[0], target) <= self._ranges.close:
                        yield drill, units, target, {"rapid": True}
                    yield drill, units, target, {}

    def _should_dismount(self, unit: Unit) -> bool:
        vehicle = self._ground.unit(unit.aboard)
        if vehicle is None or not vehicle.profile.carries:
            return False
        is_stuck = vehicle.piece.trait("immobile") or self._goal(vehicle) is None
        return bool(is_stuck or self._nearest_enemy(unit) <= self._ranges.effective)

    def _fire(self) -> Iterator[Idea]:
        """Those with ground to take keep an action back, and don't stop for long shots."""
        activation, ranges = self._orders.activation, self._ranges
        halts_within = self._situation.by_style(ranges.close + 3, ranges.close, ranges.close - 4)
        halts_within = self._whim.halts_within or halts_within
        for target, units in self._openings("fire"):
            settled = [
                unit
                for unit in units
                if self._goal(unit) is None or self._between(unit, target) <= halts_within
            ]
            if settled:
                yield "fire", settled, target, {}
            near = (u for u in units if self._between(u, target) <= self._ranges.effective)
            if advancing := [unit for unit in near if not activation.spent[unit.id]]:
                yield "fire", advancing, target, {"actions": 1}

    def _spot(self) -> Iterator[Idea]:
        ground, activation = self._ground, self._orders.activation
        for target, units in self._openings("spot"):
            for unit in units:
                cover = ground.cover_at(target.point)
                needs = spotting_number(ground, self._between(unit, target), cover)
                if self._goal(unit) is None and needs <= 4 * activation.actions_left(unit):
                    yield "spot", [unit], target, {}
                elif needs <= 8 and not activation.spent.total():
                    yield "spot", [unit], target, {"actions": 2}

    def _move(self, actions: int | None = None) -> Iterator[Idea]:
        """With so many `actions`, it is only for those who have yet to act."""
        spent = self._orders.activation.spent
        able = [unit for unit in self._able("move") if not (actions and spent[unit.id])]
        goals = [(unit, goal) for unit in able if (goal := self._goal(unit))]
        for unit, goal in goals:
            company = [u for u, its in goals if its == goal and u.formation == unit.formation]
            to = {"to": place_at(self._halt(unit, goal))}
            yield "move", company, None, {**to, "actions": actions} if actions else to

    def _goal(self, unit: Unit) -> Point | None:
        if unit.id not in self._goals:
            self._goals[unit.id] = self._choose_goal(unit)
        return self._goals[unit.id]

    def _choose_goal(self, unit: Unit) -> Point | None:
        """The nearest objective that still needs it: to take, to clear, or to guard."""
        ground = self._ground
        if at := self._whim.objective:
            is_there = ground.inches(unit.point, at) <= _AT_THE_OBJECTIVE
            return self._to_flush_out(unit, self._rivals_at(at)) if is_there else at
        objectives = sorted(
            ((ground.inches(unit.point, at), at, p.owner) for p, at in ground.markers(OBJECTIVE)),
            key=lambda objective: objective[0],
        )
        is_attacking = not all(self._is_home(at) for _, at, _ in objectives)
        for inches, at, owner in objectives:
            if owner == self._seat and inches <= _BESIDE and self._is_home(at):
                return None
            rivals = self._rivals_at(at)
            if is_attacking and self._has_enough_without(unit, inches, at, rivals):
                continue
            if owner == self._seat:
                if rivals and inches <= _BESIDE:
                    return None
            elif inches > _AT_THE_OBJECTIVE + self._stand_off(unit, at):
                return at
            else:
                return self._to_flush_out(unit, rivals)
        return None

    def _is_home(self, objective: Point) -> bool:
        (left, top), (right, bottom) = self._ground.rules.sides[self._seat].deploys_in
        return left <= objective[0] <= right and top <= objective[1] <= bottom

    def _rivals_at(self, objective: Point) -> list[Unit]:
        if objective not in self._rivals:
            reach = self._ground.span(self._ground.house.objectives_held_within)
            near = [enemy for enemy in self._enemies if is_within(reach, enemy.point, objective)]
            self._rivals[objective] = near
        return self._rivals[objective]

    def _has_enough_without(self, unit: Unit, inches: int, at: Point, rivals: list[Unit]) -> bool:
        """Squads that have got there first will do, and the rest can go on."""
        reach = self._ground.span(min(inches, _BESIDE))
        ahead = [
            squad
            for squad in self._squads
            if is_within(reach, squad.point, at)
            if (self._ground.inches(squad.point, at), squad.id) < (inches, unit.id)
        ]
        return len(ahead) >= 1 + self._situation.by_style(3, 2, 1) * len(rivals)

    def _to_flush_out(self, unit: Unit, rivals: list[Unit]) -> Point | None:
        """Among walls, the last defenders may be out of sight a few inches away."""
        if not rivals or any(self._ground.sees(unit.point, each.point) for each in rivals):
            return None
        return min(rivals, key=lambda rival: self._between(unit, rival)).point

    def _stand_off(self, unit: Unit, objective: Point) -> int:
        """Tanks and supporting weapons stop short of a place that is defended."""
        return _STANDS_OFF.get(unit.kind, 0) if self._rivals_at(objective) else 0

    def _halt(self, unit: Unit, goal: Point) -> Point:
        is_support = unit.kind in (TANK, OBSERVER) and self._whim.takes_precautions
        short = self._stand_off(unit, goal) if is_support else 0
        return towards(goal, unit.point, self._ground.span(short))


def _most(trait: str) -> Policy[Options]:
    """Picks the piece with the most of something."""

    def pick(situation: Situation[Options]) -> str:
        assert isinstance(situation.form, Choice)
        ground = Battlefield(situation.table, situation.scenario.map, situation.rules)
        options = list(situation.form.options)
        situation.rng.shuffle(options)
        return max(options, key=lambda piece: int(getattr(ground.units[piece], trait)))

    return pick


def _as_if_skipped(situation: Situation[Options]) -> Any:
    return situation.form.plainest()


POLICY: dict[str, Policy[Options]] = {
    "roster": _as_if_skipped,
    "deploy": deploy,
    "order": give_order,
    "rally": _most("shock"),
    "dynamic-leader": _most("level"),
    "objectives": _as_if_skipped,
    "fall-of-shot": _as_if_skipped,
}
