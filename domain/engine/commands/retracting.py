"""Taking play back, and who is told of it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydantic import Field

from domain import events as e
from domain.engine import history
from domain.engine.commands.amending import is_an_amendment
from domain.engine.commands.declaration import Command, Envelope, EventNumber, Seats, seen_since
from domain.errors import Illegal, Malformed, Stale
from domain.fixes import DISCRETION
from domain.scenario import Scenario
from domain.seats import ALL, UMPIRE, WHITE_CELL_ONLY, Audience, either_of, only, shared_by
from domain.state import is_play
from domain.values import Sentence

if TYPE_CHECKING:
    from domain.engine.game import Game

_BOOKKEEPING = (e.CommandGiven, e.MarkerSet, e.CardDrawn)
"""These are often private in the course of public play."""


class Retract(Command):
    """The umpire takes play back to an earlier event."""

    given_by = (UMPIRE,)

    type: Literal["retract"]
    to: EventNumber
    reason: Sentence
    dice: e.DiceAgain = "same"
    audience: Seats | None = Field(
        default=None, description="Who hears the reason, if not those who saw all that is undone"
    )

    def audience_of_its_event(self, seat: str, scenario: Scenario, envelope: Envelope) -> Audience:
        return only(seat) if envelope.revision >= DISCRETION.revision else ALL

    def require_fresh(self, game: "Game", caller: str) -> None:
        self._require_no_play_since(game, caller)
        asked = self.as_input()
        for event in seen_since(self.to, game, caller) if self.seen is None else ():
            if isinstance(event.data, e.CommandGiven) and event.data.input == asked:
                raise Stale(
                    f"Event {event.n} has already made this retraction, and the game has moved on."
                    " To go back there again, give the version that you are looking at as 'seen'."
                )

    def carry_out(self, game: "Game", seat: str) -> None:
        journal, last = game.journal, game.state.version - 1
        if self.to > last:
            raise Malformed(f"There is no event {self.to}. The last one is {last}.")
        to = history.nearest_point(journal, game.state._replace(version=last), self.to)
        if any(map(is_an_amendment, history.forwards(journal, to, last))):
            raise Illegal("point", "This play began after that event. Choose a later one.")
        told, told_why = _Hearers(ALL, ALL)
        if game.state.cause.revision >= DISCRETION.revision:
            told, told_why = _hearers_of(history.forwards(journal, to, last))
        if self.audience is not None:
            told_why = game.scenario.audience(self.audience)
        by: dict[str, Any] = {"seat": UMPIRE, "person": self.person}
        reason = self.reason if told_why == told else ""
        journal.emit(e.Retracted(to=to, reason=reason, dice=self.dice, **by), told)
        if not reason:
            journal.emit(e.NoteMade(text=self.reason, **by), told_why)
        if self.dice == "fresh":
            drawn = history.ranges_drawn(journal.events(0, last))
            for counters in history.in_batches([*history.counters_past(drawn, game.state).items()]):
                journal.emit(e.DiceSkipped(counters=dict(counters)), WHITE_CELL_ONLY)
        else:
            # No seed would give shared dice again, so their faces are kept.
            shared = (
                each
                for each in history.forwards(journal, to, last)
                if getattr(each.data, "shared", None)
            )
            for ranges in history.in_batches(list(history.ranges_drawn(shared))):
                journal.emit(e.DiceInherited(ranges=tuple(ranges)), WHITE_CELL_ONLY)
        game.go_on()


class _Hearers(NamedTuple):
    of_the_retraction: Audience
    of_the_reason: Audience


def _hearers_of(taken_back: Iterable[e.Event]) -> _Hearers:
    """Whoever saw any of it is told. A reason may give any of it away, so it is for fewer."""
    played = [event for event in taken_back if is_play(event)]
    audiences = {event.audience for event in played}
    saw_any = either_of(*audiences)
    shown = {event.audience for event in played if not isinstance(event.data, _BOOKKEEPING)}
    # A list of seats that were told different things would show each that the other has a secret.
    told = saw_any if saw_any in audiences else ALL
    return _Hearers(told, shared_by(told, *shown))
