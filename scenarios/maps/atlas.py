"""Putting pieces and places on the map by their latitude and longitude."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import shapely

from domain.errors import shortened
from scenarios.formats.nodes import Finding, Node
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

    def give_size(self, board: Node) -> None:
        size = {"width": self.projection.width, "height": self.projection.height}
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

    def _point(self, degrees: Node) -> Any:
        return self.projection.drawn(shapely.Point(degrees.data))


def place_by_degrees(
    scenario: Node, atlas: Atlas | None, problems: list[Finding], doubts: list[Finding]
) -> None:
    """With no `atlas` from GeoJSON, a list of places can make one."""
    board = scenario["map"]
    places = [each for each in board["places"].items if each["degrees"].items]
    pieces = [each for each in scenario["pieces"].items if each["degrees"].items]
    if atlas is None and places and not (board["picture"].value or board["grid"].value):
        atlas = Atlas(Projection.fitting([shapely.Point(each["degrees"].data) for each in places]))
        atlas.give_size(board)
    if atlas and atlas.projection.is_of_the_globe:
        for place in (each for each in places if not each["at"].value):
            atlas.mark(place)
        problems += atlas.put([each for each in pieces if not each["place"].value])
    elif unplaced := [t for t in places + pieces if not (t["at"].value or t["place"].value)]:
        doubts.append(
            unplaced[0]["degrees"].finding(
                "The map has no latitudes and longitudes, so these place nothing. Take the map's "
                "places from GeoJSON, give a Location, or list the columns under 'ignore'."
            )
        )
    for thing in places + pieces:
        thing.members.pop("degrees", None)


def _taken_from(thing: Node) -> Node:
    """Its degrees, which as traits would go stale as soon as it moved."""
    for key in ("latitude", "longitude", "coordinates"):
        thing["traits"].members.pop(key, None)
    return thing["degrees"]
