"""The two sides as they stand on the map. The rules and the bots read the table through this."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from domain.errors import RulesFault
from domain.fixes import DISCRETION
from domain.mechanics.hexes import HexMap, Paths, hex_map
from domain.rulesets.hex.options import Chooser, Game, Options
from domain.scenario import Scenario
from domain.seats import ALL
from domain.secrecy import Viewer
from domain.table import Piece, Table

POINTS = "points"
"""The trait that makes a named hex a city."""

LAST_OCCUPIERS = "last-occupiers"


def points_track(seat: str) -> str:
    return f"{seat}-points"


def power_track(seat: str) -> str:
    return f"{seat}-power"


def sides(scenario: Scenario, rules: Options) -> tuple[str, str]:
    """In the order of play."""
    one, other = scenario.players
    return (other, one) if rules.house.moves_first == other else (one, other)


def enemy_of(seat: str, scenario: Scenario) -> str:
    one, other = scenario.players
    return other if seat == one else one


def chooser(game: Game, owner: str, who: Chooser) -> str:
    return owner if who == "owner" else enemy_of(owner, game.scenario)


def ids(pieces: Iterable[Piece]) -> tuple[str, ...]:
    return tuple(piece.id for piece in pieces)


class Forces:
    """One moment's view. A piece that is off the hexes, or has no owner, takes no part."""

    def __init__(self, table: Table, scenario: Scenario, rules: Options) -> None:
        if scenario.map.grid is None:
            raise RulesFault("These rules need a map of hexes.")
        self.table = table
        self.scenario = scenario
        self.rules = rules
        self._grid = scenario.map.grid
        self._known: dict[str, Forces] = {}
        self._paths: dict[tuple[str, str, int], Paths] = {}
        self.cities: Mapping[str, int] = scenario.map.by_trait.get(POINTS, {})
        self.stacks: dict[str, dict[str, list[Piece]]] = {seat: {} for seat in scenario.players}
        self.total_power = dict.fromkeys(scenario.players, 0)
        self._has_hidden_pieces = False
        hexes, powers, stacks = self._grid.terrain, rules.powers, self.stacks
        for piece in table.pieces.values():
            owner, place = piece.owner, piece.place
            if owner in stacks and place in hexes:
                stacks[owner].setdefault(place, []).append(piece)
                self.total_power[owner] += powers[piece.kind]
            if piece.audience != ALL:
                self._has_hidden_pieces = True

    @classmethod
    def of(cls, game: Game) -> "Forces":
        """Shared until a piece changes, so leave its stacks as they are."""
        forces = game.reckoned(cls._of, game.table.pieces)
        forces.table = game.table
        return forces

    @classmethod
    def _of(cls, game: Game) -> "Forces":
        return cls(game.table, game.scenario, game.rules)

    def known_to(self, seat: str) -> "Forces":
        """Without the pieces that the umpire has hidden from this seat."""
        if not self._has_hidden_pieces or not self.table.has(DISCRETION):
            return self
        if seat not in self._known:
            self._known[seat] = Forces(Viewer(seat).table(self.table), self.scenario, self.rules)
        self._known[seat].table = self.table
        return self._known[seat]

    def enemy(self, seat: str) -> str:
        return enemy_of(seat, self.scenario)

    # Pieces

    def pieces(self, seat: str) -> list[Piece]:
        return [piece for stack in self.stacks[seat].values() for piece in stack]

    def at(self, seat: str, place: str) -> list[Piece]:
        return self.stacks[seat].get(place, [])

    def power(self, pieces: Iterable[Piece]) -> int:
        powers, power = self.rules.powers, 0
        for piece in pieces:
            power += powers[piece.kind]
        return power

    def power_at(self, seat: str, place: str) -> int:
        stack = self.stacks[seat].get(place)
        return self.power(stack) if stack else 0

    def weakest_first(self, pieces: Iterable[Piece]) -> list[Piece]:
        return sorted(pieces, key=lambda piece: self.rules.powers[piece.kind])

    def contested(self) -> list[str]:
        one, other = self.stacks.values()
        return sorted(place for place in one if place in other)

    # Movement

    @cached_property
    def hexes(self) -> HexMap:
        return hex_map(self._grid, self.rules.costs)

    def pace(self, group: Iterable[Piece]) -> int:
        allowances = [self.rules.paces[piece.kind] for piece in group]
        return min(allowances) if self.rules.house.group_pace == "slowest" else max(allowances)

    def paths(self, seat: str, origin: str, pace: int) -> Paths:
        known = self.known_to(seat) if self._has_hidden_pieces else self
        if (seat, origin, pace) not in known._paths:
            stops = known.stacks[self.enemy(seat)] if self.rules.house.enemy_hex_ends_move else ()
            known._paths[seat, origin, pace] = self.hexes.paths(origin, pace, stops)
        return known._paths[seat, origin, pace]

    # Combat

    def defence(self, place: str) -> int:
        """What the ground multiplies a defender's power by."""
        terrain = self.rules.terrain.get(self._grid.terrain[place])
        return terrain.defence if terrain else 1

    # Cities

    def holders(self, contested_go_to: str | None = None) -> dict[str, str]:
        """Who controls each city that anybody does."""
        last: Mapping[str, str] = self.table.marker(LAST_OCCUPIERS, {})
        (one, ones_hexes), (other, others_hexes) = self.stacks.items()
        holders = {}
        for city in self.cities:
            if city in ones_hexes:
                holder = contested_go_to if city in others_hexes else one
            else:
                holder = other if city in others_hexes else last.get(city)
            if holder:
                holders[city] = holder
        return holders
