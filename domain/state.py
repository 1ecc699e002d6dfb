"""A game's state, as a pure fold of its events. No rule runs here."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from domain import events as e
from domain.seats import Audience
from domain.session import Session, after_a_retraction, fold_session
from domain.session.dice import Dice
from domain.table import Table
from domain.table_fold import fold_table, without

BRIEFING = "briefing"
"""The phase before the umpire starts play."""

COMMANDS_FOR_THE_RULES = (
    "answer",
    "skip",
    "act",
    "ruling",
    "fire-inject",
    "time-up",
    "reveal-dice",
    "amend",
)


class Prompt(NamedTuple):
    id: int
    seat: str
    kind: str
    about: Mapping[str, Any]
    audience: Audience

    @property
    def is_for_shared_dice(self) -> bool:
        """The server answers it, with the devices' help."""
        return self.kind in e.CHANCE_PROMPTS and "shared" in self.about


class Position(NamedTuple):
    """Where play stands. This is what a retraction takes back.

    A running rule cannot be stored, so `opening` and `tape` hold the table at the start of the
    phase and the events since. From those, the engine runs the phase again up to here.
    """

    table: Table = Table()
    prompts: Mapping[int, Prompt] = {}
    drawn: Mapping[str, int] = {}
    opening: Table = Table()
    tape: tuple[e.Event, ...] = ()


class Cause(NamedTuple):
    """The latest command, creation or branch."""

    n: int = 0
    time: str = ""
    person: str | None = None
    revision: int = 1
    member: str | None = None


class State(NamedTuple):
    version: int = 0
    position: Position = Position()
    session: Session = Session()
    cause: Cause = Cause()
    ending: e.GameEnded | None = None

    @property
    def table(self) -> Table:
        return self.position.table

    @property
    def prompts(self) -> Mapping[int, Prompt]:
        return self.position.prompts

    @property
    def dice(self) -> Dice:
        return self.session.dice

    def with_dice(self, **changes: Any) -> "State":
        return self._replace(session=self.session._replace(dice=self.dice._replace(**changes)))

    @property
    def started(self) -> bool:
        return self.table.phase not in ("", BRIEFING)

    @property
    def is_a_branch(self) -> bool:
        return self.dice.seed != Dice().seed


Recall = Callable[[int], State]
"""Gives the state after an earlier event, which a retraction returns to."""


def stream_name(turn: int, purpose: str) -> str:
    return f"turn-{turn}/{purpose}"


def turn_of(stream: str) -> int:
    return int(stream.partition("/")[0].removeprefix("turn-"))


def purpose_of(stream: str) -> str:
    return stream.partition("/")[2]


def is_play(event: e.Event) -> bool:
    """Whether it moves play on or back, unlike a message or a choice of dice."""
    if isinstance(event.data, e.CommandGiven):
        return event.data.input["type"] in COMMANDS_FOR_THE_RULES
    return isinstance(event.data, e.Retracted) or event.data.scope == "play"


def fold(state: State, event: e.Event, recall: Recall) -> State:
    scope = event.data.scope
    _, position, session, cause, ending = _flow(state, event, recall) if scope == "flow" else state
    if scope == "play":
        position = _play(position, event)
        if session.is_blind_to_play:
            return State(event.n, position, session, cause, ending)
    return State(event.n, position, fold_session(session, event), cause, ending)


def replay(state: State, events: Iterable[e.Event], recall: Recall) -> State:
    """Fold a run of events. `recall` is asked only for states from before the run."""
    events = list(events)
    targets = {event.data.to for event in events if type(event.data) is e.Retracted}
    kept: dict[int, State] = {}

    def recall_or_kept(n: int) -> State:
        return kept[n] if n in kept else recall(n)

    for event in events:
        if state.version in targets:
            kept[state.version] = state
        state = fold(state, event, recall_or_kept)
    return state


def _flow(state: State, event: e.Event, recall: Recall) -> State:
    version, position, session, cause, ending = state
    match data := event.data:
        case e.CommandGiven():
            cause = Cause(event.n, data.time, data.person, data.revision, data.member)
            position = _play(position, event) if is_play(event) else position
        case e.GameCreated() | e.GameBranched():
            cause = Cause(event.n, data.time, data.person)
            position = position._replace(table=fold_table(position.table, event))
        case e.Retracted():
            then = recall(data.to)
            position, session = then.position, after_a_retraction(session, then.session)
        case e.DiceSkipped():
            position = position._replace(drawn={**position.drawn, **data.counters})
        case e.GameEnded():
            position, ending = position._replace(prompts={}, tape=()), data
    return State(version, position, session, cause, ending)


def _play(position: Position, event: e.Event) -> Position:
    table, prompts, drawn, opening, tape = position
    table = fold_table(table, event)
    data: Any = event.data
    kind = type(data)
    if kind is e.PromptOpened:
        prompt = Prompt(event.n, data.seat, data.kind, data.about, event.audience)
        prompts = {**prompts, prompt.id: prompt}
    elif kind is e.PromptClosed:
        prompts = without(prompts, data.prompt)
    elif kind is e.DiceRolled:
        drawn = {**drawn, data.stream: data.first + data.dice}
    elif kind is e.CardDrawn:
        drawn = {**drawn, data.stream: data.first + 1}
    elif kind is e.PhaseStarted:
        # Streams are named by turn, so those of past turns are never drawn from again.
        drawn = {stream: i for stream, i in drawn.items() if turn_of(stream) >= data.turn}
        return Position(table, prompts, drawn, opening=table)
    return Position(table, prompts, drawn, opening, (*tape, event) if table.phase else ())
