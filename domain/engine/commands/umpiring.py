"""Letting bots answer, and ending the game."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, StrictInt

from domain import events as e
from domain.engine.commands.declaration import Command, Seats, Tool
from domain.engine.fields import Choice, Number, Text
from domain.engine.forms import Many, Members, Omissible
from domain.errors import Malformed, no_such
from domain.seats import ALL, UMPIRE
from domain.values import Name, Sentence

if TYPE_CHECKING:
    from domain.engine.game import Game

MAX_AUTOPLAY = 10_000


class Autoplay(Command):
    """Bots give the next answers: for every seat, or only for those named."""

    given_by = (UMPIRE,)
    is_public = True

    type: Literal["autoplay"]
    answers: Annotated[StrictInt, Field(ge=1, le=MAX_AUTOPLAY)]
    seats: Seats = ALL

    def require_fresh(self, game: "Game", caller: str) -> None:
        self._require_no_play_since(game, caller)

    def carry_out(self, game: "Game", seat: str) -> None:
        """The service then has the bots answer, each with a command of its own."""
        game.scenario.require_seats(() if self.seats == ALL else self.seats)

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        seats = Choice("Seat", game.scenario.player_names | {UMPIRE: "The umpire"})
        only_for = Omissible(Many("Only for", seats, distinct=True), ())
        form = Members(answers=Number("How many answers", 1, 1000), seats=only_for)
        yield Tool("autoplay", "Let bots answer", form)


class End(Command):
    """The umpire ends or abandons the game."""

    given_by = (UMPIRE,)
    is_public = is_carried = True

    type: Literal["end"]
    reason: Sentence
    winner: Name | None = None

    def require_fresh(self, game: "Game", caller: str) -> None:
        self._require_no_play_since(game, caller)

    def carry_out(self, game: "Game", seat: str) -> None:
        if self.winner is not None and self.winner not in game.scenario.players:
            raise Malformed(no_such("player", self.winner, game.scenario.players))
        game.journal.emit(e.GameEnded(winner=self.winner, rule="umpire", reason=self.reason))

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        winner = Omissible(Choice("Winner", game.scenario.player_names), None)
        yield Tool("end", "End the game", Members(reason=Text("Reason"), winner=winner))
