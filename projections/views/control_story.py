"""The story's sentences for messages, the clock, injects and forms."""

from collections.abc import Callable
from typing import Any

from domain import events as e
from domain.engine.fields import spoken
from domain.seats import ALL
from projections.views.clock_view import RESULTS
from projections.views.phrases import quoted
from projections.views.sheets import answers_to, in_lines
from projections.views.story_context import StoryContext


def _sent(words: StoryContext, sent: e.MessageSent) -> list[str]:
    to = "everybody" if sent.to == ALL else words.say("{to:seat?}", {"to": sent.to}) or "control"
    channel = words.scenario.channel_by_id[sent.channel].name
    answers = in_lines(answers_to(sent.form, sent.answers, words)) if sent.form else ()
    return [
        f"{words.sender(sent.sender)} writes to {to}: {sent.subject or sent.text}",
        sent.text if sent.subject else "",
        *answers,
        *(f"Attached: {each.name}" for each in sent.attachments),
        f"On {channel}{', by way of control' if sent.held else ''}",
    ]


def _reviewed(words: StoryContext, reviewed: e.MessageReviewed) -> list[str]:
    verb = {"released": "passes on", "delayed": "delays", "stopped": "stops"}[reviewed.decision]
    edited = ", edited" if reviewed.changes else ""
    return [f"Control {verb} {_message(words, reviewed.message)}{edited}.", reviewed.reason]


def _request(words: StoryContext, changed: e.RequestChanged) -> list[str]:
    request = f"The request {_message(words, changed.request)}"
    if changed.owner:
        return [f"{request} is with {changed.owner}."]
    return [f"{request} is {spoken(changed.state).lower()}."] if changed.state else []


def _clock(words: StoryContext, clock: e.ClockSet) -> list[str]:
    time = words.scenario.calendar.label(clock.game)
    rate = f", {clock.rate} times as fast as real time" if clock.rate > 1 else ""
    return [
        f"The clock runs from {time}{rate}." if clock.running else f"The clock stands at {time}."
    ]


def _deadline(words: StoryContext, deadline: e.DeadlineSet) -> list[str]:
    return [f"A deadline is set: {deadline.name}.", RESULTS[deadline.result]]


def _deadline_ended(words: StoryContext, ended: e.DeadlineEnded) -> list[str]:
    return [f"{'Time is up' if ended.how == 'passed' else 'A deadline is lifted'}: {ended.name}."]


def _planned(words: StoryContext, planned: e.InjectPlanned) -> list[str]:
    verb = {True: "holds", False: "lets go of", None: "changes"}[planned.held]
    return [f"Control {verb} inject {planned.inject}.", planned.reason]


def _marked(words: StoryContext, marked: e.InjectMarked) -> list[str]:
    return [
        f"The response to inject {marked.inject}: {spoken(marked.response).lower()}.",
        marked.note,
    ]


def _handed_in(words: StoryContext, handed: e.FormHandedIn) -> list[str]:
    form = words.scenario.form_by_id[handed.form].name
    lines = in_lines(answers_to(handed.form, handed.answers, words))
    return [f"{words.seat(handed.seat)} hands in its {form}.", *lines]


def _message(words: StoryContext, n: int) -> str:
    sent = words.recall(e.MessageSent, n)
    return quoted(sent.subject or sent.text) if sent else "a message"


SENTENCES: dict[type[e.Payload], tuple[str, Callable[[StoryContext, Any], list[str]]]] = {
    e.MessageSent: ("message", _sent),
    e.MessageReviewed: ("message", _reviewed),
    e.RequestChanged: ("message", _request),
    e.KeyEnrolled: (
        "device",
        lambda words, new: [f"{words.seat(new.seat)} has a new device.", f"Key {new.key[:8]}"],
    ),
    e.ClockSet: ("clock", _clock),
    e.DeadlineSet: ("clock", _deadline),
    e.DeadlineEnded: ("clock", _deadline_ended),
    e.InjectPlanned: ("inject", _planned),
    e.InjectFired: ("inject", lambda words, fired: [f"Inject {fired.inject} is fired."]),
    e.InjectMarked: ("inject", _marked),
    e.FormHandedIn: ("argument", _handed_in),
}
