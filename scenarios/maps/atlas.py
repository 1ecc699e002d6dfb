"""Putting pieces and places on the map by their latitude and longitude."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import shapely

from domain.board import place_at
from domain.errors import Malformed, shortened
from domain.geography import MICRODEGREES
from scenarios.formats.cells import Cell
from scenarios.formats.degrees import position_in
from scenarios.formats.nodes import Finding, Node
from scenarios.formats.shorthand import Index
from scenarios.maps.projection import Projection

# As shares of the map's longer side.
_AT_A_POINT = 0.005
_JUST_OFFSHORE = 0.01


@dataclass
class Atlas:
    """Where each place of a map lies on the globe."""

    projection: Projection
    _places: list[Node] = field(default_factory=list)
    _shapes: list[Any] = field(default_factory=list)

    @property
    def globe(self) -> dict[str, int]:
        sides = self.projection.bounds._asdict()
        return {side: round(degrees * MICRODEGREES) for side, degrees in sides.items()}

    def give_size(self, board: Node) -> None:
        _, width, height = self.projection
        size: dict[str, object] = {"width": width, "height": height}
        if self.projection.is_of_the_globe and board["kind"].text != "table":
            size["globe"] = self.globe
        board.members.update(board.like(size).members)

    def add(self, place: Node, shape: Any) -> None:
        self._places.append(place)
        self._shapes.append(shape)

    def mark(self, place: Node) -> None:
        point = self._point(_taken_from(place))
        place.members["at"] = place.like([round(point.x), round(point.y)])
        self.add(place, point)

    def put(self, pieces: list[Node]) -> Iterator[Finding]:
        """Each goes to the town that it stands on, or else the smallest zone that it is in."""
        if not self._places:
            return
        side = max(self.projection.width, self.projection.height)
        tree, areas = shapely.STRtree(self._shapes), shapely.area(self._shapes)
        for piece in pieces:
            degrees = _taken_from(piece)
            point = self._point(degrees)
            here = [
                index
                for index in tree.query(point, "dwithin", side * _AT_A_POINT)
                if not areas[index] or self._shapes[index].covers(point)
            ]
            found = min(
                here or [tree.nearest(point)],
                key=lambda index: (areas[index], self._shapes[index].distance(point)),
            )
            # Where the places are only points, each has all the ground that is nearest to it.
            reach = side * (_JUST_OFFSHORE if areas.any() else 1 / 2)
            if self._shapes[found].distance(point) <= reach:
                piece.members["place"] = degrees.like(self._places[found]["id"].text)
            else:
                nearest = shortened(self._places[found]["name"].text)
                advice = "Correct its latitude and longitude, or give its Location."
                yield degrees.finding(f"This is in no zone. The nearest is {nearest}. {advice}")

    def stand(self, pieces: list[Node]) -> Iterator[Finding]:
        """On an open table, each stands just where it is said to."""
        for piece in pieces:
            degrees = _taken_from(piece)
            x, y = (round(along) for along in self._point(degrees).coords[0])
            if 0 <= x <= self.projection.width and 0 <= y <= self.projection.height:
                piece.members["place"] = degrees.like(place_at((x, y)))
            else:
                yield degrees.finding("This is off the map. Correct it, or widen the region.")

    def _point(self, degrees: Node) -> Any:
        return self.projection.drawn(shapely.Point(degrees.data))


def place_by_degrees(
    scenario: Node, atlas: Atlas | None, problems: list[Finding], doubts: list[Finding]
) -> None:
    """With no `atlas` from GeoJSON, a list of places can make one."""
    board = scenario["map"]
    if atlas and atlas.projection.is_of_the_globe:
        problems += _read_written_positions(scenario)
    places = [each for each in board["places"].items if each["degrees"].items]
    pieces = [each for each in scenario["pieces"].items if each["degrees"].items]
    if atlas is None and places and not (board["picture"].value or board["grid"].value):
        atlas = Atlas(Projection.fitting([shapely.Point(each["degrees"].data) for each in places]))
        atlas.give_size(board)
    if atlas and atlas.projection.is_of_the_globe:
        for place in (each for each in places if not each["at"].value):
            atlas.mark(place)
        put = atlas.stand if board["kind"].text == "table" else atlas.put
        problems += put([each for each in pieces if not each["place"].value])
    elif unplaced := [t for t in places + pieces if not (t["at"].value or t["place"].value)]:
        doubts.append(
            unplaced[0]["degrees"].finding(
                "The map has no latitudes and longitudes, so these place nothing. Name its "
                "region, take its places from GeoJSON, give a Location, or list the columns "
                "under 'ignore'."
            )
        )
    for thing in places + pieces:
        thing.members.pop("degrees", None)


def _read_written_positions(scenario: Node) -> Iterator[Finding]:
    """A place's `at` or a piece's `place` may be in degrees, or MGRS."""
    places = scenario["map"]["places"].items
    names = Index(places)
    for things, key in ((places, "at"), (scenario["pieces"].items, "place")):
        for thing in (each for each in things if not names.find(each[key].text)):
            try:
                if degrees := position_in(Cell(thing[key].text)):
                    thing.members["degrees"] = thing.members.pop(key).like(degrees)
            except Malformed as refusal:
                yield thing.members.pop(key).finding(refusal.message)
            unread = thing["traits"]["coordinates"]
            if unread.text and not (thing[key].value or thing["degrees"].value):
                advice = "Give degrees, such as 51.2N 3.5W, or MGRS."
                yield unread.finding(f"'{shortened(unread.text)}' is not a position. {advice}")


def _taken_from(thing: Node) -> Node:
    """Its degrees, which as traits would go stale as soon as it moved."""
    for key in ("latitude", "longitude", "coordinates", "mgrs"):
        thing["traits"].members.pop(key, None)
    return thing["degrees"]
