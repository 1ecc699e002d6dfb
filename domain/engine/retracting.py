"""Who is told that play has been taken back, and who is told why."""

from collections.abc import Iterable
from typing import NamedTuple

from domain import events as e
from domain.seats import ALL, Audience, either_of, shared_by
from domain.state import is_play

_BOOKKEEPING = (e.CommandGiven, e.MarkerSet, e.CardDrawn)
"""These are often private in the course of public play."""


class Hearers(NamedTuple):
    of_the_retraction: Audience
    of_the_reason: Audience


def hearers_of(taken_back: Iterable[e.Event]) -> Hearers:
    """Whoever saw any of it is told. A reason may give any of it away, so it is for fewer."""
    played = [event for event in taken_back if is_play(event)]
    audiences = {event.audience for event in played}
    saw_any = either_of(*audiences)
    shown = {event.audience for event in played if not isinstance(event.data, _BOOKKEEPING)}
    # A list of seats that were told different things would show each that the other has a secret.
    told = saw_any if saw_any in audiences else ALL
    return Hearers(told, shared_by(told, *shown))
