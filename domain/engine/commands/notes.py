"""Commands that say something. The rules take no notice."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from domain import events as e
from domain.engine.commands.declaration import PLAYERS, Command, Envelope, EventNumber, Seats, Tool
from domain.engine.fields import Text
from domain.engine.forms import Members, readers
from domain.scenario import Scenario
from domain.seats import ALL, SCRIBE, UMPIRE, WHITE_CELL, Audience, either_of, only
from domain.values import Sentence

if TYPE_CHECKING:
    from domain.engine.game import Game


class Note(Command):
    """Say something on the record. The rules take no notice."""

    given_by = (PLAYERS, UMPIRE, SCRIBE)
    is_carried = lasts = True

    type: Literal["note"]
    text: Sentence
    audience: Seats = ALL

    def audience_of_its_event(self, seat: str, scenario: Scenario, envelope: Envelope) -> Audience:
        return either_of(scenario.audience(self.audience), only(seat))

    def carry_out(self, game: "Game", seat: str) -> None:
        audience = either_of(game.scenario.audience(self.audience), only(seat))
        game.journal.emit(e.NoteMade(seat=seat, text=self.text, person=self.person), audience)

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        others = {
            other: name for other, name in game.scenario.player_names.items() if other != seat
        }
        to = readers("To (the white cell reads every message)", others)
        yield Tool("note", "Send a message", Members(text=Text("Message"), audience=to))


class NoteBranch(Command):
    """The notice that branching leaves in a live game."""

    given_by = WHITE_CELL
    is_public = is_internal = lasts = True

    type: Literal["branch"]
    branch: str
    at: EventNumber
    dice: e.DiceAgain
    through: str | None = None

    def carry_out(self, game: "Game", seat: str) -> None:
        made = self.model_dump(include={"branch", "at", "dice", "through"})
        game.journal.emit(e.BranchMade(seat=seat, **made))
