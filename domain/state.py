"""A game's state, as a pure fold of its events. No rule runs here."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from domain import events as e
from domain.seats import Audience
from domain.table import Table
from domain.table_fold import fold_table, without

BRIEFING = "briefing"
"""The phase before the umpire starts play."""

CHANCE_PROMPTS = ("roll", "draw")
COMMANDS_FOR_THE_RULES = ("answer", "skip", "act", "ruling")


class Prompt(NamedTuple):
    id: int
    seat: str
    kind: str
    about: Mapping[str, Any]
    audience: Audience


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


class Screen(NamedTuple):
    """The umpire is rolling in private. While it `hides_a_roll`, explanations are private too."""

    audience: Audience
    once: bool
    source: e.DiceSource | None
    hides_a_roll: bool = False


class Dice(NamedTuple):
    """Where chance comes from. `seed` and `inherited` are event numbers."""

    source: e.DiceSource = "seed"
    next_at_table: bool = False
    seed: int = 1
    entropy: tuple[str, ...] = ()
    inherited: tuple[int, ...] = ()
    screen: Screen | None = None


class Cause(NamedTuple):
    """The latest command, creation or branch."""

    n: int = 0
    time: str = ""
    person: str | None = None


class State(NamedTuple):
    version: int = 0
    position: Position = Position()
    dice: Dice = Dice()
    cause: Cause = Cause()
    ending: e.GameEnded | None = None

    @property
    def table(self) -> Table:
        return self.position.table

    @property
    def prompts(self) -> Mapping[int, Prompt]:
        return self.position.prompts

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


def is_play(event: e.Event) -> bool:
    """Whether it moves play on or back, unlike a message or a choice of dice."""
    if isinstance(event.data, e.CommandGiven):
        return event.data.input["type"] in COMMANDS_FOR_THE_RULES
    return isinstance(event.data, e.Retracted) or type(event.data) not in _BESIDE_THE_RULES


def fold(state: State, event: e.Event, recall: Recall) -> State:
    # Every event comes this way, and comparing its type is quicker than `match`.
    _, position, dice, cause, ending = state
    data: Any = event.data
    kind = type(data)
    if kind is e.CommandGiven:
        cause = Cause(event.n, data.time, data.person)
        if data.input["type"] in COMMANDS_FOR_THE_RULES:
            table, prompts, drawn, opening, tape = position
            position = Position(fold_table(table, event), prompts, drawn, opening, (*tape, event))
    elif kind not in _BESIDE_THE_RULES:
        position = _play(position, event)
    elif kind in (e.GameCreated, e.GameBranched):
        cause = Cause(event.n, data.time, data.person)
        position = position._replace(table=fold_table(position.table, event))
    elif kind is e.Retracted:
        target = recall(data.to)
        position = target.position
        dice = _called_for_again(dice, target.dice)
    elif kind is e.DiceSkipped:
        position = position._replace(drawn={**position.drawn, **data.counters})
    elif kind is e.GameEnded:
        position, ending = position._replace(prompts={}, tape=()), data
    if kind in _DICE_SETTINGS or (dice.next_at_table and kind is e.PromptOpened):
        dice = _fold_dice(dice, event)
    if dice.screen:
        dice = dice._replace(screen=_fold_screen(dice.screen, data))
    return State(event.n, position, dice, cause, ending)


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


def _fold_dice(dice: Dice, event: e.Event) -> Dice:
    match data := event.data:
        case e.GameCreated():
            return Dice(source=data.dice, seed=event.n)
        case e.GameBranched():
            held = dice.next_at_table or data.holds_roll
            return dice._replace(seed=event.n, inherited=(), next_at_table=held)
        case e.EntropyAdded():
            return dice._replace(entropy=(*dice.entropy, data.text))
        case e.DiceInherited():
            return dice._replace(inherited=(*dice.inherited, event.n))
        case e.DiceSourceSet(once=True):
            return dice._replace(next_at_table=data.source == "table")
        case e.DiceSourceSet():
            return dice._replace(source=data.source, next_at_table=False)
        case e.DiceScreened():
            screen = None if data.lowered else Screen(event.audience, data.once, data.source)
            return dice._replace(screen=screen)
        case e.PromptOpened() if data.kind in CHANCE_PROMPTS:
            return dice._replace(next_at_table=False)
    return dice


def _fold_screen(screen: Screen, payload: e.Payload) -> Screen | None:
    """One roll takes in all the dice that fall before the rules next ask for a decision."""
    match payload:
        case e.DiceRolled():
            return screen._replace(hides_a_roll=True)
        case e.PromptOpened() if screen.hides_a_roll and payload.kind not in CHANCE_PROMPTS:
            return None if screen.once else screen._replace(hides_a_roll=False)
    return screen


def _called_for_again(dice: Dice, then: Dice) -> Dice:
    """What the umpire had asked of the next roll holds again, once that roll is taken back."""
    screen = dice.screen and dice.screen._replace(hides_a_roll=False)
    return dice._replace(
        next_at_table=dice.next_at_table or then.next_at_table, screen=then.screen or screen
    )


_DICE_SETTINGS = {
    e.GameCreated,
    e.GameBranched,
    e.EntropyAdded,
    e.DiceInherited,
    e.DiceSourceSet,
    e.DiceScreened,
}
_BESIDE_THE_RULES = {
    *_DICE_SETTINGS,
    e.ScenarioPart,
    e.BranchMade,
    e.Retracted,
    e.DiceSkipped,
    e.NoteMade,
    e.GameEnded,
}
