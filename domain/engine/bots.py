"""Bots answer prompts as any seat does: each answer is a command of its own."""

from collections.abc import Callable, Collection
from functools import partial
from random import Random
from typing import Any

from domain.engine.commands.declaration import Envelope
from domain.engine.commands.playing import Act, Answer
from domain.engine.game import Game
from domain.engine.real_dice import USE_THE_SEED
from domain.engine.ruleset import Interject, Situation
from domain.errors import Malformed, Refusal, RulesFault, shortened, suggestion
from domain.events import CHANCE_PROMPTS
from domain.scenario import Scenario
from domain.seats import UMPIRE
from domain.secrecy import Viewer, Watcher
from domain.state import Prompt


class Bots:
    """`bot_rng` gives the random numbers for an answer, from the game's version at the time.

    Seats in `at_random` ignore the ruleset's policy, as a baseline to measure it against.
    `briefs` keeps each seat's copy of the scenario, and many games of it can share them.
    """

    def __init__(
        self,
        game: Game,
        bot_rng: Callable[[int], Random],
        at_random: Collection[str] = (),
        briefs: dict[str, Scenario] | None = None,
    ) -> None:
        self._game = game
        self._bot_rng = bot_rng
        self._at_random = at_random
        self._briefs = {} if briefs is None else briefs
        self._watchers = {seat: Watcher(Viewer(seat)) for seat in (*game.scenario.players, UMPIRE)}

    def play(self, answers: int, time: str, seats: Collection[str] | None = None) -> int:
        """Give up to this many answers, for these seats or for any. Says how many were given."""
        for given in range(answers):
            prompts = self._game.state.prompts.values()
            theirs = (
                p for p in prompts if seats is None or p.seat in seats or p.is_for_shared_dice
            )
            if (prompt := next(theirs, None)) is None or self._game.state.dice.call:
                return given
            try:
                self._game.handle(self.command_for(prompt), Envelope(prompt.seat, time, bot=True))
            except Refusal as refusal:
                raise RulesFault(f"A bot's '{prompt.kind}' was refused. {refusal}") from refusal
            self._game.catch_up(time)
        return answers

    def command_for(self, prompt: Prompt) -> Answer | Act:
        value = self._decide(prompt)
        if isinstance(value, Interject):
            return Act(type="act", action=value.action, value=value.value)
        return Answer(type="answer", prompt=prompt.id, value=value)

    def _decide(self, prompt: Prompt) -> Any:
        if prompt.kind in CHANCE_PROMPTS:
            return USE_THE_SEED  # A bot has no real dice, and must not attest to any.
        game, seat = self._game, prompt.seat
        form, rng = game.form(prompt.id), self._bot_rng(game.state.version)
        policy = game.ruleset.bot.get(prompt.kind)
        if policy is None or seat in self._at_random:
            return form.sample(rng)
        if seat not in self._briefs:
            self._briefs[seat] = Viewer(seat).scenario(game.scenario)
        situation = Situation(
            prompt=prompt,
            form=form,
            scenario=self._briefs[seat],
            rules=game.rules,
            rng=rng,
            offer=lambda action: game.offer(action, seat),
            _look=partial(self._watchers[seat].table, game.state.table),
        )
        return policy(situation)


def require_playable(seats: Collection[str], scenario: Scenario) -> None:
    playable = (*scenario.players, UMPIRE)
    for seat in seats:
        if seat not in playable:
            raise Malformed(f"No bot can play '{shortened(seat)}'. {suggestion(seat, playable)}")
