"""Bots answer prompts as any seat does: each answer is a command of its own."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from random import Random
from typing import Any

from domain.engine.commands.declaration import Envelope
from domain.engine.commands.playing import Act, Answer
from domain.engine.game import Game
from domain.engine.real_dice import USE_THE_SEED
from domain.engine.ruleset import STYLES, Interject, Situation, Style
from domain.errors import Malformed, Refusal, RulesFault, shortened, suggestion
from domain.events import CHANCE_PROMPTS
from domain.scenario import Scenario
from domain.seats import UMPIRE
from domain.secrecy import Viewer, Watcher
from domain.state import Prompt


class Bots:
    """`bot_rng` gives the random numbers for an answer, from the game's version at the time.

    Seats in `at_random` ignore the ruleset's policy, as a baseline to measure it against. A seat
    that is not in `styles` plays in the standard one. `briefs` keeps each seat's copy of the
    scenario, and many games of it can share them.
    """

    def __init__(
        self,
        game: Game,
        bot_rng: Callable[[int], Random],
        at_random: Collection[str] = (),
        briefs: dict[str, Scenario] | None = None,
        styles: Mapping[str, str] | None = None,
    ) -> None:
        self.styles = styles or {}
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
        if prompt.kind in CHANCE_PROMPTS:  # A bot has no real dice, and must not attest to any.
            return as_a_command(USE_THE_SEED, prompt)
        # Each enrolment is two events, and a chosen seed must give the same game whoever joins.
        state = self._game.state
        rng = self._bot_rng(state.version - 2 * len(state.session.keys))
        return as_a_command(self._decide(prompt, rng), prompt)

    def in_style(self, prompt: Prompt, style: Style, rng: Random, explore: bool = False) -> Any:
        """What the ruleset's own bot would answer."""
        policy = self._game.ruleset.bot.get(prompt.kind)
        if policy is None:
            return self._game.form(prompt.id).sample(rng)
        return policy(self.situation(prompt, rng, style, explore))

    def situation(
        self, prompt: Prompt, rng: Random, style: Style = "standard", explore: bool = False
    ) -> Situation[Any]:
        game, seat = self._game, prompt.seat
        return Situation(
            prompt=prompt,
            form=game.form(prompt.id),
            scenario=self._brief(seat),
            rules=game.rules,
            rng=rng,
            offer=lambda action: game.offer(action, seat),
            _look=partial(self._watchers[seat].table, game.state.table),
            style=style,
            is_exploring=explore,
        )

    def _decide(self, prompt: Prompt, rng: Random) -> Any:
        if prompt.seat in self._at_random:
            return self._game.form(prompt.id).sample(rng)
        style = self.styles.get(prompt.seat)
        return self.in_style(prompt, style if style in STYLES else "standard", rng)

    def _brief(self, seat: str) -> Scenario:
        if seat not in self._briefs:
            self._briefs[seat] = Viewer(seat).scenario(self._game.scenario)
        return self._briefs[seat]


def as_a_command(reply: Any, prompt: Prompt) -> Answer | Act:
    if isinstance(reply, Interject):
        return Act(type="act", action=reply.action, value=reply.value)
    return Answer(type="answer", prompt=prompt.id, value=reply)


def require_playable(seats: Collection[str], scenario: Scenario) -> None:
    playable = (*scenario.players, UMPIRE)
    for seat in seats:
        if seat not in playable:
            raise Malformed(f"No bot can play '{shortened(seat)}'. {suggestion(seat, playable)}")
