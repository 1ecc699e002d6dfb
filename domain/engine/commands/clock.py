"""The clock and its deadlines."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, StrictInt

from domain import events as e
from domain.engine.commands.declaration import Command, Minutes, Tool
from domain.engine.fields import Choice, Flag, Number, Text
from domain.engine.forms import Hinted, Members, Omissible
from domain.errors import Illegal, Malformed, Stale, shortened, within
from domain.game_time import MAX_RATE, MINUTE
from domain.seats import UMPIRE
from domain.values import MAX_NAME, Name

if TYPE_CHECKING:
    from domain.engine.game import Game

MAX_DEADLINES = 20

_RESULTS = {
    "announce": "Only announce it",
    "skip": "Skip every team that has not answered",
    "pause": "Pause the clock",
}


class SetClock(Command):
    """The umpire starts or pauses the clock, changes its rate, or jumps it to a game time."""

    given_by = (UMPIRE,)
    is_public = lasts = True

    type: Literal["clock"]
    running: StrictBool | None = None
    rate: Annotated[StrictInt, Field(ge=1, le=MAX_RATE)] | None = None
    jump_to: Name = Field(default="", description="Such as 14:00, D+1 08:00 or H+2:30")

    def carry_out(self, game: "Game", seat: str) -> None:
        changes = self.model_dump(include={"running", "rate"}, exclude_none=True)
        if self.jump_to:
            with within("jump_to"):
                changes["game"] = game.scenario.calendar.read(self.jump_to)
        if not changes:
            raise Malformed("Say whether the clock is 'running', or give a 'rate' or a 'jump_to'.")
        game.journal.emit(game.state.session.clock.set(game.state.cause.time, **changes))

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        form = Members(
            running=Hinted(Flag("The clock runs"), {"default": game.state.session.clock.running}),
            rate=Omissible(Number("Game minutes to a real minute", 1, MAX_RATE), None),
            jump_to=Omissible(Text("Jump to", "D+1 08:00", MAX_NAME), None),
        )
        yield Tool("clock", "Set the clock", form)


class SetDeadline(Command):
    """The umpire sets a deadline, or else moves, extends or lifts the one that is named."""

    given_by = (UMPIRE,)
    is_public = lasts = True

    type: Literal["deadline"]
    deadline: Name | None = None
    name: Name = ""
    minutes: Minutes | None = Field(default=None, description="Real ones, while the clock runs")
    at: Name = Field(default="", description="A game time")
    extend_by: Minutes | None = None
    lift: StrictBool = False
    result: e.DeadlineResult | None = None

    def carry_out(self, game: "Game", seat: str) -> None:
        if sum(map(bool, (self.minutes, self.at, self.extend_by, self.lift))) != 1:
            raise Malformed("Give one of 'minutes', 'at', 'extend_by' and 'lift'.")
        before = deadline_in(game, self.deadline) if self.deadline else self._new(game)
        if self.lift:
            game.journal.emit(
                e.DeadlineEnded(deadline=before.deadline, name=before.name, how="lifted")
            )
            return
        changes = {"name": self.name or before.name, "result": self.result or before.result}
        game.journal.emit(before.model_copy(update=changes | self._due(game, before)))

    def _new(self, game: "Game") -> e.DeadlineSet:
        if not self.name or not (self.minutes or self.at):
            raise Malformed("A new deadline needs a 'name', and 'minutes' or a game time.")
        if len(game.state.session.clock.deadlines) >= MAX_DEADLINES:
            raise Illegal("deadline", f"A game has at most {MAX_DEADLINES} deadlines at once.")
        name = f"deadline-{game.state.version}"
        return e.DeadlineSet(deadline=name, name=self.name, scale="room", at=0, result="announce")

    def _due(self, game: "Game", before: e.DeadlineSet) -> dict[str, Any]:
        clock = game.state.session.clock
        if self.extend_by:
            rate = clock.rate if before.scale == "game" else 1
            return {"at": before.at + self.extend_by * MINUTE * rate}
        if self.minutes:
            return {"scale": "room", "at": clock.room + self.minutes * MINUTE}
        with within("at"):
            if (at := game.scenario.calendar.read(self.at)) <= clock.game:
                raise Malformed("The clock is past that time already.")
        return {"scale": "game", "at": at}

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        minutes = Number("Minutes", 1, 1_000_000)
        new = Members(
            name=Text("What is due?", "Press statements", MAX_NAME),
            minutes=minutes,
            result=Choice("When it passes", _RESULTS),
        )
        yield Tool("deadline", "Set a deadline", new)
        if (which := _deadline_choice(game)).options:
            yield Tool("extend", "Extend a deadline", Members(deadline=which, extend_by=minutes))
            yield Tool("lift", "Lift a deadline", Members(deadline=which, lift=Flag("Lift it")))


class TimeUp(Command):
    """A deadline passes, with its stated result. The umpire may call it early."""

    given_by = (UMPIRE,)
    is_public = is_carried = True

    type: Literal["time-up"]
    deadline: Name
    skips: tuple[Name, ...] | None = Field(default=None, description="Filled in from the deadline")

    def completed(self, game: "Game") -> Self:
        deadline = deadline_in(game, self.deadline)
        skips = deadline.skips if deadline.result == "skip" else None
        return self.model_copy(update={"skips": skips})

    def carry_out(self, game: "Game", seat: str) -> None:
        deadline, state = deadline_in(game, self.deadline), game.state
        game.journal.emit(e.DeadlineEnded(deadline=self.deadline, name=deadline.name, how="passed"))
        if deadline.result == "pause":
            game.journal.emit(state.session.clock.set(state.cause.time, running=False))

    def put_to_the_rules(self, game: "Game", seat: str) -> None:
        """One kind after another, since the second may open only once the first has closed."""
        if self.skips is None:
            return
        opening, players = game.state.position.opening, game.scenario.players
        for kind in self.skips or [None]:
            open_now = game.state.prompts.values() if game.state.position.opening is opening else ()
            for prompt in open_now:
                if prompt.kind == kind or (not kind and prompt.seat in players):
                    game.driver.skip(prompt.id)
            game.driver.advance()

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        if (which := _deadline_choice(game)).options:
            yield Tool("time-up", "Call time on a deadline now", Members(deadline=which))


def deadline_in(game: "Game", deadline: str) -> e.DeadlineSet:
    if found := game.state.session.clock.deadlines.get(deadline):
        return found
    raise Stale(f"There is no deadline '{shortened(deadline)}'. It may have passed already.")


def _deadline_choice(game: "Game") -> Choice:
    deadlines = game.state.session.clock.deadlines
    return Choice("Deadline", {name: each.name for name, each in deadlines.items()})
