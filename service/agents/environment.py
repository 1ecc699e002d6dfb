"""Any scenario as a PettingZoo environment. It needs the `pettingzoo` extra."""

import secrets
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from domain.engine.bots import Bots, as_a_command
from domain.engine.commands import Command
from domain.engine.commands.declaration import Envelope
from domain.engine.game import Game
from domain.engine.ruleset import STYLES, Interject
from domain.errors import Malformed
from domain.record import dice
from domain.rulesets import latest_ruleset
from domain.seats import UMPIRE
from domain.secrecy import Viewer
from domain.simulation.playouts import laid_out
from domain.simulation.runs import MAX_ANSWERS, Start
from domain.state import Prompt
from projections.views.game_view import view_of
from scenarios.loading.loader import read_scenario, scenario_file
from service.agents.observations import Encoder
from service.application import Whitecell
from service.games.new_games import Terms
from service.settings import Settings

ANSWERS_ON_OFFER = 16


class _Given(NamedTuple):
    """An answer, kept so that the stored game can be given it too. No person gave it."""

    command: Command
    seat: str

    def play(self, game: Game, time: str) -> None:
        game.handle(self.command, Envelope(self.seat, time, bot=True))
        game.catch_up(time)


class Environment(AECEnv):  # type: ignore[misc]
    """The agents are the players, and a bot is the umpire.

    An action is an index into `infos[agent]["answers"]`. `answer` takes any other legal answer.
    """

    metadata = {"name": "whitecell_v0", "render_modes": [], "is_parallelizable": False}
    render_mode = None

    def __init__(self, scenario: str) -> None:
        super().__init__()
        self._scenario = given = read_scenario(scenario_file(scenario))
        self._set_up = laid_out(Start(given, latest_ruleset(given.ruleset).version))
        self.possible_agents = list(given.players)
        self._briefs = {
            seat: Viewer(seat).scenario(self._set_up.scenario) for seat in given.players
        }
        self._encoders = {seat: Encoder(self._briefs[seat], seat) for seat in given.players}
        self.action_spaces = {seat: spaces.Discrete(ANSWERS_ON_OFFER) for seat in given.players}
        mask = spaces.Box(0, 1, (ANSWERS_ON_OFFER,), np.int8)
        self.observation_spaces = {
            seat: spaces.Dict({"observation": encoder.space, "action_mask": mask})
            for seat, encoder in self._encoders.items()
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._seed = secrets.randbits(48) if seed is None else int(seed)
        secret = dice.chosen_seed(self._seed)
        self._game = self._set_up.again(self._set_up.state, dice.SeededLuck({1: secret}))
        self._bots = Bots(self._game, partial(dice.bot_rng, secret), briefs=self._briefs)
        self._rng = Random(self._seed)
        self._given: list[_Given] = []
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        on_offer = len(self.infos.get(agent, {}).get("answers", ()))
        return {
            "observation": self._encoders[agent].encode(self._game.state.table),
            "action_mask": (np.arange(ANSWERS_ON_OFFER) < on_offer).astype(np.int8),
        }

    def view(self, agent: str) -> dict[str, Any]:
        """All that the seat can see, with its prompts' schemas, as the HTTP API gives it."""
        game, brief = self._game, self._briefs[agent]
        view = view_of("", game.state, brief, game.ruleset.wording, Viewer(agent), game)
        return view.model_dump(mode="json")

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        answers = self.infos[agent]["answers"]
        if action is None or not 0 <= action < len(answers):
            raise Malformed(f"Give an action from 0 to {len(answers) - 1}.")
        self.answer(answers[action])

    def answer(self, value: Any) -> None:
        """For the selected agent. An illegal one raises a `Refusal`, and changes nothing."""
        if (prompt := self._waiting()) is None:
            raise Malformed("The game is over.")
        self._give(as_a_command(value, prompt), prompt.seat)
        self._go_on()

    def save(self, name: str = "") -> str:
        """Store the game as it stands, like any other, and give its id."""
        with Whitecell(Settings.from_environment()) as app:
            terms = Terms(name, seed=self._seed)
            return app.new_games.create(self._scenario, "seed", terms, self._given).id

    def render(self) -> None:
        """A saved game can be watched in the browser."""

    def close(self) -> None:
        """It holds nothing open."""

    def _give(self, command: Command, seat: str) -> None:
        (given := _Given(command, seat)).play(self._game, "")
        self._given.append(given)

    def _waiting(self) -> Prompt | None:
        prompts = self._game.state.prompts.values() if len(self._given) < MAX_ANSWERS else ()
        return next(iter(prompts), None)

    def _go_on(self) -> None:
        while (prompt := self._waiting()) and prompt.seat == UMPIRE:
            self._give(self._bots.command_for(prompt), UMPIRE)
        ending = self._game.state.ending
        winner = ending.winner if ending else None
        self.rewards = {
            seat: (1 if seat == winner else -1) if winner else 0 for seat in self.agents
        }
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, ending is not None)
        self.truncations = dict.fromkeys(self.agents, not prompt and not ending)
        self.infos: dict[str, dict[str, Any]] = {seat: {} for seat in self.agents}
        if prompt:
            self.agent_selection = prompt.seat
            self.infos[prompt.seat] = {"kind": prompt.kind, "answers": self._on_offer(prompt)}

    def _on_offer(self, prompt: Prompt) -> list[Any]:
        form, answers = self._game.form(prompt.id), []
        for answer in self._ideas(prompt):
            if not isinstance(answer, Interject) and answer not in answers and form.accepts(answer):
                answers.append(answer)
        return answers[:ANSWERS_ON_OFFER]

    def _ideas(self, prompt: Prompt) -> Iterator[Any]:
        """The bots' come first, and then the plainest, and then some at random."""
        form = self._game.form(prompt.id)
        for style in sorted(STYLES, key=lambda style: style != "standard"):
            yield self._bots.in_style(prompt, style, self._rng)
        yield form.plainest()
        yield from (form.sample(self._rng) for _ in range(ANSWERS_ON_OFFER))
