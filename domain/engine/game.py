"""A game in play: it takes commands, and gives events."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, Self, TypeVar

from domain import embedding
from domain import events as e
from domain.engine import authority, history
from domain.engine import commands as c
from domain.engine.chance import Luck
from domain.engine.driver import Driver
from domain.engine.effects import Effect, Effects, apply_effects, effects_field
from domain.engine.fields import Field
from domain.engine.journal import EventHook, Journal, NoPast, Past, TapeEnded
from domain.engine.retracting import Hearers, hearers_of
from domain.engine.ruleset import Ruleset
from domain.engine.set_up import lay_out
from domain.engine.waits import Odds
from domain.errors import Illegal, Malformed, RulesFault, Stale, shortened, suggestion, within
from domain.fixes import DISCRETION, REVISION
from domain.scenario import Scenario
from domain.seats import ALL, UMPIRE, WHITE_CELL_ONLY
from domain.state import BRIEFING, COMMANDS_FOR_THE_RULES, Prompt, State
from domain.values import plain

T = TypeVar("T")

MAX_ENTROPY = 500
_ITEMS_PER_EVENT = 500


class Game:
    def __init__(
        self,
        ruleset: Ruleset[Any],
        scenario: Scenario,
        luck: Luck,
        past: Past,
        state: State,
        on_event: EventHook | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.scenario = scenario
        self.rules = ruleset.rules.model_validate(scenario.rules)
        self.journal = Journal(past, state, on_event)
        self._luck = luck
        self._running: Driver | None = None

    @classmethod
    def create(
        cls,
        created: e.GameCreated,
        ruleset: Ruleset[Any],
        scenario: dict[str, Any],
        luck: Luck,
        past: Past | None = None,
        on_event: EventHook | None = None,
    ) -> Self:
        """The scenario comes as data, so that the rules meet it just as the record holds it."""
        scenario = plain(scenario)
        game = cls(
            ruleset, Scenario.model_validate(scenario), luck, past or NoPast(), State(), on_event
        )
        game.journal.emit(created)
        for part, audience in embedding.split(scenario, created.revision):
            game.journal.emit(part, audience)
        driver = game._running = game._new_driver()
        lay_out(driver.game)
        ruleset.set_up(driver.game)
        game.journal.emit(e.PhaseStarted(turn=0, phase=BRIEFING))
        driver.open_phase()
        driver.advance()
        return game

    def branch_off(self, branched: e.GameBranched, inherited: Iterable[e.DrawRange] = ()) -> None:
        """Go on from here as a new game, with its own seed."""
        self.journal.emit(branched)
        for ranges in _in_batches(list(inherited)):
            self.journal.emit(e.DiceInherited(ranges=tuple(ranges)), WHITE_CELL_ONLY)
        self.go_on()

    def again(self, state: State, luck: Luck, on_event: EventHook | None = None) -> Self:
        """The same rules and past, taken up at a state with other luck. This game is untouched."""
        other = copy(self)
        other.journal = Journal(self.journal, state, on_event)
        other._luck, other._running = luck, None
        return other

    def go_on(self) -> None:
        """If the position is at a roll, the rules go straight on and make it."""
        self._resume().advance()

    @property
    def state(self) -> State:
        return self.journal.state

    # What may be done now

    def form(self, prompt: int) -> Field[Any]:
        return self._driver.form(prompt)

    def odds(self, prompt: int) -> Odds | None:
        odds = self._driver.question(prompt).odds
        return odds() if odds else None

    def offer(self, action: str, seat: str) -> Field[Any] | None:
        """The form of an out-of-turn action, if this seat may take it now."""
        is_playing = seat == UMPIRE or seat in self.scenario.players
        if not is_playing or not self.state.started or self.state.ending:
            return None
        return self.ruleset.actions[action].form(self._driver.game, seat)

    def subject(self, action: str, seat: str) -> int | None:
        """The argument that this action would bear on now."""
        return self.ruleset.actions[action].about(self._driver.game, seat)

    def ruling_form(self) -> Field[tuple[Effect, ...]]:
        game = self._driver.game
        return effects_field(Effects(game, self.ruleset.vocabulary(game)).kinds())

    # Commands

    def handle(
        self,
        command: c.AnyCommand,
        caller: str,
        time: str,
        key: str | None = None,
        *,
        bot: bool = False,
        what_if: e.WhatIfPart | None = None,
        revision: int = REVISION,
    ) -> int:
        """Carry out a command, wholly or not at all, and give the number of its own event."""
        if self.state.ending:
            raise Stale("The game has ended. The umpire can carry on from just before its ending.")
        standing = authority.analysts_standing(caller, self.state) if what_if else caller
        seat = authority.acting_seat(command, standing, self.scenario, self.state)
        given = e.CommandGiven(
            seat=seat,
            input=command.as_input(),
            time=time,
            person=command.person,
            entered_by=None if caller == seat else caller,
            typist=command.typist,
            key=key,
            bot=bot,
            what_if=what_if,
            revision=revision,
        )
        audience = authority.audience_for(command, seat, self.scenario, revision)
        before = self.state
        try:
            if command.type in COMMANDS_FOR_THE_RULES:
                driver = self._driver
                self.journal.emit(given, audience)
                self._put_to_the_rules(driver, command, seat)
            else:
                self.journal.emit(given, audience)
                self._keep_house(command, given, before)
        except BaseException:
            self.journal.roll_back(before)
            self._running = None
            raise
        return before.version + 1

    def _put_to_the_rules(self, driver: Driver, command: c.AnyCommand, seat: str) -> None:
        match command:
            case c.Answer():
                with within("value"):
                    answer = driver.form(command.prompt).read(command.value)
                driver.close(e.PromptClosed(prompt=command.prompt, how="answered"), answer)
            case c.Skip():
                self._skip(driver, command)
            case c.Act():
                self._act(driver, command, seat)
            case c.Ruling():
                with within("effects"):
                    effects = self.ruling_form().read(command.effects)
                ruling = e.RulingMade(
                    reason=command.reason, text=command.text, person=self.state.cause.person
                )
                audience = authority.named_audience(command.audience, self.scenario)
                self.journal.emit(ruling, audience)
                with driver.game.in_private(audience):
                    apply_effects(effects)
        driver.advance()

    def _skip(self, driver: Driver, command: c.Skip) -> None:
        prompt = self._prompt_to_skip(command)
        form = driver.form(prompt.id)
        skipped = e.RulingMade(
            reason=command.reason, skips=prompt.seat, person=self.state.cause.person
        )
        self.journal.emit(skipped, prompt.audience)
        driver.close(e.PromptClosed(prompt=prompt.id, how="skipped"), form.read(form.plainest()))

    def _prompt_to_skip(self, command: c.Skip) -> Prompt:
        if command.prompt is not None:
            return authority.open_prompt(command.prompt, UMPIRE, self.state)
        if command.player is None:
            raise Malformed("Name the 'prompt' or the 'player' to skip.")
        authority.require_seats([command.player], self.scenario)
        for prompt in self.state.prompts.values():
            if prompt.seat == command.player:
                return prompt
        raise Stale(f"The game is not waiting for {command.player}.")

    def _act(self, driver: Driver, command: c.Act, seat: str) -> None:
        action = self.ruleset.actions.get(command.action)
        if action is None:
            hint = suggestion(command.action, self.ruleset.actions)
            raise Malformed(f"There is no action '{shortened(command.action)}'. {hint}")
        form = self.offer(command.action, seat)
        if form is None:
            raise Illegal(
                command.action, f"The action '{command.action}' is not open to {seat} now."
            )
        with within("value"):
            answer = form.read(command.value)
        driver.interrupt(action.run(driver.game, seat, answer))

    def _keep_house(self, command: c.AnyCommand, given: e.CommandGiven, before: State) -> None:
        """Commands that the rules never hear of."""
        emit, seat = self.journal.emit, given.seat
        match command:
            case c.Note():
                note = e.NoteMade(seat=seat, text=command.text, person=command.person)
                emit(note, authority.audience_for(command, seat, self.scenario))
            case c.AddEntropy():
                self._add_entropy(command, seat)
            case c.SetDice():
                self._set_dice(command)
            case c.Retract():
                self._retract(command, before, given.revision)
            case c.End():
                self._end(command)
            case c.NoteBranch():
                made = command.model_dump(include={"branch", "at", "dice", "through"})
                emit(e.BranchMade(seat=seat, **made))
            case c.Autoplay() if command.seats != ALL:
                authority.require_seats(command.seats, self.scenario)

    def _add_entropy(self, command: c.AddEntropy, seat: str) -> None:
        if self.state.started:
            raise Stale("Play has started, so the dice are fixed.")
        if len(self.state.dice.entropy) >= MAX_ENTROPY:
            raise Illegal("entropy", f"A game takes at most {MAX_ENTROPY} pieces of entropy.")
        self.journal.emit(e.EntropyAdded(text=command.text, seat=seat))

    def _set_dice(self, command: c.SetDice) -> None:
        if command.audience is not None and command.audience != ALL:
            audience = authority.named_audience(command.audience, self.scenario)
            self.journal.emit(e.DiceScreened(once=command.once, source=command.source), audience)
            return
        if command.audience is None and command.source is None:
            raise Malformed("Give the dice's 'source', their 'audience', or both.")
        if command.audience == ALL and (screen := self.state.dice.screen):
            self.journal.emit(e.DiceScreened(lowered=True), screen.audience)
        if command.source:
            self.journal.emit(e.DiceSourceSet(source=command.source, once=command.once))

    def _retract(self, command: c.Retract, before: State, revision: int) -> None:
        if command.to > before.version:
            raise Malformed(f"There is no event {command.to}. The last one is {before.version}.")
        to = history.nearest_point(self.journal, before, command.to)
        told, told_why = Hearers(ALL, ALL)
        if revision >= DISCRETION.revision:
            told, told_why = hearers_of(history.forwards(self.journal, to, before.version))
        if command.audience is not None:
            told_why = authority.named_audience(command.audience, self.scenario)
        by: dict[str, Any] = {"seat": UMPIRE, "person": command.person}
        reason = command.reason if told_why == told else ""
        self.journal.emit(e.Retracted(to=to, reason=reason, dice=command.dice, **by), told)
        if not reason:
            self.journal.emit(e.NoteMade(text=command.reason, **by), told_why)
        if command.dice == "fresh":
            drawn = history.ranges_drawn(self.journal.events(0, before.version))
            for counters in _in_batches(list(history.counters_past(drawn, self.state).items())):
                self.journal.emit(e.DiceSkipped(counters=dict(counters)), WHITE_CELL_ONLY)
        self.go_on()

    def _end(self, command: c.End) -> None:
        if command.winner is not None and command.winner not in self.scenario.players:
            hint = suggestion(command.winner, self.scenario.players)
            raise Malformed(f"There is no player '{shortened(command.winner)}'. {hint}")
        self.journal.emit(e.GameEnded(winner=command.winner, rule="umpire", reason=command.reason))

    # Resuming

    @property
    def _driver(self) -> Driver:
        return self._running or self._resume()

    def _new_driver(self) -> Driver:
        return Driver(self.journal, self.ruleset, self.scenario, self.rules, self._luck)

    def _resume(self) -> Driver:
        """Run the open phase again, against its recorded events."""
        journal, state = self.journal, self.state
        driver = self._running = self._new_driver()
        if not state.table.phase or state.ending:
            return driver
        journal.rewind_to_phase_start()
        try:
            with suppress(TapeEnded):
                driver.open_phase()
                driver.advance()
                while journal.tape:
                    given = journal.tape[0].data
                    if not isinstance(given, e.CommandGiven):
                        raise RulesFault(f"The rules don't give event {journal.tape[0].n}.")
                    journal.emit(given)
                    self._put_to_the_rules(driver, c.read_recorded(given.input), given.seat)
        except BaseException:
            self._running = None
            raise
        finally:
            journal.tape, journal.state = None, state
        return driver


def _in_batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """So that no event outgrows a line of the record."""
    for start in range(0, len(items), _ITEMS_PER_EVENT):
        yield items[start : start + _ITEMS_PER_EVENT]
