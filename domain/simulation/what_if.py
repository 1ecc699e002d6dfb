"""Change one answer or one roll, and carry the later commands forward while they stay legal."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from domain import events as e
from domain.engine import history
from domain.engine.commands import KINDS, Command, read_command
from domain.engine.commands.declaration import Envelope
from domain.engine.game import Game
from domain.errors import Illegal, NotFound, Refusal
from domain.events import CHANCE_PROMPTS
from domain.seats import ANALYST
from domain.state import Prompt


class Stop(NamedTuple):
    """The parent's command that could not be carried forward.

    `why` is `not-asked`, `other-outcome` or `refused`, and `refusal` is what the rules said.
    """

    command: int
    why: str
    refusal: str = ""


class _NeedsAPerson(Exception):
    pass


class WhatIf:
    """`events` are all the parent's. `n` is an answer, a roll, or something that came of one."""

    def __init__(self, events: Sequence[e.Event], n: int, value: Any) -> None:
        self._events = history.standing(events)
        self._by_number = {event.n: event for event in self._events}
        if n not in self._by_number:
            gone = f"Event {n} has been retracted."
            raise NotFound(gone if 0 < n <= len(events) else f"There is no event {n}.")
        self.changed = self._to_change(self._by_number[n])
        self._value = value
        self.carried = 0
        self.stop: Stop | None = None
        self._twins: dict[int, int] = {}
        """The parent's arguments and facts, and the numbers that they have in the branch."""

    @property
    def at(self) -> int:
        return self.changed.n - 1

    @property
    def holds_roll(self) -> bool:
        return history.is_free_draw(self.changed.data)

    def play(self, game: Game, time: str, analyst: str | None) -> None:
        """`game` has just branched at `at`, with the same dice."""
        self.carried, self.stop, self._twins = 0, None, {}
        game.handle(self._the_change(game, analyst), Envelope(ANALYST, time, what_if="changed"))
        later = (event for event in self._events if event.n >= self.changed.n)
        first, *rest = (list(caused) for _, caused in groupby(later, lambda event: event.cause))
        self._pair_up(first, game.journal.events(self.at, game.state.version))
        for caused in rest:
            n, given = caused[0].n, caused[0].data
            if not isinstance(given, e.CommandGiven) or not KINDS[given.input["type"]].is_carried:
                continue
            if game.state.ending:
                return
            before = game.state.version
            try:
                command = self._as_it_would_be(given, n, game)
                game.handle(command, Envelope(ANALYST, time, bot=given.bot, what_if="carried"))
            except _NeedsAPerson as needs:
                self.stop = Stop(n, str(needs))
                return
            except Refusal as refusal:
                self.stop = Stop(n, "refused", refusal.message)
                return
            self.carried += 1
            self._pair_up(caused, game.journal.events(before, game.state.version))

    def _to_change(self, event: e.Event) -> e.Event:
        match data := event.data:
            case e.Resolved() if data.rolls:
                return self._to_change(self._by_number[min(data.rolls)])
            case e.DiceRolled(continued=True):
                return self._to_change(self._by_number[event.n - 1])
            case e.CommandGiven(input={"type": "answer" | "act" | "reveal-dice"}):
                return event
            case _ if history.is_free_draw(data):
                return event
            case _ if event.cause != event.n and event.cause in self._by_number:
                return self._to_change(self._by_number[event.cause])
        raise Illegal("what-if", f"Event {event.n} is not an answer or a roll, nor came of one.")

    def _the_change(self, game: Game, analyst: str | None) -> Command:
        given = self.changed.data
        if isinstance(given, e.CommandGiven) and given.input["type"] != "reveal-dice":
            changed = {"seat": given.seat, "person": analyst, "value": self._value}
            return read_command(given.input | changed)
        held = max(p.id for p in game.state.prompts.values() if p.kind in CHANCE_PROMPTS)
        return read_command(
            {"type": "answer", "prompt": held, "value": self._value, "person": analyst}
        )

    def _as_it_would_be(self, given: e.CommandGiven, n: int, game: Game) -> Command:
        command = {name: self._renumbered(value) for name, value in given.input.items()}
        if command.get("prompt") is not None:
            command["prompt"] = self._same_prompt(command["prompt"], n, game).id
        return read_command(command | {"seat": given.seat, "person": given.person})

    def _same_prompt(self, prompt: int, n: int, game: Game) -> Prompt:
        asked = self._by_number[prompt].data
        assert isinstance(asked, e.PromptOpened)
        if argument := asked.about.get("argument"):
            here = game.journal.events(self.at, game.state.version)
            there = (event for event in self._events if self.at < event.n < n)
            outcome = _outcome(self._twins.get(argument) or argument, here)
            if outcome and outcome != _outcome(argument, there):
                raise _NeedsAPerson("other-outcome")
        for each in game.state.prompts.values():
            is_alike = (each.seat, each.kind) == (asked.seat, asked.kind)
            if is_alike and self._is_about_the_same(asked, each):
                return each
        raise _NeedsAPerson("not-asked")

    def _is_about_the_same(self, asked: e.PromptOpened, prompt: Prompt) -> bool:
        """Other figures, such as points in hand, may differ. The rules judge what is legal."""
        for name, value in asked.about.items():
            now = prompt.about.get(name)
            if name == "argument":
                value = self._twins.get(value, value)
            elif type(value) is int and prompt.kind not in CHANCE_PROMPTS:
                continue
            if now != value:
                return False
        return True

    def _renumbered(self, value: Any) -> Any:
        """Forms offer arguments and facts by their numbers, as text."""
        match value:
            case str() if value.isascii() and value.isdigit() and len(value) < 20:
                n = int(value)
                is_an_id = n in self._by_number and _identity(self._by_number[n].data)
                # No form offers 0, so what never happened in the branch can't be cited there.
                return str(self._twins.get(n, 0)) if is_an_id and n > self.at else value
            case list():
                return [self._renumbered(item) for item in value]
            case dict():
                return {name: self._renumbered(item) for name, item in value.items()}
        return value

    def _pair_up(self, there: Iterable[e.Event], here: Iterable[e.Event]) -> None:
        made = {_identity(event.data): event.n for event in here}
        for event in there:
            if (identity := _identity(event.data)) and identity in made:
                self._twins[event.n] = made[identity]


def _identity(payload: e.Payload) -> tuple[str, str] | None:
    match payload:
        case e.ArgumentMade():
            return "argument", payload.seat
        case e.FactEstablished():
            return "fact", payload.text
    return None


def _outcome(argument: int, events: Iterable[e.Event]) -> str | None:
    said = (event.data for event in events)
    rolled = [each for each in said if isinstance(each, e.Resolved) and each.rolls]
    return next((each.outcome for each in reversed(rolled) if each.argument == argument), None)
