"""One card's activation: who may act, what they have left, and the shape of an order."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from domain.board import Point
from domain.engine.fields import Choice, Field, Number
from domain.engine.forms import Omissible
from domain.engine.waits import Procedure
from domain.mechanics.geometry import distance
from domain.rulesets.miniatures.armoury import BLIND
from domain.rulesets.miniatures.battlefield import Battlefield, Unit
from domain.rulesets.miniatures.house import COVERS
from domain.rulesets.miniatures.options import Game

ACTED = "acted"
"""A marker: the pieces that have had their go this turn."""


@dataclass
class Activation:
    """`pieces` act freely. A `leader` adds those in his reach, at an initiative each."""

    seat: str
    pieces: list[str]
    leader: str | None = None
    drills: Sequence[str] | None = None
    bonus_actions: int | None = None
    only_one: str | None = None
    """`piece` or `formation`: a bonus that a single order uses up."""

    initiatives_used: int = 0
    spent: Counter[str] = field(default_factory=Counter)
    shots: Counter[str] = field(default_factory=Counter)
    moved: list[str] = field(default_factory=list)
    fired: list[str] = field(default_factory=list)

    def actions_left(self, unit: Unit) -> int:
        allowed = unit.actions
        if allowed and self.bonus_actions is not None:
            allowed = self.bonus_actions
        return max(allowed - self.spent[unit.id], 0)

    def initiatives(self, ground: Battlefield) -> int:
        leader = ground.unit(self.leader)
        if leader is None or not leader.level or not leader.at:
            return 0
        return max(ground.house.command.initiatives[leader.level - 1] - self.initiatives_used, 0)

    def in_command(self, ground: Battlefield) -> list[Unit]:
        leader = ground.unit(self.leader)
        if leader is None or not self.initiatives(ground):
            return []
        radius = ground.house.command.radius[leader.level - 1]
        afield = (unit for unit in ground.side(self.seat) if unit.at and unit.kind != BLIND)
        return [
            unit
            for unit in afield
            if ground.by_tape or ground.inches(leader.point, unit.point) <= radius
        ]

    def ready(self, ground: Battlefield) -> list[Unit]:
        acted = ground.table.marker(ACTED, ())
        led = (u.id for u in self.in_command(ground) if u.id not in acted and not u.level)
        units = map(ground.unit, dict.fromkeys((*self.pieces, *led)))
        return [u for u in units if u and u.owner == self.seat and self.actions_left(u)]

    def within_means(self, ground: Battlefield, units: Sequence[Unit]) -> list[Unit]:
        """As many of these as one order can take."""
        if self.only_one == "piece":
            return list(units[:1])
        if self.only_one == "formation":
            return [unit for unit in units if unit.formation == units[0].formation]
        led = [unit.id for unit in units if unit.id not in self.pieces]
        too_many = led[self.initiatives(ground) :]
        return [unit for unit in units if unit.id not in too_many]

    def spend(self, unit: Unit, actions: int | None = None) -> int:
        """Up to this many of its actions, or all that are left. Says how many."""
        if unit.id not in self.pieces:
            self.pieces.append(unit.id)
            self.initiatives_used += 1
        left = self.actions_left(unit)
        spent = left if actions is None else min(actions, left)
        self.spent[unit.id] += spent
        return spent


class Order(NamedTuple):
    """`range`, `cover`, `aspect`, `bad_going` and `also_hit` are read off a real table."""

    drill: str
    units: Sequence[Unit] = ()
    target: Unit | None = None
    to: Point | None = None
    actions: int | None = None
    rapid: bool = False
    initiatives: int = 1
    battery: str | None = None
    range: int | None = None
    cover: str | None = None
    aspect: str | None = None
    bad_going: bool = False
    also_hit: Sequence[str] = ()

    @property
    def victim(self) -> Unit:
        assert self.target, f"An order to {self.drill} has a target"
        return self.target

    @property
    def aim(self) -> Point:
        return self.to or self.victim.point

    def range_from(self, ground: Battlefield, origin: Point) -> int | None:
        """None on a real table, until it has been measured."""
        return self.range if ground.by_tape else ground.inches(origin, self.aim)

    def is_nearer_than(self, inches: int, ground: Battlefield, origin: Point) -> bool:
        """For minimum ranges, which rounding up would shorten."""
        if ground.by_tape:
            return self.range is not None and self.range < inches
        return distance(origin, self.aim) < ground.span(inches)

    def is_seen_from(self, ground: Battlefield, origin: Point) -> bool:
        return ground.by_tape or ground.sees(origin, self.aim)

    def cover_of(self, ground: Battlefield, unit: Unit) -> str:
        return self.cover or ground.cover_at(unit.point)


Members = Mapping[str, Field[Any]]


class Drill(NamedTuple):
    """One kind of order. `objection` says why a piece that is `able` can't carry this one out."""

    id: str
    label: str
    able: Callable[[Battlefield, Activation, Unit], object]
    carry_out: Callable[[Game, Activation, Order], Procedure[None]]
    targets: Callable[[Battlefield, Activation], Iterable[Unit]] | None = None
    objection: Callable[[Battlefield, Unit, Order], str | None] = lambda ground, unit, order: None
    asks: Callable[[Battlefield, Activation, Sequence[Unit]], Members] = lambda *_: {}
    alone: bool = False
    by_leader: bool = False
    """Given by the Big Man whose card it is, whether or not he has actions left."""


def why_unseen(ground: Battlefield, unit: Unit, order: Order) -> str | None:
    is_seen = order.is_seen_from(ground, unit.point)
    return None if is_seen else f"{unit.name} can't see {order.victim.name}."


def actions_to_spend() -> Members:
    return {"actions": Omissible(Number("Actions to spend, if not all", 1, 4), None)}


def measured(ground: Battlefield, *, with_range: bool = True) -> Members:
    """What a player with a tape measure enters, in place of the board's own geometry."""
    if not ground.by_tape:
        return {}
    cover = Omissible(Choice("The target's cover, if it is not in the open", COVERS), COVERS[0])
    inches = Number("Range in inches, rounded up", 0, 360)
    return {"range": inches, "cover": cover} if with_range else {"cover": cover}


def measured_actions(ground: Battlefield, activation: Activation, units: Sequence[Unit]) -> Members:
    return {**measured(ground), **actions_to_spend()}
