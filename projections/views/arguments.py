"""The log of arguments: each one whole, from its words to its outcome."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from domain import events as e
from domain.seats import Audience
from projections.read_models.queries import Logged


class ArgumentEntry(BaseModel):
    id: int
    turn: int
    seat: str
    person: str | None
    kind: str
    action: str
    result: str
    parent: int | None
    audience: Audience
    retracted: bool
    reasons: list[e.ReasonGiven]
    ratings: list[e.ArgumentRated] = []
    votes: list[e.VoteCast] = []
    notes: list[e.NoteMade] = []
    resolutions: list[e.Resolved] = []
    facts: list[str] = []
    narration: list[str] = []
    outcome: str | None = None
    succeeded: bool | None = None
    details: dict[str, Any] = {}
    revealed_at: int | None = None


def argument_entries(log: Iterable[Logged]) -> list[ArgumentEntry]:
    """A retracted argument keeps its whole story. One that stands loses its retracted parts.

    A secret one that is later revealed is one argument, under the number that it was made with.
    """
    entries: dict[int, ArgumentEntry] = {}
    for turn, event, retracted in log:
        data = event.data
        entry = entries.get(getattr(data, "argument", 0) or getattr(data, "reveals", 0))
        if isinstance(data, e.ArgumentMade):
            entries[event.n] = entry or _opened(data, event, turn, retracted)
        if entry and entry.retracted == retracted:
            _add(entry, event)
    return [entry for n, entry in entries.items() if n == entry.id]


def _opened(made: e.ArgumentMade, event: e.Event, turn: int, retracted: bool) -> ArgumentEntry:
    own_reasons = [
        e.ReasonGiven(argument=event.n, seat=made.seat, side="for", text=text, person=made.person)
        for text in made.reasons
    ]
    return ArgumentEntry(
        id=event.n,
        turn=turn,
        audience=event.audience,
        retracted=retracted,
        reasons=own_reasons,
        **made.model_dump(
            include={"seat", "person", "kind", "action", "result", "parent", "details"}
        ),
    )


def _add(entry: ArgumentEntry, event: e.Event) -> None:
    match payload := event.data:
        case e.ArgumentMade():
            entry.revealed_at, entry.audience = event.n, event.audience
        case e.ReasonGiven():
            entry.reasons.append(payload)
        case e.ArgumentRated():
            entry.ratings.append(payload)
        case e.VoteCast():
            entry.votes.append(payload)
        case e.NoteMade():
            entry.notes.append(payload)
        case e.Resolved():
            entry.resolutions.append(payload)
        case e.FactEstablished() if payload.text not in entry.facts:
            entry.facts.append(payload.text)
        case e.Narrated():
            entry.narration.append(payload.text)
        case e.ArgumentSettled():
            entry.outcome, entry.succeeded = payload.outcome, payload.succeeded
