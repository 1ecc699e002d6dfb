"""What a seat can do besides answering, as forms. Each answer is the body of a command."""

from typing import Any

from domain.engine.fields import Choice, Field, Flag, Number, Text
from domain.engine.forms import Many, Members, Omissible, Readers
from domain.scenario import Scenario
from domain.seats import ALL, SCRIBE, UMPIRE
from projections.views.game_view import GameView
from service.web.new_game import any_seats

Tool = dict[str, Any]

_WHITE_CELL = "The white cell"
_DICE_AGAIN = {"same": "The same dice", "fresh": "Fresh dice"}


def tools_for(seat: str, view: GameView, scenario: Scenario) -> list[Tool]:
    if view.ended or seat not in (*scenario.players, UMPIRE, SCRIBE):
        return []
    names = {player.id: player.name for player in scenario.players.values()}
    others = {other: name for other, name in names.items() if other != seat}
    to = _readers("To (the white cell reads every message)", others | {UMPIRE: _WHITE_CELL})
    tools = [_tool("note", "Send a message", text=Text("Message"), audience=to)]
    return tools + _umpires_tools(view, names) if seat == UMPIRE else tools


def _umpires_tools(view: GameView, names: dict[str, str]) -> list[Tool]:
    waited_for = {prompt.seat: names.get(prompt.seat, "The umpire") for prompt in view.prompts}
    reason = Text("Reason")
    ruling = _tool(
        "ruling",
        "Rule, inject, or change the table",
        reason=Text("Reason, which all who are told can read"),
        text=Omissible(Text("Announcement"), ""),
        audience=_readers("Who is told?", names | {UMPIRE: _WHITE_CELL}),
    )
    sources = {"table": "Real dice", "seed": "Rolled by whitecell"}
    return [
        # The effects list every piece, so the page fetches their form only when it is wanted.
        ruling | {"more": {"effects": "effects"}},
        _tool(
            "dice",
            "Choose the dice",
            once=Omissible(Flag("For the next roll only"), False),
            source=Choice("Dice", sources),
        ),
        _tool(
            "dice",
            "Roll in private",
            audience=_readers("Who sees the dice and the result?", names | {UMPIRE: _WHITE_CELL}),
            once=Omissible(Flag("For the next roll only"), False),
            source=Omissible(Choice("With other dice", sources), None),
        )
        | {"id": "screen", "label": "Show the dice"},
        _tool("skip", "Skip a seat", player=Choice("Who", waited_for), reason=reason),
        _tool(
            "autoplay",
            "Let bots answer",
            answers=Number("How many answers", 1, 1000),
            seats=any_seats("Only for", names | {UMPIRE: "The umpire"}),
        ),
        _tool(
            "end",
            "End the game",
            reason=reason,
            winner=Omissible(Choice("Winner", names), None),
        ),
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
        "measure": {"scale": board.scale, "unit": board.unit},
    }


def _readers(label: str, seats: dict[str, str]) -> Field[Any]:
    return Readers(Many(label, Choice("Seat", seats), least=1, distinct=True), everybody=ALL)


def _tool(command: str, title: str, /, **fields: Field[Any]) -> Tool:
    schema = Members(**fields).schema()
    return {"id": command, "command": command, "text": title, "schema": schema}
