"""The story's sentences for contacts, and for marks on a side's map."""

from collections.abc import Callable
from typing import Any

from domain import events as e
from projections.views.story_context import StoryContext


def _reported(words: StoryContext, contact: e.ContactReported) -> list[str]:
    seen = f"{words.seat(contact.seat)} has a report of {words.piece(contact.contact)}"
    is_late = words.started and contact.turn < words.started.turn
    return [
        f"{seen}, at {words.format_field(contact.place, 'place')}.",
        contact.confidence.capitalize(),
        f"Seen in {words.turn(contact.turn, {})}" if is_late else "",
        f"Source: {contact.source}" if contact.source else "",
        f"Passed on by {words.seat(contact.passed_by)}" if contact.passed_by else "",
    ]


def _explained(words: StoryContext, explained: e.ContactExplained) -> list[str]:
    truth = explained.piece
    return [f"It is really {words.piece(truth)}." if truth else "There is nothing behind it."]


def _dropped(words: StoryContext, dropped: e.ContactDropped) -> list[str]:
    return [f"{words.seat(dropped.seat)} no longer holds {words.piece(dropped.contact)}."]


def _marked(words: StoryContext, marked: e.MapMarked) -> list[str]:
    shape = "a guess" if marked.shape == "guess" else f"an {marked.shape}"
    return [f"{words.seat(marked.seat)} marks {shape} on its map.", marked.text]


SENTENCES: dict[type[e.Payload], tuple[str, Callable[[StoryContext, Any], list[str]]]] = {
    e.ContactReported: ("contact", _reported),
    e.ContactExplained: ("contact", _explained),
    e.ContactDropped: ("contact", _dropped),
    e.MapMarked: ("contact", _marked),
}
