"""What a seat can do besides answering, as forms. Each answer is the body of a command."""

from collections.abc import Iterable
from typing import Any

from domain.engine.commands.declaration import Tool
from domain.engine.fields import Choice, Text
from domain.engine.forms import Many, Members, Omissible
from domain.scenario import Scenario
from service.access.caller import Caller

_EXTENT = {"kind", "width", "height", "globe"}
_DICE_AGAIN = {"same": "The same dice", "fresh": "Fresh dice"}


def tools_for(caller: Caller, offered: Iterable[tuple[str, Tool]]) -> list[dict[str, Any]]:
    return [
        {"id": name, "command": command, "text": title, "schema": form.schema(), "given": given}
        | ({"label": label} if label else {})
        | ({"more": {"effects": "effects"}} if command == "ruling" else {})
        for command, (name, title, form, label, given) in offered
        if (
            caller.may_write_on(given["channel"]) if "channel" in given else caller.may == "release"
        )
    ]


def moment_forms() -> dict[str, Any]:
    """For what can be done at a moment of the past."""
    name = Omissible(Text("Name of the branch", "What if…", 200), "")
    return {
        "retract": Members(reason=Text("Reason"), dice=Choice("Then", _DICE_AGAIN)).schema(),
        "branch": Members(name=name, dice=Choice("Go on with", _DICE_AGAIN)).schema(),
        "questions": Members(
            questions=Omissible(Many("Research questions", Text("Question")), ())
        ).schema(),
    }


def names_for_forms(scenario: Scenario) -> dict[str, Any]:
    """What the controls need to know of a scenario."""
    board = scenario.map
    return {
        "seats": {seat.id: seat.name for seat in scenario.seats},
        "places": {place.id: place.name for place in board.places},
        "measure": {"scale": board.scale, "unit": board.unit, **board.model_dump(include=_EXTENT)},
    }
