"""What every command declares. Whatever it leaves unsaid is refused, or kept private."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self, get_args

from pydantic import Field, StrictInt

from domain import events as e
from domain.engine import fields, history
from domain.errors import Forbidden, Stale
from domain.fixes import REVISION
from domain.scenario import Scenario
from domain.seats import ALL, SCRIBE, UMPIRE, Audience, only
from domain.secrecy import Viewer
from domain.state import COMMANDS_FOR_THE_RULES, State, is_play
from domain.values import MAX_INTEGER, Model, Name

if TYPE_CHECKING:
    from domain.engine.game import Game

PLAYERS = "any player"
THE_CLOCK = "the clock"
"""The caller of a command that has fallen due. It acts as the umpire."""
THE_SERVER = "the server"
"""The caller of the commands that roll shared dice. It acts as the umpire too."""

LOOK_AGAIN = "Look at the game as it is now, and send it again if it still applies."

EventNumber = Annotated[StrictInt, Field(ge=0, le=MAX_INTEGER)]
Minutes = Annotated[StrictInt, Field(ge=1, le=1_000_000)]
Seats = Literal["all"] | Annotated[tuple[Name, ...], Field(max_length=100)]

KINDS: dict[str, type["Command"]] = {}
_OF_THE_SENDER = {"seat", "person", "typist", "seen", "about"}


class Envelope(NamedTuple):
    """How a command arrived. The service fills this in, and never the sender."""

    caller: str
    time: str
    key: str | None = None
    bot: bool = False
    what_if: e.WhatIfPart | None = None
    revision: int = REVISION
    member: str | None = None
    signed: e.Signed | None = None


class Tool(NamedTuple):
    """A form whose answer is the body of a command. `label` is for its button."""

    id: str
    title: str
    form: fields.Field[Any]
    label: str | None = None
    given: Mapping[str, Any] = {}
    """Members of the command that the form doesn't ask for."""


class Command(Model):
    given_by: ClassVar[tuple[str, ...]]
    """The seats that may give it. The umpire and the scribe may enter it for any of them."""

    is_public: ClassVar[bool] = False
    """Everybody sees that it was given, and what it said."""

    is_carried: ClassVar[bool] = False
    """A what-if gives it again in its branch."""

    lasts: ClassVar[bool] = False
    """No retraction takes it back, because it is about the room and not the table."""

    is_for_any_role: ClassVar[bool] = False
    """Any member of a cell may give it, and not only one who may release."""

    is_internal: ClassVar[bool] = False
    """Only the service gives it."""

    type: str
    seat: Name | None = Field(
        default=None, description="Whom the umpire or the scribe is entering this for"
    )
    person: Name | None = Field(default=None, description="Who said it")
    typist: Name | None = Field(default=None, description="Who typed it, if somebody else")
    seen: EventNumber | None = Field(
        default=None, description="The version that the sender was looking at"
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        [name] = get_args(cls.model_fields["type"].annotation)
        if not hasattr(cls, "given_by") or name in KINDS:
            raise TypeError(f"{cls.__name__} needs a type of its own, and must say who gives it.")
        KINDS[name] = cls

    def completed(self, game: "Game") -> Self:
        """As it will be recorded: with whatever `put_to_the_rules` needs to know of the session."""
        return self

    def carry_out(self, game: "Game", seat: str) -> None:
        """Emit its events, or raise a `Refusal`. Its own event has just been recorded."""

    def put_to_the_rules(self, game: "Game", seat: str) -> None:
        """Change the table. It is run again to resume a phase, so it must not read the session.

        Only for those in `COMMANDS_FOR_THE_RULES`.
        """

    def audience_of_its_event(self, seat: str, scenario: Scenario, envelope: Envelope) -> Audience:
        """It may hold a secret, so it is the seat's own. `carry_out` publishes what is public."""
        return ALL if self.is_public else only(seat)

    def require_fresh(self, game: "Game", caller: str) -> None:
        """Refuse it if it was meant for an earlier moment. A replay doesn't ask this."""

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterable[Tool]:
        """The forms that a page offers for it."""
        return ()

    @classmethod
    def may_be_given_by(cls, seat: str, scenario: Scenario) -> bool:
        return (PLAYERS if seat in scenario.players else seat) in cls.given_by

    def acting_seat(self, caller: str, scenario: Scenario, state: State) -> str:
        """The seat that it is recorded for."""
        seat = self.seat or caller
        scenario.require_seats([seat])
        if seat != caller and caller not in (UMPIRE, SCRIBE):
            raise Forbidden(
                f"Only the umpire and the scribe enter for others, and you are {caller}."
            )
        if self.may_be_given_by(seat, scenario):
            return seat
        if self.given_by == (UMPIRE,):
            raise Forbidden(
                f"Only the umpire may give the '{self.type}' command, and you are {seat}."
            )
        who = "A player" if seat in scenario.players else f"The {seat} watches the game, and"
        raise Forbidden(f"{who} may not give the '{self.type}' command.")

    @property
    def is_for_the_rules(self) -> bool:
        return self.type in COMMANDS_FOR_THE_RULES

    def as_input(self) -> dict[str, Any]:
        """What was asked, without who asked it or when."""
        return {key: value for key, value in self.as_data().items() if key not in _OF_THE_SENDER}

    def _require_no_play_since(self, game: "Game", caller: str) -> None:
        if self.seen is not None and any(map(is_play, seen_since(self.seen, game, caller))):
            raise Stale(f"Play has moved on since event {self.seen}. {LOOK_AGAIN}")

    def _require_the_same_phase(self, game: "Game", caller: str) -> None:
        since = () if self.seen is None else seen_since(self.seen, game, caller)
        if any(isinstance(each.data, e.PhaseStarted | e.Retracted) for each in since):
            raise Stale(f"Play has moved on since you wrote this. {LOOK_AGAIN}")


def seen_since(n: int, game: "Game", caller: str) -> Iterator[e.Event]:
    return Viewer(caller).sift(history.forwards(game.journal, n, game.state.version))
