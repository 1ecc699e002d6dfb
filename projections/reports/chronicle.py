"""A whole game as one seat saw it, with each event's turn and whether it still stands."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from domain import events as e
from domain.scenario import Scenario
from domain.secrecy import Viewer
from domain.table import Table, contact_label
from domain.wording import Wording
from projections.read_models.queries import Logged
from projections.views.arguments import ArgumentEntry, argument_entries
from projections.views.phrases import Phrasebook
from projections.views.retractions import Retractions
from projections.views.story import Line, tell

H = TypeVar("H", bound=e.Payload)

_SET_UP = e.PhaseStarted(turn=0, phase="set-up")
_OPENINGS = e.GameCreated, e.GameBranched


class Chronicle:
    """`scenario` is the viewer's own copy. Nothing here knows more than the viewer does."""

    def __init__(
        self,
        game: str,
        events: Iterable[e.Event],
        scenario: Scenario,
        wording: Wording,
        viewer: Viewer,
    ) -> None:
        self.game = game
        self.events = list(viewer.sift(events))
        self.scenario = scenario
        self.viewer = viewer
        self.by_number = {event.n: event for event in self.events}
        self.wording = wording
        self._retractions = Retractions(self.events)

    @property
    def name(self) -> str:
        """The game's own, or else its scenario's."""
        latest_first = (event.data for event in reversed(self.events))
        opened = next(each for each in latest_first if isinstance(each, _OPENINGS))
        return opened.name or self.scenario.name

    def stands(self, n: int) -> bool:
        return n in self.by_number and not self._retractions.took_back(n)

    def every(self, kind: type[H]) -> Iterator[tuple[int, H]]:
        """Retracted or not, with their numbers."""
        return ((n, data) for n, data, _, _ in self.events if isinstance(data, kind))

    def standing(self, kind: type[H]) -> Iterator[tuple[int, H]]:
        return ((n, data) for n, data in self.every(kind) if self.stands(n))

    def events_from(self, n: int) -> Iterator[e.Event]:
        first = bisect_left(self.events, n, key=lambda event: event.n)
        return (self.events[index] for index in range(first, len(self.events)))

    def phase_of(self, n: int) -> e.PhaseStarted:
        return self._phases[n]

    def turn_of(self, n: int) -> int:
        return self._phases[n].turn

    def turn_name(self, n: int) -> str:
        return self.words.turn(self._phases[n].turn, self._phases[n].about)

    def sentence(self, n: int) -> str:
        return self.lines[n].text if n in self.lines else ""

    def cause_of(self, n: int) -> e.Payload | None:
        """The command that led to this event, if the viewer may know of it."""
        cause = self.by_number.get(self.by_number[n].cause)
        return cause.data if cause else None

    def seat_behind(self, n: int) -> str | None:
        return getattr(self.cause_of(n), "seat", None)

    def time_of(self, n: int) -> str:
        """A seat knows when its own commands were given, and any that were public."""
        return str(getattr(self.cause_of(n), "time", ""))

    def first_number_of(self, argument: int | None) -> int | None:
        """A secret argument gets a second when it is revealed."""
        made = self.by_number.get(argument or 0)
        secret = getattr(made.data, "reveals", None) if made else None
        return secret if secret in self.by_number else argument

    @cached_property
    def lines(self) -> dict[int, Line]:
        told = tell(self.events, self.scenario, self.wording, self.viewer)
        return {line.n: line for line in told}

    @cached_property
    def words(self) -> Phrasebook:
        """Knows every piece and argument, long gone or not."""
        words = Phrasebook(self.wording, self.scenario, Table())
        words.pieces |= {
            put.contact: put.name or contact_label(put.contact, put.kind)
            for _, put in self.every(e.ContactReported)
        }
        words.pieces |= {put.piece: put.name for _, put in self.every(e.PiecePlaced) if put.name}
        words.arguments |= {n: made.action for n, made in self.every(e.ArgumentMade)}
        return words

    @cached_property
    def arguments(self) -> list[ArgumentEntry]:
        log = (Logged(self.turn_of(ev.n), ev, not self.stands(ev.n)) for ev in self.events)
        return argument_entries(log)

    @cached_property
    def argument_behind(self) -> dict[int, int]:
        """For each event that came of an argument, its number."""
        behind: dict[int, int] = {}
        argument = None
        for event in self.events:
            match data := event.data:
                case e.CommandGiven() | e.PhaseStarted():
                    argument = None
                case e.PromptClosed() if data.prompt in self.by_number:
                    about = getattr(self.by_number[data.prompt].data, "about", {})
                    argument = about.get("argument")
                case _:
                    argument = getattr(data, "argument", None) or argument
            if first := self.first_number_of(argument):
                behind[event.n] = first
        return behind

    @cached_property
    def _phases(self) -> dict[int, e.PhaseStarted]:
        phases, phase = {0: _SET_UP}, _SET_UP
        for n, data, _, _ in self.events:
            phases[n] = phase = data if isinstance(data, e.PhaseStarted) else phase
            if isinstance(data, e.Retracted):
                phase = phases[max(earlier for earlier in phases if earlier <= data.to)]
        return phases
