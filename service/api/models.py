"""The bodies of requests and replies."""

from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt

from domain.engine.commands.declaration import EventNumber
from domain.events import DiceAgain, DiceSource, Event
from domain.record.receipts import Receipt
from domain.seats import Audience
from domain.values import Data, Model, Name
from projections.read_models.queries import PhaseStart, TrackValue
from projections.views.arguments import ArgumentEntry
from projections.views.game_view import FactView, PieceView
from projections.views.story import Line
from service.analysis.questions import Styles
from service.games.new_games import Terms
from service.store.idempotency import Claim

SeatList = Annotated[tuple[Name, ...], Field(max_length=100)]


class _NewTerms(Model):
    name: Name = ""
    person: Name | None = None
    bots: SeatList = Field(default=(), description="Seats that answer by themselves")
    seed: StrictInt | None = Field(default=None, description="The record will say it was chosen")
    play: StrictBool = Field(default=False, description="Bots play it to the end")
    at_random: SeatList = Field(default=(), description="With `play`: these ignore their policy")
    styles: Styles = Field(default={}, description="By seat, for `bots` and for `play`")

    def terms(self, claim: Claim | None) -> Terms:
        given = self.model_dump(include={"name", "person", "seed", "bots", "at_random", "styles"})
        return Terms(**given, finish=self.play, claim=claim)


class GameSettings(_NewTerms):
    dice: DiceSource = "seed"
    options: Data = Field(default={}, description="Changes to the scenario's `rules`")
    seats: SeatList = Field(default=(), description="Optional seats to include")


class NewGame(GameSettings):
    scenario: Name = Field(description="A shipped scenario's id")


class NewBranch(_NewTerms):
    at: EventNumber
    dice: DiceAgain = "fresh"


class Continuation(Model):
    person: Name | None = None


class GameOpened(Model):
    id: str
    tokens: dict[str, str] = Field(description="By seat")


class BranchOpened(GameOpened):
    at: int = Field(description="The nearest point at or before the one asked for")
    moved: bool = Field(description="Whether that is earlier than the one asked for")
    parent: str


class EventModel(Model):
    n: int
    type: str
    audience: Audience
    cause: int
    data: dict[str, Any]

    @classmethod
    def of(cls, event: Event) -> "EventModel":
        return cls(**event.as_data())


class Events(Model):
    events: list[EventModel]
    version: int


class CommandAccepted(Events):
    receipt: Receipt


class Story(Model):
    lines: list[Line]
    retracted: list[tuple[int, int]] = Field(description="Events between each pair are taken back")
    version: int


class Tracks(Model):
    tracks: dict[str, list[TrackValue]]


class Arguments(Model):
    arguments: list[ArgumentEntry]


class Facts(Model):
    facts: list[FactView]


class BoardNow(Model):
    pieces: list[PieceView]


class Phases(Model):
    phases: list[PhaseStart]


class TokenIssued(Model):
    seat: str
    token: str


class BotSeats(Model):
    seats: SeatList
    styles: Styles = Field(default={}, description="By seat. Any other plays in the standard style")


class Status(Model):
    status: str


class ServerKey(Model):
    key: str
