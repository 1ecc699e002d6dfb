"""The table as the rules read it: who stands where, who sees whom, and in what cover."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from domain.board import Board, Point, is_within, point_of
from domain.mechanics.geometry import distance, passes_within
from domain.mechanics.sight import Area, terrain_of
from domain.rulesets.miniatures.armoury import BLIND, LEADER, Profile
from domain.rulesets.miniatures.house import COVERS, Cover
from domain.rulesets.miniatures.options import Game, Options
from domain.seats import ALL
from domain.table import Piece, Table

MEASURING = "measuring"
SMOKE = "smoke"
OBJECTIVE = "objective"
FIRING_POINT = "firing-point"

_point_of = lru_cache(4096)(point_of)


class Unit:
    """A piece that fights, at one moment. It is read often, so all is worked out at once.

    `at` is None off the table, `aboard` is its vehicle's id, and only a Big Man has a `level`.
    """

    def __init__(
        self, piece: Piece, owner: str, profile: Profile, at: Point | None, aboard: str | None
    ) -> None:
        self.piece = piece
        self.id, self.name, self.kind, self.owner = piece.id, piece.label, piece.kind, owner
        self.profile = profile
        self.at = at
        self.aboard = aboard
        self.is_deployed = at is not None and aboard is None
        self.formation = str(piece.trait("formation", piece.id))
        self.formation_name: str | None = piece.trait("formation_name")
        self.men = piece.number("men", profile.men)
        self.shock = piece.number("shock")
        self.level = min(max(piece.number("level"), 1), 4) if piece.kind == LEADER else 0
        self.is_pinned = not profile.is_vehicle and self.shock > self.men
        self.actions = 0 if self.is_pinned else profile.actions_with(self.men)

    @property
    def point(self) -> Point:
        assert self.at, f"{self.id} is off the table"
        return self.at


@dataclass
class _RollCall:
    """What has been looked up among these pieces. It serves until one of them changes."""

    pieces: Mapping[str, Piece]
    units: dict[str, Unit] | None = None
    sides: dict[str, list[Unit]] = field(default_factory=dict)
    enemies: dict[str, list[Unit]] = field(default_factory=dict)
    markers: dict[str, list[tuple[Piece, Point]]] = field(default_factory=dict)


class _Survey:
    """What outlasts one moment: the terrain, and each unit until its piece changes."""

    def __init__(self, board: Board, rules: Options) -> None:
        self.units: dict[str, Unit] = {}
        self.roll = _RollCall({})
        self.ground = {str(kind): ground for kind, ground in rules.house.terrain.items()}
        areas = []
        for feature in board.features:
            if ground := self.ground.get(feature.kind):
                depth = None if ground.see_through is None else ground.see_through * board.scale
                areas.append(Area(feature.kind, feature.points, depth, ground.high))
        self.terrain = terrain_of(tuple(areas))

    @classmethod
    def of(cls, game: Game) -> "_Survey":
        return cls(game.board, game.rules)


class Battlefield:
    """One moment of the table. Hidden pieces take no part, so no answer can give one away."""

    def __init__(
        self, table: Table, board: Board, rules: Options, survey: _Survey | None = None
    ) -> None:
        self.table = table
        self.board = board
        self.rules = rules
        self.house = rules.house
        self.by_tape = table.marker(MEASURING) == "tape"
        self._scale = board.scale
        survey = survey or _Survey(board, rules)
        self._known, self._ground, self._terrain = survey.units, survey.ground, survey.terrain
        self._targets: dict[str, list[Unit]] = {}
        if survey.roll.pieces is not table.pieces:
            survey.roll = _RollCall(table.pieces)
        self._roll = survey.roll

    @classmethod
    def of(cls, game: Game) -> "Battlefield":
        """Shared until the table changes."""
        return game.reckoned(cls._of, game.table)

    @classmethod
    def _of(cls, game: Game) -> "Battlefield":
        return cls(game.table, game.board, game.rules, game.reckoned(_Survey.of, game.board))

    # Who is here. These lists are shared, so leave them as they are.

    @cached_property
    def units(self) -> dict[str, Unit]:
        roll, known = self._roll, self._known
        if roll.units is None:
            roll.units = {}
            for key, piece in self.table.pieces.items():
                unit = known.get(key)
                if (unit and unit.piece is piece) or (unit := self._unit(piece)):
                    roll.units[key] = unit
        return roll.units

    def unit(self, piece: str | None) -> Unit | None:
        found = self.table.pieces.get(piece or "")
        return self._unit(found) if found else None

    def side(self, seat: str) -> list[Unit]:
        if seat not in (sides := self._roll.sides):
            sides[seat] = [unit for unit in self.units.values() if unit.owner == seat]
        return sides[seat]

    def enemies(self, seat: str) -> list[Unit]:
        """Those on the table and not inside a vehicle, blinds included."""
        if seat not in (enemies := self._roll.enemies):
            enemies[seat] = [u for u in self.units.values() if u.owner != seat and u.is_deployed]
        return enemies[seat]

    def targets(self, seat: str) -> list[Unit]:
        if seat not in self._targets:
            self._targets[seat] = list(filter(self.can_be_hit, self.enemies(seat)))
        return self._targets[seat]

    def can_be_hit(self, unit: Unit) -> bool:
        if unit.kind != LEADER or self.by_tape:
            return unit.kind != BLIND
        near, at = self.span(self.house.command.sheltered_within), unit.point
        for other in self.side(unit.owner):
            if other.at and other.kind not in (LEADER, BLIND) and is_within(near, at, other.at):
                return False
        return True

    def passengers(self, vehicle: str) -> list[Unit]:
        riders = (p for p in self.table.pieces.values() if p.traits.get("aboard") == vehicle)
        return [unit for unit in map(self._unit, riders) if unit and unit.aboard]

    def markers(self, kind: str) -> list[tuple[Piece, Point]]:
        if kind not in (markers := self._roll.markers):
            public = [p for p in self.table.pieces.values() if p.kind == kind and p.audience == ALL]
            markers[kind] = [(p, at) for p in public if (at := self.locate(p.place))]
        return markers[kind]

    def _unit(self, piece: Piece) -> Unit | None:
        known = self._known.get(piece.id)
        if known and known.piece is piece:
            return known
        if piece.audience != ALL or piece.owner not in self.rules.sides:
            return None
        profile = self._profile(piece)
        if profile is None or piece.owner is None:
            return None
        vehicle = self.table.pieces.get(str(piece.traits.get("aboard", "")))
        aboard = vehicle.id if vehicle and vehicle.place == piece.place else None
        unit = Unit(piece, piece.owner, profile, self.locate(piece.place), aboard)
        if "aboard" not in piece.traits:  # A passenger depends on its vehicle too.
            self._known[piece.id] = unit
        return unit

    def _profile(self, piece: Piece) -> Profile | None:
        """A piece that the umpire adds is of the first type of its kind, until it is given one."""
        types = self.rules.armoury.types
        profile = types.get(str(piece.traits.get("type")))
        if profile and profile.kind == piece.kind:
            return profile
        return self.rules.armoury.first_of_kind.get(piece.kind)

    # The ground

    def locate(self, place: str | None) -> Point | None:
        if named := self.board.named.get(place or ""):
            return None if named.box else named.at
        return _point_of(place or "")

    def span(self, inches: int) -> int:
        return inches * self.board.scale

    def inches(self, one: Point, other: Point) -> int:
        """Rounded up to a whole inch."""
        return -(-distance(one, other) // self._scale)

    def on_the_table(self, point: Point) -> Point:
        return min(max(point[0], 0), self.board.width), min(max(point[1], 0), self.board.height)

    def sees(self, one: Point, other: Point, *, despite_smoke: bool = False) -> bool:
        if not self._terrain.is_clear(one, other):
            return False
        if despite_smoke or not self._smoke:
            return True
        radius = self.span(self.house.smoke.radius)
        return not any(passes_within(radius, smoke, one, other) for smoke in self._smoke)

    def cover_at(self, point: Point) -> Cover:
        covers = (self._ground[kind].cover for kind in self._terrain.kinds_at(point))
        return max(covers, key=COVERS.index, default=COVERS[0])

    def is_bad_going(self, one: Point, other: Point) -> bool:
        return any(self._ground[kind].slows for kind in self._terrain.kinds_along(one, other))

    @cached_property
    def _smoke(self) -> list[Point]:
        return [at for _, at in self.markers(SMOKE)]


def unit_now(game: Game, piece: str | None) -> Unit | None:
    """After a roll, the umpire may have taken it away."""
    return Battlefield.of(game).unit(piece)


def set_traits(game: Game, piece: str, **traits: Any) -> None:
    if found := game.table.pieces.get(piece):
        changed = {name: new for name, new in traits.items() if found.traits.get(name) != new}
        if changed:
            game.change(piece, traits=changed)
