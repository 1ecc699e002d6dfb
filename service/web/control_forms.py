"""The small forms that a button beside a message or an inject opens. Each fills in a command."""

from typing import Any

from domain.engine.commands.injects import RESPONSES
from domain.engine.declared_forms import Files
from domain.engine.fields import Choice, Flag, Number, Text
from domain.engine.forms import Members, Omissible, readers
from domain.scenario import Scenario
from domain.values import MAX_NAME

_LONGEST_MINUTES = 1_000_000
_STATES = {"open": "Open", "in-hand": "In hand", "answered": "Answered", "declined": "Declined"}


def control_forms(scenario: Scenario) -> dict[str, Any]:
    to = readers("To", scenario.player_names)
    subject, text = _line("Subject"), _paragraphs("Message")
    when = "09:15, D+1 08:00 or H+0:45"
    inject: dict[str, Any] = {
        "sender": _line("From", "The harbour master"),
        "to": to,
        "subject": subject,
        "text": text,
        "attachments": Omissible(Files(), []),
        "expected": _paragraphs("What the players should do"),
    }
    forms = {
        "edit-message": Members(to=to, subject=subject, text=text, reason=_line("Why?")),
        "delay-message": Members(minutes=Number("Minutes", 1, _LONGEST_MINUTES)),
        "stop-message": Members(reason=_line("Why?"), tell_sender=Flag("Tell the sender")),
        "request": Members(
            owner=_line("Owner in control"),
            state=Omissible(Choice("State", _STATES), None),
            minutes=Omissible(Number("Minutes to answer, from now", 1, _LONGEST_MINUTES), None),
        ),
        "new-inject": Members(changes=Members(at=_line("Game time", when), **inject)),
        "edit-inject": Members(changes=Members(**inject)),
        "move-inject": Members(changes=Members(at=Text("Game time", when, MAX_NAME))),
        "mark-inject": Members(
            response=Choice("What did the players do?", RESPONSES), note=_line("Note")
        ),
    }
    return {name: form.schema() for name, form in forms.items()}


def reply_form(scenario: Scenario, *, is_controls: bool, is_a_request: bool) -> dict[str, Any]:
    """Control names its readers, since it can also reply to what they were never sent."""
    members: dict[str, Any] = {}
    if is_controls:
        members["character"] = _line("Write as", "The harbour master")
        members["to"] = readers("To", scenario.player_names)
    members["text"] = Text("Your reply", has_paragraphs=True)
    members["attachments"] = Omissible(Files(), [])
    if is_controls and is_a_request:
        members["keeps_open"] = Flag("Keep the request open")
    return dict(Members(**members).schema())


def _line(label: str, example: str = "") -> Omissible[str]:
    return Omissible(Text(label, example, MAX_NAME), "")


def _paragraphs(label: str) -> Omissible[str]:
    return Omissible(Text(label, has_paragraphs=True), "")
