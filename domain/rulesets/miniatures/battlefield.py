"""The table as the rules read it: who stands where, who sees whom, and in what cover."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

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


class _Survey:
    """What outlasts one moment: the terrain, and each unit until its piece changes."""

    def __init__(self, board: Board, rules: Options) -> None:
        self.units: dict[str, Unit] = {}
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
        self._markers: dict[str, list[tuple[Piece, Point]]] = {}

    @classmethod
    def of(cls, game: Game) -> "Battlefield":
        """Shared until the table changes."""
        return game.reckoned(cls._of, game.table)

    @classmethod
    def _of(cls, game: Game) -> "Battlefield":
        return cls(game.table, game.board, game.rules, game.reckoned(_Survey.of, game.board))

    # Who is here

    @cached_property
    def units(self) -> dict[str, Unit]:
        public = (piece for piece in self.table.pieces.values() if piece.audience == ALL)
        return {unit.id: unit for unit in map(self._unit, public) if unit}

    def unit(self, piece: str | None) -> Unit | None:
        found = self.table.pieces.get(piece or "")
        return self._unit(found) if found else None

    def side(self, seat: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.owner == seat]

    def enemies(self, seat: str) -> list[Unit]:
        """Those on the table and not inside a vehicle, blinds included."""
        return [unit for unit in self.units.values() if unit.owner != seat and unit.is_deployed]

    def targets(self, seat: str) -> list[Unit]:
        if seat not in self._targets:
            self._targets[seat] = list(filter(self.can_be_hit, self.enemies(seat)))
        return self._targets[seat]

    def can_be_hit(self, unit: Unit) -> bool:
        if unit.kind != LEADER or self.by_tape:
            return unit.kind != BLIND
        near, at = self.span(self.house.command.sheltered_within), unit.point
        for other in self.units.values():
            is_beside = other.owner == unit.owner and other.at and is_within(near, at, other.at)
            if is_beside and other.kind not in (LEADER, BLIND):
                return False
        return True

    def passengers(self, vehicle: str) -> list[Unit]:
        riders = (p for p in self.table.pieces.values() if p.traits.get("aboard") == vehicle)
        return [unit for unit in map(self._unit, riders) if unit and unit.aboard]

    def markers(self, kind: str) -> list[tuple[Piece, Point]]:
        if kind not in self._markers:
            public = [p for p in self.table.pieces.values() if p.kind == kind and p.audience == ALL]
            self._markers[kind] = [(p, at) for p in public if (at := self.locate(p.place))]
        return self._markers[kind]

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
        unit = Unit(piece.id, piece.owner, piece, profile, self.locate(piece.place), aboard)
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
