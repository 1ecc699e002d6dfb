"""Reading the map: whose a zone is, and who is in it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from domain.board import Board
from domain.rulesets.israel_hizbullah.options import HIZBULLAH, ISRAEL, LEBANON, Game, Options
from domain.table import Piece, Table

MILITIA, REGULARS, ARTILLERY, NAVAL = "militia", "infantry", "artillery", "naval"
CIVILIANS, REFUGEES, CAMP, DESTRUCTION = "civilians", "refugees", "camp", "destruction"


class Ground(NamedTuple):
    """The table at one moment, as the rules or a bot can see it."""

    table: Table
    board: Board
    rules: Options

    def trait(self, place: str | None, name: str) -> Any:
        return self.board.named[place].traits.get(name) if place in self.board.named else None

    def zones(self, country: str | None = None) -> list[str]:
        """On land."""
        land = self.board.dry_land
        if country is None:
            return list(land)
        countries = self.board.by_trait.get("country", {})
        return [place for place, its in countries.items() if its == country and place in land]

    def sea(self) -> list[str]:
        return [place.id for place in self.board.places if place.terrain == "sea"]

    def is_land(self, place: str | None) -> bool:
        return place in self.board.dry_land

    def neighbours(self, zone: str) -> list[str]:
        return [other for other in self.board.spaces[zone] if self.is_land(other)]

    def is_combat_unit(self, piece: Piece) -> bool:
        forces = self.rules.forces.get(piece.owner or "")
        return forces is not None and piece.kind in forces.modifiers

    def troops(self, *owners: str, zone: str | None = None) -> list[Piece]:
        """Ground combat units on the map."""
        land, pieces = self.board.dry_land, self.table.pieces.values()
        there = pieces if zone is None else self.table.pieces_at(zone)
        return [
            p for p in there if p.owner in owners and p.place in land and self.is_combat_unit(p)
        ]

    def held_against(self, seat: str) -> set[str]:
        """Zones that the other side's troops occupy."""
        enemies = (HIZBULLAH, LEBANON) if seat == ISRAEL else (ISRAEL,)
        return {unit.place for unit in self.troops(*enemies) if unit.place}

    def solely_israeli(self) -> list[str]:
        """Lebanese zones that the IDF has to itself."""
        alone = self.held_against(HIZBULLAH) - self.held_against(ISRAEL)
        return [zone for zone in self.zones(LEBANON) if zone in alone]

    def free_shiite_zones(self) -> list[str]:
        occupied = self.held_against(HIZBULLAH)
        shiite = (z for z in self.zones(LEBANON) if self.trait(z, "community") == "shiite")
        return [zone for zone in shiite if zone not in occupied]

    def count(self, zone: str, *kinds: str) -> int:
        return sum(piece.kind in kinds for piece in self.table.pieces_at(zone))

    def density(self, zone: str) -> int:
        return 1 + self.count(zone, CIVILIANS, REFUGEES, CAMP)

    def waiting_in(self, box: str, owner: str) -> list[Piece]:
        return [piece for piece in self.table.pieces_at(box) if piece.owner == owner]

    def steps_from(self, starts: Iterable[str], within: Iterable[str]) -> dict[str, int]:
        """How far each of these places is from the nearest start."""
        steps = dict.fromkeys(starts, 0)
        allowed, frontier = set(within), list(steps)
        for here in frontier:
            for onward in self.board.spaces[here]:
                if onward in allowed and onward not in steps:
                    steps[onward] = steps[here] + 1
                    frontier.append(onward)
        return steps


def ground(game: Game) -> Ground:
    return Ground(game.table, game.board, game.rules)
