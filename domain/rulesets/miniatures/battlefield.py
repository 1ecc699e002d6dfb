"""The table as the rules read it: who stands where, who sees whom, and in what cover."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from domain.board import Board, Point, point_of
from domain.mechanics.geometry import distance, passes_within
from domain.mechanics.sight import Area, Terrain, terrain_of
from domain.rulesets.miniatures.armoury import BLIND, LEADER, Profile
from domain.rulesets.miniatures.house import COVERS, Cover, Ground
from domain.rulesets.miniatures.options import Game, Options
from domain.seats import ALL
from domain.table import Piece, Table

MEASURING = "measuring"
SMOKE = "smoke"
OBJECTIVE = "objective"
FIRING_POINT = "firing-point"

_point_of = lru_cache(4096)(point_of)


class Unit(NamedTuple):
    """A piece that fights. `at` is None off the table, and `aboard` is its vehicle's id."""

    id: str
    owner: str
    piece: Piece
    profile: Profile
    at: Point | None
    aboard: str | None

    @property
    def name(self) -> str:
        return self.piece.label

    @property
    def kind(self) -> str:
        return self.piece.kind

    @property
    def point(self) -> Point:
        assert self.at, f"{self.id} is off the table"
        return self.at

    @property
    def formation(self) -> str:
        return str(self.piece.trait("formation", self.id))

    @property
    def men(self) -> int:
        return self.piece.number("men", self.profile.men)

    @property
    def shock(self) -> int:
        return self.piece.number("shock")

    @property
    def level(self) -> int:
        """0 for anybody but a Big Man."""
        return min(max(self.piece.number("level"), 1), 4) if self.kind == LEADER else 0

    @property
    def is_deployed(self) -> bool:
        return self.at is not None and self.aboard is None

    @property
    def is_pinned(self) -> bool:
        return not self.profile.is_vehicle and self.shock > self.men

    @property
    def actions(self) -> int:
        return 0 if self.is_pinned else self.profile.actions_with(self.men)


class Battlefield:
    """One moment of the table. Hidden pieces take no part, so no answer can give one away."""

    def __init__(self, table: Table, board: Board, rules: Options) -> None:
        self.table = table
        self.board = board
        self.rules = rules
        self.house = rules.house
        self.by_tape = table.marker(MEASURING) == "tape"

    @classmethod
    def of(cls, game: Game) -> "Battlefield":
        """Shared until the table changes."""
        return game.reckoned(cls._of, game.table)

    @classmethod
    def _of(cls, game: Game) -> "Battlefield":
        return cls(game.table, game.board, game.rules)

    # Who is here

    @cached_property
    def units(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in map(self._unit, self.table.pieces.values()) if unit}

    def unit(self, piece: str | None) -> Unit | None:
        found = self.table.pieces.get(piece or "")
        return self._unit(found) if found else None

    def side(self, seat: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.owner == seat]

    def enemies(self, seat: str) -> list[Unit]:
        """Those on the table and not inside a vehicle, blinds included."""
        return [unit for unit in self.units.values() if unit.owner != seat and unit.is_deployed]

    def targets(self, seat: str) -> list[Unit]:
        return [unit for unit in self._exposed if unit.owner != seat]

    @cached_property
    def _exposed(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.is_deployed and self.can_be_hit(unit)]

    def can_be_hit(self, unit: Unit) -> bool:
        if unit.kind != LEADER or self.by_tape:
            return unit.kind != BLIND
        troops = (u for u in self.side(unit.owner) if u.at and u.kind not in (LEADER, BLIND))
        near = self.house.command.sheltered_within
        return not any(self.inches(unit.point, other.point) <= near for other in troops)

    def passengers(self, vehicle: str) -> list[Unit]:
        riders = (p for p in self.table.pieces.values() if p.traits.get("aboard") == vehicle)
        return [unit for unit in map(self._unit, riders) if unit and unit.aboard]

    def markers(self, kind: str) -> Iterator[tuple[Piece, Point]]:
        for piece in self.table.pieces.values():
            if piece.kind == kind and piece.audience == ALL and (at := self.locate(piece.place)):
                yield piece, at

    def _unit(self, piece: Piece) -> Unit | None:
        if piece.audience != ALL or piece.owner not in self.rules.sides:
            return None
        profile = self._profile(piece)
        if profile is None or piece.owner is None:
            return None
        vehicle = self.table.pieces.get(str(piece.traits.get("aboard", "")))
        aboard = vehicle.id if vehicle and vehicle.place == piece.place else None
        return Unit(piece.id, piece.owner, piece, profile, self.locate(piece.place), aboard)

    def _profile(self, piece: Piece) -> Profile | None:
        """A piece that the umpire adds is of the first type of its kind, until it is given one."""
        types = self.rules.armoury.types
        profile = types.get(str(piece.traits.get("type")))
        if profile and profile.kind == piece.kind:
            return profile
        return next((each for each in types.values() if each.kind == piece.kind), None)

    # The ground

    def locate(self, place: str | None) -> Point | None:
        if named := self.board.named.get(place or ""):
            return None if named.box else named.at
        return _point_of(place or "")

    def span(self, inches: int) -> int:
        return inches * self.board.scale

    def inches(self, one: Point, other: Point) -> int:
        """Rounded up to a whole inch."""
        return -(-distance(one, other) // self.board.scale)

    def on_the_table(self, point: Point) -> Point:
        return min(max(point[0], 0), self.board.width), min(max(point[1], 0), self.board.height)

    def sees(self, one: Point, other: Point, *, despite_smoke: bool = False) -> bool:
        if not self._terrain.is_clear(one, other):
            return False
        if despite_smoke:
            return True
        radius = self.span(self.house.smoke.radius)
        return not any(passes_within(radius, smoke, one, other) for smoke in self._smoke)

    def cover_at(self, point: Point) -> Cover:
        covers = (self._ground[kind].cover for kind in self._terrain.kinds_at(point))
        return max(covers, key=COVERS.index, default=COVERS[0])

    def is_bad_going(self, one: Point, other: Point) -> bool:
        return any(self._ground[kind].slows for kind in self._terrain.kinds_along(one, other))

    @cached_property
    def _ground(self) -> Mapping[str, Ground]:
        return {str(kind): ground for kind, ground in self.house.terrain.items()}

    @cached_property
    def _smoke(self) -> list[Point]:
        return [at for _, at in self.markers(SMOKE)]

    @cached_property
    def _terrain(self) -> Terrain:
        areas = []
        for feature in self.board.features:
            if ground := self._ground.get(feature.kind):
                depth = None if ground.see_through is None else self.span(ground.see_through)
                areas.append(Area(feature.kind, feature.points, depth, ground.high))
        return terrain_of(tuple(areas))


def unit_now(game: Game, piece: str | None) -> Unit | None:
    """After a roll, the umpire may have taken it away."""
    return Battlefield.of(game).unit(piece)


def set_traits(game: Game, piece: str, **traits: Any) -> None:
    if found := game.table.pieces.get(piece):
        changed = {name: new for name, new in traits.items() if found.traits.get(name) != new}
        if changed:
            game.change(piece, traits=changed)
