"""A game in play: it takes commands, and gives events."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from typing import Any, Self

from domain import embedding
from domain import events as e
from domain.engine.chance import Luck
from domain.engine.commands import PUBLIC_KINDS, Command, read_recorded
from domain.engine.commands.declaration import THE_CLOCK, THE_SERVER, Envelope, Tool
from domain.engine.driver import Driver
from domain.engine.due import next_due
from domain.engine.effects import Effect, Effects, effects_field
from domain.engine.fields import Field
from domain.engine.journal import EventHook, Journal, NoPast, Past, TapeEnded
from domain.engine.ruleset import Ruleset
from domain.engine.set_up import lay_out
from domain.engine.waits import Odds
from domain.errors import Forbidden, RulesFault, Stale
from domain.fixes import DISCRETION
from domain.scenario import Scenario
from domain.seats import ANALYST, SCRIBE, UMPIRE, WHITE_CELL_ONLY, Audience
from domain.state import BRIEFING, State
from domain.values import plain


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
        self.rules = ruleset.options(scenario)
        self.journal = Journal(past, state, on_event)
        self.naming: Callable[[Command, Envelope], Command] = lambda command, envelope: command
        """The service puts references in place of people's names, before anything is recorded."""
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
        game.begin_the_phase()
        return game

    def branch_off(
        self,
        branched: e.GameBranched,
        inherited: Iterable[e.DiceInherited] = (),
        scenario: dict[str, Any] | None = None,
    ) -> None:
        """Go on from here as a new game, with its own seed and perhaps its own scenario."""
        self.journal.emit(branched)
        if scenario is not None:
            self.scenario = Scenario.model_validate(scenario := plain(scenario))
            self.rules = self.ruleset.options(self.scenario)
            for part, audience in embedding.split(scenario, DISCRETION.revision):
                self.journal.emit(part, audience)
        for listed in inherited:
            self.journal.emit(listed, WHITE_CELL_ONLY)
        self.go_on()

    def again(
        self, state: State, luck: Luck, on_event: EventHook | None = None, past: Past | None = None
    ) -> Self:
        """The same rules and past, taken up at a state with other luck. This game is untouched."""
        other = copy(self)
        other.journal = Journal(past or self.journal, state, on_event)
        other._luck, other._running = luck, None
        return other

    def begin_the_phase(self) -> None:
        """For a position that was made up, and so has no events to be resumed from."""
        driver = self._running = self._new_driver()
        driver.open_phase()
        driver.advance()

    def go_on(self) -> None:
        """If the position is at a roll, the rules go straight on and make it."""
        self._resume().advance()

    @property
    def state(self) -> State:
        return self.journal.state

    # What may be done now

    def form(self, prompt: int) -> Field[Any]:
        return self.driver.form(prompt)

    def odds(self, prompt: int) -> Odds | None:
        odds = self.driver.question(prompt).odds
        return odds() if odds else None

    def offer(self, action: str, seat: str) -> Field[Any] | None:
        """The form of an out-of-turn action, if this seat may take it now."""
        is_playing = seat == UMPIRE or seat in self.scenario.players
        if not is_playing or not self.state.started or self.state.ending:
            return None
        return self.ruleset.actions[action].form(self.driver.game, seat)

    def subject(self, action: str, seat: str) -> int | None:
        """The argument that this action would bear on now."""
        return self.ruleset.actions[action].about(self.driver.game, seat)

    def ruling_form(self) -> Field[tuple[Effect, ...]]:
        game = self.driver.game
        return effects_field(Effects(game, self.ruleset.vocabulary(game)).kinds())

    # Commands

    def tools(self, seat: str) -> Iterator[tuple[str, Tool]]:
        """The forms of the other commands that this seat may give, each with its command's type."""
        for name, kind in () if self.state.ending else PUBLIC_KINDS.items():
            if kind.may_be_given_by(seat, self.scenario):
                yield from ((name, tool) for tool in kind.tools(self, seat))

    def handle(self, command: Command, envelope: Envelope) -> int:
        """Carry out a command, wholly or not at all, and give the number of its own event."""
        before, caller = self.state, envelope.caller
        if before.ending:
            raise Stale("The game has ended. The umpire can carry on from just before its ending.")
        if envelope.what_if and (caller != ANALYST or not before.is_a_branch):
            raise Forbidden("A what-if is the analyst's, and is played in a branch.")
        # Or the host, who learns the numbers first, could change the odds to suit them.
        if before.dice.call and not command.is_internal:
            raise Stale("The dice are in the air. Send it again in a moment.")
        if caller == THE_SERVER and not command.is_internal:
            raise Forbidden("The server only rolls the dice.")
        command = self.naming(command, envelope).completed(self)
        if caller == THE_CLOCK:
            self._require_due(command, envelope.time)
        # In a what-if, and only there, the analyst enters for any seat as the scribe does.
        enters_as = (
            UMPIRE if caller in (THE_CLOCK, THE_SERVER) else SCRIBE if envelope.what_if else caller
        )
        seat = command.acting_seat(enters_as, self.scenario, before)
        given = e.CommandGiven(
            seat=seat,
            input=command.as_input(),
            person=command.person,
            typist=command.typist,
            entered_by=None if caller == seat else caller,
            time=envelope.time,
            key=envelope.key,
            bot=envelope.bot,
            what_if=envelope.what_if,
            revision=envelope.revision,
            member=envelope.member,
            signed=envelope.signed,
        )
        try:
            self._record(
                command, given, command.audience_of_its_event(seat, self.scenario, envelope)
            )
        except BaseException:
            self.journal.roll_back(before)
            self._running = None
            raise
        return before.version + 1

    def catch_up(self, time: str) -> int:
        """Carry out whatever has fallen due by this time, and say how much that was."""
        count = 0
        while command := next_due(self, time):
            self.handle(command, Envelope(THE_CLOCK, time))
            count += 1
        return count

    def _require_due(self, command: Command, time: str) -> None:
        """So that a record can't lay the umpire's own choice at the clock's door."""
        due = next_due(self, time)
        if due is None or due.completed(self).as_input() != command.as_input():
            raise Stale("That has not fallen due.")

    def _record(self, command: Command, given: e.CommandGiven, audience: Audience) -> None:
        driver = self.driver if command.is_for_the_rules else None
        self.journal.emit(given, audience)
        if self.journal.tape is None:
            command.carry_out(self, given.seat)
        if driver:
            command.put_to_the_rules(self, given.seat)
            driver.advance()

    # Resuming

    def resume(self) -> None:
        """Raises `RulesFault` unless the rules give the open phase just as it was recorded."""
        self._running = self.driver

    @property
    def driver(self) -> Driver:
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
                    self._record(read_recorded(given.input), given, journal.tape[0].audience)
        except BaseException:
            self._running = None
            raise
        finally:
            journal.tape, journal.state = None, state
        return driver
