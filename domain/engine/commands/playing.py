"""Answers, actions, rulings and skips: the commands by which play goes on."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from domain import events as e
from domain.engine.commands.declaration import PLAYERS, Command, EventNumber, Seats, Tool
from domain.engine.effects import apply_effects
from domain.engine.fields import Choice, Text
from domain.engine.forms import Members, Omissible, readers
from domain.errors import Forbidden, Illegal, Malformed, Stale, no_such, within
from domain.scenario import Scenario
from domain.seats import ALL, SCRIBE, UMPIRE
from domain.secrecy import Viewer
from domain.state import Prompt, State
from domain.values import Json, Name, Prose, Sentence

if TYPE_CHECKING:
    from domain.engine.game import Game


class Answer(Command):
    """Answer an open prompt, with a value that fits its schema."""

    given_by = (PLAYERS, UMPIRE, SCRIBE)
    is_carried = True

    type: Literal["answer"]
    prompt: EventNumber
    value: Json = None

    def acting_seat(self, caller: str, scenario: Scenario, state: State) -> str:
        seat = super().acting_seat(caller, scenario, state)
        asked = open_prompt(self.prompt, caller, state).seat
        if asked != seat and (self.seat or caller not in (UMPIRE, SCRIBE)):
            raise Forbidden(f"Prompt {self.prompt} is for {asked} to answer, not {seat}.")
        return asked

    def put_to_the_rules(self, game: "Game", seat: str) -> None:
        with within("value"):
            answer = game.form(self.prompt).read(self.value)
        game.driver.close(e.PromptClosed(prompt=self.prompt, how="answered"), answer)


class Act(Command):
    """Take one of the actions that the rules allow out of turn."""

    given_by = (PLAYERS, UMPIRE, SCRIBE)
    is_carried = True

    type: Literal["act"]
    action: Name
    value: Json = None
    about: EventNumber | None = Field(
        default=None, description="What the view said that the action was about"
    )

    def require_fresh(self, game: "Game", caller: str) -> None:
        if self.about is None:
            self._require_the_same_phase(game, caller)
            return
        # Somebody who may not act for that seat is refused later, and learns nothing here.
        seat = self.seat or caller
        may_ask = self.action in game.ruleset.actions and Viewer(caller).sees_choices_of(seat)
        if may_ask and game.subject(self.action, seat) != self.about:
            raise Stale("Play has moved on from the argument that this was meant for.")

    def put_to_the_rules(self, game: "Game", seat: str) -> None:
        action = game.ruleset.actions.get(self.action)
        if action is None:
            raise Malformed(no_such("action", self.action, game.ruleset.actions))
        form = game.offer(self.action, seat)
        if form is None:
            raise Illegal(self.action, f"The action '{self.action}' is not open to {seat} now.")
        with within("value"):
            answer = form.read(self.value)
        game.driver.interrupt(action.run(game.driver.game, seat, answer))


class Ruling(Command):
    """The umpire decides something, and changes the table to suit."""

    given_by = (UMPIRE,)
    is_carried = True

    type: Literal["ruling"]
    reason: Sentence
    text: Prose = ""
    effects: Json = []
    audience: Seats = ALL

    def require_fresh(self, game: "Game", caller: str) -> None:
        self._require_the_same_phase(game, caller)

    def put_to_the_rules(self, game: "Game", seat: str) -> None:
        with within("effects"):
            effects = game.ruling_form().read(self.effects)
        audience, hands = game.scenario.audience(self.audience), game.driver.game
        ruling = e.RulingMade(reason=self.reason, text=self.text, person=hands.person)
        game.journal.emit(ruling, audience)
        with hands.in_private(audience):
            apply_effects(effects)

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        """The effects list every piece, so a page fetches their form only when it is wanted."""
        form = Members(
            reason=Text("Reason, which all who are told can read"),
            text=Omissible(Text("Announcement"), ""),
            audience=readers("Who is told?", game.scenario.player_names),
        )
        yield Tool("ruling", "Rule, inject, or change the table", form)


class Skip(Command):
    """The umpire passes over a seat: by default, its oldest prompt."""

    given_by = (UMPIRE,)
    is_carried = True

    type: Literal["skip"]
    reason: Sentence
    prompt: EventNumber | None = None
    player: Name | None = None

    def require_fresh(self, game: "Game", caller: str) -> None:
        if self.prompt is None:
            self._require_no_play_since(game, caller)

    def put_to_the_rules(self, game: "Game", seat: str) -> None:
        prompt, person = self._prompt(game), game.state.cause.person
        skipped = e.RulingMade(reason=self.reason, skips=prompt.seat, person=person)
        game.journal.emit(skipped, prompt.audience)
        game.driver.skip(prompt.id)

    def _prompt(self, game: "Game") -> Prompt:
        if self.prompt is not None:
            return open_prompt(self.prompt, UMPIRE, game.state)
        if self.player is None:
            raise Malformed("Name the 'prompt' or the 'player' to skip.")
        game.scenario.require_seats([self.player])
        for prompt in game.state.prompts.values():
            if prompt.seat == self.player:
                return prompt
        raise Stale(f"The game is not waiting for {self.player}.")

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        names = game.scenario.player_names
        awaited = {
            each.seat: names.get(each.seat, "The umpire") for each in game.state.prompts.values()
        }
        yield Tool(
            "skip", "Skip a seat", Members(player=Choice("Who", awaited), reason=Text("Reason"))
        )


def open_prompt(prompt: int, caller: str, state: State) -> Prompt:
    """A prompt that is hidden from the caller is refused exactly as a closed one is."""
    viewer, found = Viewer(caller), state.prompts.get(prompt)
    if found is None or not viewer.sees(found.audience):
        waiting = ", ".join(f"{each.seat} (prompt {each.id})" for each in viewer.prompts(state))
        hint = f" The game is waiting for {waiting}." if waiting else ""
        raise Stale(f"Prompt {prompt} is not open.{hint}")
    return found
