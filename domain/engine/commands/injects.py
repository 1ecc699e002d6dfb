"""Control's work with the list of injects."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, StrictBool

from domain import events as e
from domain.engine.commands.declaration import Command, Seats, Tool, seen_since
from domain.engine.effects import apply_effects
from domain.engine.fields import Choice, Text
from domain.engine.forms import Members, Omissible
from domain.errors import Illegal, Malformed, Stale, require_known, shortened, validating, within
from domain.exercise import Inject
from domain.scenario import Scenario
from domain.seats import ALL, SCRIBE, UMPIRE, WHITE_CELL_ONLY
from domain.session.injects import Progress, amended, as_planned
from domain.values import Data, Id, Json, Prose

if TYPE_CHECKING:
    from domain.engine.game import Game

MAX_INJECTS = 2_000

RESPONSES = {
    "as-expected": "What was expected",
    "in-part": "Part of it",
    "otherwise": "Something else",
    "none": "Nothing",
}


class PlanInject(Command):
    """Control holds, releases, edits or moves an inject, or adds one under a new id.

    One that has fired will fire again if it is given a new time.
    """

    given_by = (UMPIRE,)
    is_carried = lasts = True

    type: Literal["plan-inject"]
    inject: Id
    changes: Data = Field(default={}, description="To the keys that it has in a scenario")
    held: StrictBool | None = None
    reason: Prose = ""

    def carry_out(self, game: "Game", seat: str) -> None:
        planned = as_planned(game.scenario, game.state.session.injects)
        if not self.changes:
            inject_in(game, self.inject)
        elif self.inject not in planned and len(planned) >= MAX_INJECTS:
            raise Illegal("inject", f"A game has at most {MAX_INJECTS:,} injects.")
        else:
            with within("changes"):
                self._check(game, planned.get(self.inject))
        changed = e.InjectPlanned(**self.model_dump(include=set(e.InjectPlanned.model_fields)))
        game.journal.emit(changed, WHITE_CELL_ONLY)

    def _check(self, game: "Game", before: Inject | None) -> None:
        with validating():
            inject = amended(before, self.inject, self.changes)
        for (key, *_), why in game.scenario.inject_problems(inject):
            with within(key):
                raise Malformed(why)
        if "effects" in self.changes:
            with within("effects"):
                game.ruling_form().read(inject.effects)


class FireInject(Command):
    """An inject is sent, and has its effects. Control may fire any at any time, or again."""

    given_by = (UMPIRE,)
    is_carried = True

    type: Literal["fire-inject"]
    inject: Id
    effects: Json = Field(default=[], description="Filled in from the inject")
    to: Seats = Field(default=ALL, description="Likewise")

    def require_fresh(self, game: "Game", caller: str) -> None:
        for event in () if self.seen is None else seen_since(self.seen, game, caller):
            if isinstance(event.data, e.InjectFired) and event.data.inject == self.inject:
                raise Stale("That inject has just been fired.")

    def completed(self, game: "Game") -> Self:
        inject = inject_in(game, self.inject)
        to = ALL if inject.to == ALL else tuple(s for s in inject.to if s in game.scenario.players)
        return self.model_copy(update={"effects": inject.effects, "to": to})

    def carry_out(self, game: "Game", seat: str) -> None:
        if self.effects and not game.state.started:
            raise Stale("An inject with effects must wait until play has started.")
        inject, now, message = inject_in(game, self.inject), game.state.session.clock.game, None
        if inject.subject or inject.text:
            sent = e.MessageSent(
                channel=inject.channel or _usual_channel(game.scenario, self.to),
                sender=inject.sender or UMPIRE,
                to=self.to,
                game_time=now,
                **inject.model_dump(include={"subject", "text", "attachments", "method"}),
            )
            message = game.journal.emit(sent, game.scenario.audience(self.to))
        fired = e.InjectFired(inject=self.inject, message=message, game_time=now)
        game.journal.emit(fired, WHITE_CELL_ONLY)

    def put_to_the_rules(self, game: "Game", seat: str) -> None:
        with within("effects"):
            effects = game.ruling_form().read(self.effects) if self.effects else ()
        with game.driver.game.in_private(game.scenario.audience(self.to)):
            apply_effects(effects)

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        if (which := _inject_choice(game)).options:
            yield Tool("fire-inject", "Fire an inject now", Members(inject=which))


class MarkInject(Command):
    """Control notes what the players did about an inject."""

    given_by = (UMPIRE, SCRIBE)
    lasts = True

    type: Literal["mark-inject"]
    inject: Id
    response: e.InjectResponse
    note: Prose = ""

    def carry_out(self, game: "Game", seat: str) -> None:
        inject_in(game, self.inject)
        if not game.state.session.injects.get(self.inject, Progress()).fired:
            raise Stale("That inject has not been fired yet.")
        marked = e.InjectMarked(**self.model_dump(include=set(e.InjectMarked.model_fields)))
        game.journal.emit(marked, WHITE_CELL_ONLY)

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        fired = [name for name, each in game.state.session.injects.items() if each.fired]
        if fired:
            form = Members(
                inject=_inject_choice(game, fired),
                response=Choice("What did the players do?", RESPONSES),
                note=Omissible(Text("Note"), ""),
            )
            yield Tool("mark-inject", "Mark the response to an inject", form)


def inject_in(game: "Game", inject: str) -> Inject:
    planned = as_planned(game.scenario, game.state.session.injects)
    require_known("inject", inject, planned)
    return planned[inject]


def _inject_choice(game: "Game", among: list[str] | None = None) -> Choice:
    planned = as_planned(game.scenario, game.state.session.injects)
    names = {
        name: planned[name].subject or shortened(planned[name].text) for name in among or planned
    }
    return Choice("Inject", {name: f"{name}: {words}" for name, words in names.items()})


def _usual_channel(scenario: Scenario, to: Seats) -> str:
    """A scenario that has no channel of the right kind still gets the message."""
    kinds = ["news", "control", "cells"] if to == ALL else ["control", "cells", "requests"]
    suited = (channel.id for kind in kinds for channel in scenario.channels if channel.kind == kind)
    return next(suited, scenario.channels[0].id)
