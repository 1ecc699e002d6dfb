"""What a line of the story is about, so that a page can point at it."""

from collections.abc import Sequence
from typing import Any

from domain import events as e
from projections.views.story_context import StoryContext


def subjects_of(told: Sequence[e.Payload], words: StoryContext) -> dict[str, Any]:
    """Members of a `Line`, from the events that it tells of. The last is its own."""
    last = told[-1]
    things = (getattr(each, name, None) for each in told for name in ("piece", "contact"))
    pieces: list[str] = list(filter(None, things))
    places = [place] if (place := getattr(last, "place", None)) else []
    route: list[str] = []
    rolls: list[e.DiceRolled | None] = []
    made_of: list[int | None] = []
    match last:
        case e.ArgumentMade():
            made_of = [last.details.get("sheet"), *last.details.get("actions", ())]
        case e.PieceMoved():
            places = [each for each in (last.origin, last.to) if each]
            route = places if len(places) == 2 else []
        case e.DiceRolled():
            rolls = [last]
        case e.Resolved():
            named = _ids_in(list(last.inputs.values()))
            pieces = [each for each in named if each in words.pieces]
            places = [each for each in named if words.scenario.map.has(each)]
            rolls = [words.recall(e.DiceRolled, n) for n in last.rolls]
    owners = (words.owners.get(piece) for piece in pieces)
    return {
        "side": getattr(last, "seat", None) or next(owners, None),
        "pieces": pieces,
        "places": places,
        "route": route,
        "made_of": [n for n in made_of if isinstance(n, int)],
        "dice": [(roll.sides, face) for roll in rolls if roll for face in roll.faces],
    }


def _ids_in(value: object) -> list[str]:
    if isinstance(value, list | tuple):
        return [each for item in value for each in _ids_in(item)]
    return [value] if isinstance(value, str) else []
