"""What a reader knows from the events so far, which is the same wherever the reading began."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from domain import events as e
from domain.scenario import Scenario
from domain.secrecy import Viewer
from domain.table import Table, contact_label
from domain.wording import Wording
from projections.views.phrases import Phrasebook, quoted
from projections.views.retractions import Retractions

H = TypeVar("H", bound=e.Payload)


def is_landmark(event: e.Event) -> bool:
    """Whether later sentences depend on it, without giving its number."""
    match data := event.data:
        case e.PhaseStarted() | e.PiecePlaced() | e.Retracted():
            return True
        case e.ContactReported() | e.ContactExplained():
            return True
        case e.PieceChanged():
            return bool(data.name or data.owner)
        case e.CardMoved():
            return bool(data.face)
    return False


class Earlier(NamedTuple):
    """What came before a story's first event: all its landmarks, and any event by number."""

    landmarks: Sequence[e.Event]
    event: Callable[[int], e.Event | None]


THE_BEGINNING = Earlier((), lambda n: None)


class StoryContext(Phrasebook):
    """A phrasebook that learns from each event that its viewer sees, and from nothing else."""

    def __init__(
        self, wording: Wording, scenario: Scenario, viewer: Viewer, earlier: Earlier
    ) -> None:
        super().__init__(wording, scenario, Table())
        self._viewer = viewer
        self._earlier = earlier
        self._events: dict[int, e.Event | None] = {}
        self._landmarks = list(viewer.sift(earlier.landmarks))
        self._first_names = self.pieces
        self._learn_afresh()

    def learn(self, event: e.Event) -> None:
        self._events[event.n] = event
        if is_landmark(event):
            self._landmarks.append(event)
            self._take_in(event.data)
        if isinstance(event.data, e.Retracted):
            self._learn_afresh()

    def recall(self, kind: type[H], n: int) -> H | None:
        """What event `n` says, if it is of this kind and the viewer saw it."""
        event = self._seen(n)
        return event.data if event and isinstance(event.data, kind) else None

    def speaker_behind(self, n: int) -> str | None:
        """Who gave the command that led to event `n`, if the viewer saw that command."""
        event = self._seen(n)
        given = self.recall(e.CommandGiven, event.cause) if event else None
        return given.person if given else None

    def piece(self, piece: str) -> str:
        return self.pieces.get(piece, "an unseen piece")

    def argument(self, argument: int) -> str:
        made = self.recall(e.ArgumentMade, argument)
        return quoted(made.action) if made else "a secret argument"

    def _seen(self, n: int) -> e.Event | None:
        if n not in self._events:
            event = self._earlier.event(n)
            self._events[n] = next(self._viewer.sift([event] if event else []), None)
        return self._events[n]

    def _learn_afresh(self) -> None:
        self.started: e.PhaseStarted | None = None
        self.owners: dict[str, str | None] = {}
        self.pieces, self.faces = dict(self._first_names), {}
        retractions = Retractions(self._landmarks)
        for event in self._landmarks:
            if not retractions.took_back(event.n):
                self._take_in(event.data)

    def _take_in(self, payload: e.Payload) -> None:
        match payload:
            case e.PhaseStarted():
                self.started = payload
            case e.PiecePlaced() | e.PieceChanged():
                piece = payload.piece
                self.pieces[piece] = payload.name or self.pieces.get(piece, piece)
                self.owners[piece] = payload.owner or self.owners.get(piece)
            case e.ContactReported():
                label = payload.name or contact_label(payload.contact, payload.kind)
                self.pieces[payload.contact] = label
            case e.ContactExplained():
                self.pieces[payload.contact] = self.explained(
                    self.piece(payload.contact), payload.piece
                )
            case e.CardMoved(face=str(face)):
                self.faces |= dict.fromkeys(payload.cards, face)
