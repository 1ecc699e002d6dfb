"""What the desk needs to lay out written moves, whichever ruleset asked for them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from projections.views.game_view import ActionView, ArgumentView, GameView
from projections.views.sheets import AnswerView


def is_on_the_desk(argument: ArgumentView) -> bool:
    return "sheet" in argument.details or "actions" in argument.details


def offers_for(argument: ArgumentView, view: GameView) -> Iterator[tuple[ActionView, Any]]:
    """The actions whose forms can name it, each with the answer that does."""
    for action in view.actions:
        if action.seat == view.seat and (fill := _naming(str(argument.id), action.form)):
            yield action, fill


def _naming(option: str, schema: Mapping[str, Any]) -> Any:
    """The least answer that chooses this option, or None."""
    if option in schema.get("enum", ()):
        return option
    if "items" in schema:
        return [item] if (item := _naming(option, schema["items"])) else None
    members = ((name, _naming(option, each)) for name, each in schema.get("properties", {}).items())
    return {name: value for name, value in members if value} or None


def marks_of(answers: Sequence[AnswerView]) -> dict[str, str | None]:
    """The attributes by which the map points at some answers."""
    pieces = " ".join(piece for each in answers for piece in each.pieces)
    places = " ".join(place for each in answers for place in each.places)
    return {"data-pieces": pieces or None, "data-places": places or None}
