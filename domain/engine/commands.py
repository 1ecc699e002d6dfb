"""What a seat can ask of a game."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints, TypeAdapter, ValidationError

from domain.errors import Malformed
from domain.events import DiceAgain, DiceSource
from domain.seats import ALL
from domain.values import MAX_INTEGER, Json, Model, Name, Prose, Sentence

MAX_AUTOPLAY = 10_000

EventNumber = Annotated[StrictInt, Field(ge=0, le=MAX_INTEGER)]
Seats = Literal["all"] | Annotated[tuple[Name, ...], Field(max_length=100)]


class _Command(Model):
    seat: Name | None = Field(
        default=None, description="Whom the umpire or the scribe is entering this for"
    )
    person: Name | None = Field(default=None, description="Who said it")
    typist: Name | None = Field(default=None, description="Who typed it, if somebody else")
    seen: EventNumber | None = Field(
        default=None, description="The version that the sender was looking at"
    )

    def as_input(self) -> dict[str, Any]:
        """What was asked, without who asked it or when."""
        envelope = {"seat", "person", "typist", "seen", "about"}
        return self.model_dump(mode="json", exclude_defaults=True, exclude=envelope)


class Answer(_Command):
    """Answer an open prompt, with a value that fits its schema."""

    type: Literal["answer"]
    prompt: EventNumber
    value: Json = None


class Act(_Command):
    """Take one of the actions that the rules allow out of turn."""

    type: Literal["act"]
    action: Name
    value: Json = None
    about: EventNumber | None = Field(
        default=None, description="What the view said that the action was about"
    )


class Note(_Command):
    """Say something on the record. The rules take no notice."""

    type: Literal["note"]
    text: Sentence
    audience: Seats = ALL


class AddEntropy(_Command):
    """Stir some text into the dice, before play starts."""

    type: Literal["entropy"]
    text: Annotated[Name, StringConstraints(min_length=1)]


class Ruling(_Command):
    """The umpire decides something, and changes the table to suit."""

    type: Literal["ruling"]
    reason: Sentence
    text: Prose = ""
    effects: Json = []
    audience: Seats = ALL


class Skip(_Command):
    """The umpire passes over a seat: by default, its oldest prompt."""

    type: Literal["skip"]
    reason: Sentence
    prompt: EventNumber | None = None
    player: Name | None = None


class SetDice(_Command):
    """The umpire chooses the dice, or who sees them: from now on, or for the next roll."""

    type: Literal["dice"]
    source: DiceSource | None = None
    once: StrictBool = False
    audience: Seats | None = Field(default=None, description="An empty list is the white cell")


class Retract(_Command):
    """The umpire takes play back to an earlier event."""

    type: Literal["retract"]
    to: EventNumber
    reason: Sentence
    dice: DiceAgain = "same"
    audience: Seats | None = Field(
        default=None, description="Who hears the reason, if not those who saw all that is undone"
    )


class End(_Command):
    """The umpire ends or abandons the game."""

    type: Literal["end"]
    reason: Sentence
    winner: Name | None = None


class Autoplay(_Command):
    """Bots give the next answers: for every seat, or only for those named."""

    type: Literal["autoplay"]
    answers: Annotated[StrictInt, Field(ge=1, le=MAX_AUTOPLAY)]
    seats: Seats = ALL


class NoteBranch(_Command):
    """The notice that branching leaves in a live game. Only the service gives it."""

    type: Literal["branch"]
    branch: str
    at: EventNumber
    dice: DiceAgain
    through: str | None = None


Command = Answer | Act | Note | AddEntropy | Ruling | Skip | SetDice | Retract | End | Autoplay
AnyCommand = Command | NoteBranch

_COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


def read_command(data: Any) -> Command:
    try:
        return _COMMAND.validate_python(data)
    except ValidationError as error:
        refusal = Malformed.because(error)
        refusal.path = refusal.path[1:]
        raise refusal from None


def read_recorded(data: dict[str, Any]) -> AnyCommand:
    if data.get("type") == "branch":
        return NoteBranch.model_validate(data)
    return read_command(data)
