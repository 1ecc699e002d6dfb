"""One vocabulary of events for every ruleset.

Class and member names are the record's format, so they never change. A new member needs a default.
"""

from typing import Any, ClassVar, Literal, NamedTuple

from domain.attachments import Attachment
from domain.seats import ALL, Audience
from domain.values import Data, Json, Model

DiceSource = Literal["seed", "table", "shared"]
DiceAgain = Literal["same", "fresh"]
WhatIfPart = Literal["changed", "carried"]

RequestState = Literal["open", "in-hand", "answered", "declined"]
DeadlineResult = Literal["announce", "skip", "pause"]
InjectResponse = Literal["as-expected", "in-part", "otherwise", "none"]

Confidence = Literal["possible", "probable", "certain"]
MarkShape = Literal["guess", "arrow", "area"]

CHANCE_PROMPTS = ("roll", "draw")
PAYLOADS: dict[str, type["Payload"]] = {}
"""By name."""


class Payload(Model):
    """What an event says. Each kind belongs to one of the three scopes below."""

    scope: ClassVar[Literal["flow", "play", "session"]]

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        if not hasattr(cls, "scope"):
            raise TypeError(f"{cls.__name__} must be OfFlow, OfPlay or OfSession.")
        if "scope" not in vars(cls):
            PAYLOADS[cls.__name__] = cls


class OfFlow(Payload):
    """It starts, ends or turns back the game, and `state.fold` knows it by name."""

    scope = "flow"


class OfPlay(Payload):
    """The rules give it, and give it again to resume a phase. A retraction takes it back."""

    scope = "play"


class OfSession(Payload):
    """It is about the room, such as a message or the choice of dice. No rule depends on it."""

    scope = "session"


# Flow


class GameCreated(OfFlow):
    game: str
    scenario: str
    ruleset: str
    ruleset_version: int
    dice: DiceSource
    seed_commitment: str
    seed_origin: Literal["random", "chosen"]
    time: str
    name: str = ""
    person: str | None = None
    revision: int = 1


class ScenarioPart(OfSession):
    path: tuple[str | int, ...]
    content: Json


class GameBranched(OfFlow):
    """With `holds_roll`, the roll or draw that comes next waits for somebody to enter it.

    One that `carries_on` takes back its parent's ending, for the same room. One that `amends` its
    scenario is followed by all the parts of the new one.
    """

    game: str
    parent: str
    dice: DiceAgain
    seed_commitment: str
    seed_origin: Literal["random", "chosen"]
    time: str
    seat: str
    name: str = ""
    person: str | None = None
    holds_roll: bool = False
    carries_on: bool = False
    amends: bool = False


class TableAmended(OfSession):
    """What follows, up to the next command, is part of the branch's set-up."""


class BranchMade(OfSession):
    """A live game's public notice that a seat has branched it: its own, or branch `through`'s."""

    branch: str
    at: int
    dice: DiceAgain
    seat: str
    through: str | None = None


class Signed(Model):
    """What a device put its key to, exactly as it came."""

    key: str
    statement: str
    signature: str


class KeyEnrolled(OfSession):
    """`public` is a P-256 point, and `key` is the id that follows from it."""

    seat: str
    key: str
    public: str
    member: str | None = None
    person: str | None = None


class CommandGiven(OfFlow):
    """`what_if` marks the analyst's change to a branch, and what is carried forward after it."""

    seat: str
    input: Data
    time: str
    person: str | None = None
    entered_by: str | None = None
    typist: str | None = None
    key: str | None = None
    bot: bool = False
    what_if: WhatIfPart | None = None
    member: str | None = None
    """Whose own credential sent it. `person` and `typist` are only what the sender says."""
    signed: Signed | None = None
    revision: int = 1


class PhaseStarted(OfPlay):
    turn: int
    phase: str
    about: Data = {}


class PromptOpened(OfPlay):
    """The prompt's id is this event's number."""

    seat: str
    kind: str
    about: Data = {}


class PromptClosed(OfPlay):
    prompt: int
    how: Literal["answered", "skipped", "lapsed"]


class Retracted(OfFlow):
    to: int
    reason: str
    dice: DiceAgain
    seat: str
    person: str | None = None


class NoteMade(OfSession):
    seat: str
    text: str
    argument: int | None = None
    person: str | None = None


class GameEnded(OfFlow):
    winner: str | None
    rule: str
    reason: str = ""


# Control


class MessageSent(OfSession):
    """`sender` is a seat, or a character that control plays. Its command says who really wrote it.

    One that is `held` has gone only to control. What control passes on is another, `of` that one.
    `thread` is the number of the first message, or None if this is it.
    """

    channel: str
    sender: str
    to: Literal["all"] | tuple[str, ...] = ()
    subject: str = ""
    text: str = ""
    thread: int | None = None
    form: str | None = None
    answers: Data = {}
    attachments: tuple[Attachment, ...] = ()
    method: str = ""
    held: bool = False
    of: int | None = None
    game_time: int = 0
    person: str | None = None


class MessageReviewed(OfSession):
    """A delay ends when the room's clock reaches `until`. `changes` are control's edits."""

    message: int
    decision: Literal["released", "delayed", "stopped"]
    changes: Data = {}
    until: int | None = None
    reason: str = ""
    person: str | None = None


class MessagesRead(OfSession):
    """The seat has read this thread, or else this channel, as it stood at event `upto`."""

    seat: str
    upto: int
    thread: int | None = None
    channel: str | None = None


class RequestOpened(OfSession):
    """Each cell's requests are numbered apart. `due` is on the room's clock."""

    request: int
    seat: str
    number: int
    due: int


class RequestChanged(OfSession):
    """Only what is given changes."""

    request: int
    state: RequestState | None = None
    owner: str | None = None
    due: int | None = None


class ClockSet(OfSession):
    """Both readings are in milliseconds. `room` counts the real time that the clock has run."""

    running: bool
    game: int
    room: int
    rate: int
    time: str


class DeadlineSet(OfSession):
    """It passes when the clock's reading on this `scale` gets to `at`.

    With the result `skip`, prompts of the kinds in `skips` get their plainest answers. If it names
    none, the players' prompts do. One that is `of_the_phase` goes when the phase does.
    """

    deadline: str
    name: str
    scale: Literal["room", "game"]
    at: int
    result: DeadlineResult
    skips: tuple[str, ...] = ()
    of_the_phase: bool = False


class DeadlineEnded(OfSession):
    deadline: str
    name: str
    how: Literal["passed", "lifted"]


class InjectPlanned(OfSession):
    """Control has added, edited, moved or held an inject. `changes` are to its scenario's keys."""

    inject: str
    changes: Data = {}
    held: bool | None = None
    reason: str = ""


class InjectFired(OfSession):
    inject: str
    message: int | None
    game_time: int


class InjectMarked(OfSession):
    """What the players did about it."""

    inject: str
    response: InjectResponse
    note: str = ""
    person: str | None = None


# Chance


class EntropyAdded(OfSession):
    text: str
    seat: str | None = None


class DiceSourceSet(OfSession):
    source: DiceSource
    once: bool = False


class DiceScreened(OfSession):
    """Rolls are seen only by this event's audience, until the screen is `lowered`.

    Behind it they come from `source`, if one is named.
    """

    once: bool = False
    source: DiceSource | None = None
    lowered: bool = False


class Pledge(Model):
    """A device's signed hash of a number that it has yet to show."""

    seat: str
    key: str
    hash: str
    signature: str


class DiceCalled(OfSession):
    """The odds are locked, and so are the server's secret and the devices' numbers."""

    commitment: str
    salt: str
    pledges: tuple[Pledge, ...] = ()


class DiceRevealed(OfSession):
    """There is a number for each of the call's pledges, or None where it never came."""

    call: int
    secret: str
    numbers: tuple[str | None, ...] = ()


class DiceRolled(OfPlay):
    """`seed` is the number of the event that committed it, or None for real dice.

    Shared dice have no seed either, and `shared` is the number of their `DiceRevealed`.
    Where only the sum of real dice was entered there are no `faces`, but a `total` of `count` dice.
    """

    stream: str
    first: int
    sides: int
    faces: tuple[int, ...]
    seed: int | None
    seat: str | None = None
    prompted: bool = False
    continued: bool = False
    total: int | None = None
    count: int | None = None
    shared: int | None = None

    @property
    def dice(self) -> int:
        return self.count or len(self.faces)

    @property
    def sum(self) -> int:
        return self.total or sum(self.faces)


class CardDrawn(OfPlay):
    stream: str
    first: int
    seed: int | None
    card: str
    remaining: tuple[str, ...]
    deck: str
    seat: str | None = None
    prompted: bool = False
    shared: int | None = None


class DrawRange(Model):
    """Draws that a parent game made: from a seed, or entered as faces, a total or a card."""

    stream: str
    first: int
    count: int
    seed: int | None
    sides: int | None = None
    faces: tuple[int, ...] = ()
    card: str | None = None
    total: int | None = None
    also_in: tuple[int, ...] = ()
    """Other turns, in whose streams of this purpose the same draws came from the same seed."""


class DiceInherited(OfSession):
    ranges: tuple[DrawRange, ...]


class DiceSkipped(OfFlow):
    """Where each stream goes on from, after a retraction with fresh dice."""

    counters: Data


# The table. Each thing on it has the audience of the event that put it there.


class PiecePlaced(OfPlay):
    """Placing a piece again shows it to a new audience. `gained` is for a token that is won."""

    piece: str
    kind: str
    owner: str | None
    place: str | None
    name: str = ""
    status: str = ""
    traits: Data = {}
    gained: bool = False


class PieceMoved(OfPlay):
    piece: str
    origin: str | None
    to: str | None


class PieceChanged(OfPlay):
    """Only what is given changes. A trait of None is taken off."""

    piece: str
    kind: str | None = None
    owner: str | None = None
    name: str | None = None
    status: str | None = None
    traits: Data = {}
    secrets: Data = {}


class PieceRemoved(OfPlay):
    """`hidden` says that it only goes out of sight. `fate` is a word, such as `destroyed`."""

    piece: str
    hidden: bool = False
    fate: str = ""


class ContactReported(OfPlay):
    """A side's report of something, which may be wrong. It replaces any with the same id.

    It was seen in `turn`. With no `kind` and no `name`, nobody knows what it is.
    """

    seat: str
    contact: str
    place: str | None
    turn: int
    confidence: Confidence
    kind: str = ""
    name: str = ""
    owner: str | None = None
    source: str = ""
    passed_by: str | None = None


class ContactExplained(OfPlay):
    """What is really behind a contact, if anything. One follows every report, real or false."""

    contact: str
    piece: str | None


class ContactDropped(OfPlay):
    seat: str
    contact: str


class MapMarked(OfPlay):
    """A side draws on its own map. `points` are in map units."""

    seat: str
    mark: str
    shape: MarkShape
    points: tuple[tuple[int, int], ...]
    text: str = ""
    person: str | None = None


class MarkErased(OfPlay):
    seat: str
    mark: str


class TrackChanged(OfPlay):
    track: str
    value: int
    was: int | None = None
    rule: str | None = None


class CardMoved(OfPlay):
    """Puts cards in a pile: `deck`, `discard`, a seat's hand, or any other that the rules name."""

    cards: tuple[str, ...]
    deck: str
    pile: str
    face: str | None = None


class MarkerSet(OfPlay):
    """Anything else that the rules remember, such as the clock. None takes the marker off."""

    marker: str
    value: Json


class FactEstablished(OfPlay):
    """The fact's id is this event's number."""

    text: str
    argument: int | None = None
    reverses: int | None = None


class FormHandedIn(OfPlay):
    """It takes the place of any that the seat has handed in earlier in the turn."""

    seat: str
    form: str
    answers: Data
    person: str | None = None


class FactWithdrawn(OfPlay):
    """A fact is reversed by one that more seats know of."""

    fact: int


# Judgement


class Modifier(Model):
    source: str
    value: int
    about: Data = {}


class ArgumentMade(OfPlay):
    """The argument's id is this event's number."""

    seat: str
    action: str
    result: str = ""
    reasons: tuple[str, ...] = ()
    kind: str = "action"
    parent: int | None = None
    cites: tuple[int, ...] = ()
    reveals: int | None = None
    details: Data = {}
    person: str | None = None


class ReasonGiven(OfPlay):
    argument: int
    seat: str
    side: Literal["for", "against", "contest"]
    text: str
    cites: tuple[int, ...] = ()
    person: str | None = None


class ArgumentRated(OfPlay):
    argument: int
    rating: str
    was: str | None = None
    reason: str = ""
    modifiers: tuple[Modifier, ...] = ()


class VoteCast(OfPlay):
    seat: str
    vote: Json
    argument: int | None = None
    person: str | None = None


class ArgumentSettled(OfPlay):
    """`succeeded` is None where its maker is told only what follows."""

    argument: int
    outcome: str
    succeeded: bool | None


class RulingMade(OfPlay):
    reason: str
    text: str = ""
    skips: str | None = None
    person: str | None = None


class Narrated(OfPlay):
    text: str
    argument: int | None = None


# Explanation


class Resolved(OfPlay):
    """Why something happened. `odds` holds each outcome's chance beforehand, as a fraction."""

    rule: str
    outcome: str
    inputs: Data = {}
    modifiers: tuple[Modifier, ...] = ()
    rolls: tuple[int, ...] = ()
    odds: Data = {}
    seat: str | None = None
    argument: int | None = None


class Event(NamedTuple):
    """`cause` is the number of the command, creation or branch that led to this event."""

    n: int
    data: Payload
    audience: Audience
    cause: int

    @property
    def type(self) -> str:
        return self.data.__class__.__name__

    @property
    def channel(self) -> str | None:
        """Of a message, or of the command that sent one."""
        members = self.data.input if isinstance(self.data, CommandGiven) else vars(self.data)
        return members.get("channel")

    def as_data(self) -> dict[str, Any]:
        return {
            "n": self.n,
            "type": self.type,
            "audience": self.audience if self.audience == ALL else list(self.audience),
            "cause": self.cause,
            "data": self.data.as_data(),
        }

    @classmethod
    def from_data(cls, event: dict[str, Any]) -> "Event":
        audience = event["audience"]
        return cls(
            event["n"],
            PAYLOADS[event["type"]].__pydantic_validator__.validate_python(event["data"]),
            ALL if audience == ALL else tuple(audience),
            event["cause"],
        )
