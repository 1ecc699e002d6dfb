"""Commands about where chance comes from, and who sees it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, StrictBool, StringConstraints

from domain import events as e
from domain.engine.commands.declaration import PLAYERS, Command, Envelope, Seats, Tool
from domain.engine.fields import Choice, Flag
from domain.engine.forms import Members, Omissible, readers
from domain.errors import Illegal, Malformed, Stale
from domain.scenario import Scenario
from domain.seats import ALL, STAFF, UMPIRE, Audience, only
from domain.values import Name

if TYPE_CHECKING:
    from domain.engine.game import Game

MAX_ENTROPY = 500

_SOURCES = {
    "table": "Real dice",
    "shared": "Rolled with the players' devices",
    "seed": "Rolled by whitecell",
}


class AddEntropy(Command):
    """Stir some text into the dice, before play starts."""

    given_by = (PLAYERS, *STAFF)
    is_for_any_role = True
    is_public = True

    type: Literal["entropy"]
    text: Annotated[Name, StringConstraints(min_length=1)]

    def carry_out(self, game: "Game", seat: str) -> None:
        if game.state.started:
            raise Stale("Play has started, so the dice are fixed.")
        if len(game.state.dice.entropy) >= MAX_ENTROPY:
            raise Illegal("entropy", f"A game takes at most {MAX_ENTROPY} pieces of entropy.")
        game.journal.emit(e.EntropyAdded(text=self.text, seat=seat))


class SetDice(Command):
    """The umpire chooses the dice, or who sees them: from now on, or for the next roll."""

    given_by = (UMPIRE,)
    is_carried = lasts = True

    type: Literal["dice"]
    source: e.DiceSource | None = None
    once: StrictBool = False
    audience: Seats | None = Field(default=None, description="An empty list is the white cell")

    def audience_of_its_event(self, seat: str, scenario: Scenario, envelope: Envelope) -> Audience:
        return ALL if self.audience is None else only(seat)

    def require_fresh(self, game: "Game", caller: str) -> None:
        self._require_no_play_since(game, caller)

    def carry_out(self, game: "Game", seat: str) -> None:
        emit = game.journal.emit
        if self.audience is not None and self.audience != ALL:
            screened = e.DiceScreened(once=self.once, source=self.source)
            emit(screened, game.scenario.audience(self.audience))
            return
        if self.audience is None and self.source is None:
            raise Malformed("Give the dice's 'source', their 'audience', or both.")
        if self.audience == ALL and (screen := game.state.dice.screen):
            emit(e.DiceScreened(lowered=True), screen.audience)
        if self.source:
            emit(e.DiceSourceSet(source=self.source, once=self.once))

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        once = Omissible(Flag("For the next roll only"), False)
        yield Tool("dice", "Choose the dice", Members(once=once, source=Choice("Dice", _SOURCES)))
        in_private = Members(
            audience=readers("Who sees the dice and the result?", game.scenario.player_names),
            once=once,
            source=Omissible(Choice("With other dice", _SOURCES), None),
        )
        yield Tool("screen", "Roll in private", in_private, "Show the dice")
