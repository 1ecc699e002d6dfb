"""Where events go as they happen."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from domain import events as e
from domain.errors import RulesFault
from domain.seats import ALL, Audience
from domain.state import Position, State, fold, replay

MAX_EVENTS_PER_COMMAND = 100_000

EventHook = Callable[[e.Event], None]


class Past(Protocol):
    """A game's earlier events, wherever they are kept."""

    def events(self, after: int, upto: int) -> Iterable[e.Event]: ...

    def state_at(self, n: int) -> State: ...


class NoPast:
    """For a game that has yet to be stored, or never will be."""

    def events(self, after: int, upto: int) -> Iterable[e.Event]:
        return ()

    def state_at(self, n: int) -> State:
        return State()


class KeptPast:
    """All of a game's events, in memory."""

    def __init__(self, events: Sequence[e.Event]) -> None:
        self._events = events

    def events(self, after: int, upto: int) -> Iterable[e.Event]:
        return self._events[after:upto]

    def state_at(self, n: int) -> State:
        return replay(State(), self._events[:n], self.state_at)


class TapeEnded(Exception):
    """The state being resumed is from the middle of a command."""


class Journal:
    """Numbers each new event and folds it into the state.

    While a phase is being resumed, the rules' events are taken from the tape instead.
    """

    def __init__(self, past: Past, state: State, on_event: EventHook | None = None) -> None:
        self.state = state
        self.unsaved: list[e.Event] = []
        self.tape: deque[e.Event] | None = None
        self._past = past
        self.saved = state
        self._on_event = on_event

    def emit(self, payload: e.Payload, audience: Audience = ALL) -> int:
        """Record it, and give its event's number."""
        if self.tape is not None:
            return self._replay(payload, self.tape)
        n = self.state.version + 1
        is_a_cause = type(payload) in (e.CommandGiven, e.GameCreated, e.GameBranched)
        event = e.Event(n, payload, audience, n if is_a_cause else self.state.cause.n)
        if n - event.cause > MAX_EVENTS_PER_COMMAND:
            raise RulesFault("The rules ran on without ever waiting for anybody.")
        if self._on_event:
            self._on_event(event)
        self.state = fold(self.state, event, self.state_at)
        self.unsaved.append(event)
        return n

    def rewind_to_phase_start(self) -> None:
        position = self.state.position
        self.tape = deque(position.tape)
        opening = Position(table=position.opening, opening=position.opening)
        self.state = self.state._replace(position=opening)

    def roll_back(self, state: State) -> None:
        del self.unsaved[state.version - self.saved.version :]
        self.state = state

    def mark_saved(self) -> None:
        """The past now holds every event."""
        self.unsaved = []
        self.saved = self.state

    def events(self, after: int, upto: int) -> Iterator[e.Event]:
        saved = self.saved.version
        if after < saved:
            yield from self._past.events(after, min(upto, saved))
        yield from self.unsaved[max(after - saved, 0) : max(upto - saved, 0)]

    def state_at(self, n: int) -> State:
        if n <= self.saved.version:
            return self._past.state_at(n)
        return replay(self.saved, self.events(self.saved.version, n), self._past.state_at)

    def _replay(self, payload: e.Payload, tape: deque[e.Event]) -> int:
        if payload.scope == "session":
            return 0  # A rule may leave a note, which is not taped.
        if not tape:
            raise TapeEnded
        event = tape.popleft()
        if _settled_part(event.data) != _settled_part(payload):
            raise RulesFault(
                f"The rules no longer give event {event.n} ({event.type}) as it was recorded, so"
                " this game can't go on. Were they changed without a new version?"
            )
        self.state = fold(self.state, event, self.state_at)
        return event.n


def _settled_part(payload: e.Payload) -> object:
    """All that a phase must give again. Who throws which die depends on the session too."""
    match payload:
        case e.DiceRolled():
            return payload.stream, payload.sides
        case e.CardDrawn():
            return payload.stream, payload.remaining
        case e.PromptOpened(kind="roll"):
            return payload.about
    return payload
