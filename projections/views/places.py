"""Where a place is, as a person would say it."""

from collections.abc import Iterator
from math import atan2, dist, pi

from domain.board import Board, Point

_WAYS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_NEAR = 1 / 40
"""Of the map's width."""


def mid_sentence(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name


def place_in_words(board: Board, place: str) -> str:
    """A hex or a point with no name of its own is told from the nearest thing that has one."""
    if place in board.named or (at := board.locate(place)) is None:
        return board.name_of(place)
    middle = ("the centre", (board.width // 2, board.height // 2))
    name, landmark = min(_landmarks(board), key=lambda each: dist(each[1], at), default=middle)
    name = mid_sentence(name)
    way = _WAYS[round(atan2(at[1] - landmark[1], at[0] - landmark[0]) * 4 / pi) % 8]
    if board.grid:
        return f"{board.name_of(place)} ({way} of {name})" if board.named else board.name_of(place)
    distance = board.distance(landmark, at)
    how_far = f"{distance:,.0f} {board.unit} " if board.unit else ""
    is_near = distance * board.scale < board.width * _NEAR or distance < 2
    where = f"by {name}" if is_near else f"{how_far}{way} of {name}"
    return f"{board.name_of(place)} ({where})" if board.is_geographic else f"a spot {where}"


def _landmarks(board: Board) -> Iterator[tuple[str, Point]]:
    for place in board.places:
        if not place.box and (at := board.locate(place.id)):
            yield place.name, at
    for feature in () if board.grid else board.features:
        if feature.name:
            x, y = (sum(along) // len(along) for along in zip(*feature.points, strict=True))
            yield feature.name, (x, y)
