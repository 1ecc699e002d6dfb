"""What is probably a slip on a map of zones, although a game can be played on it."""

from collections.abc import Iterable, Iterator

from domain.board import Board, Place
from domain.scenario import Problem

_MEANT = "or say `one_way: true` if that is meant"


def doubts_about(board: Board) -> Iterator[Problem]:
    if board.kind != "zones":
        return
    zones = [place for place in board.places if not _stands_apart(place)]
    reached = _reached(board, zones)
    has_routes = any(zone.adjacent for zone in zones)
    for index, place in enumerate(board.places):
        at = ("map", "places", index)
        if place.at and not (0 <= place.at[0] <= board.width and 0 <= place.at[1] <= board.height):
            yield (*at, "at"), f"This is off the map, which is {board.width} by {board.height}."
        if _stands_apart(place):
            continue
        for other in place.adjacent:
            if other in board.named and place.id not in board.named[other].adjacent:
                advice = f"Add '{place.id}' to what is adjacent to '{other}', {_MEANT}."
                yield (*at, "adjacent"), f"The way from '{place.id}' is one-way. {advice}"
        if has_routes and place.id not in reached:
            advice = f"Join it up under the map's 'links', {_MEANT}."
            yield at, f"The zone '{place.id}' is unreachable from the rest of the map. {advice}"


def _stands_apart(place: Place) -> bool:
    is_told_to = "adjacent" in place.model_fields_set and not place.adjacent
    return place.box or place.one_way or is_told_to


def _reached(board: Board, zones: list[Place]) -> set[str]:
    """From the heart of the map, and from wherever pieces are meant to come on."""
    regions: list[set[str]] = []
    seen: set[str] = set()
    for zone in zones:
        if zone.id not in seen:
            regions.append(_onwards_from(board, [zone.id]))
            seen |= regions[-1]
    entrances = (place.id for place in board.places if place.one_way)
    return max(regions, key=len, default=set()) | _onwards_from(board, entrances)


def _onwards_from(board: Board, starts: Iterable[str]) -> set[str]:
    frontier = list(starts)
    reached = set(frontier)
    while frontier:
        further = set(board.spaces.get(frontier.pop(), ())) - reached
        reached |= further
        frontier += further
    return reached
