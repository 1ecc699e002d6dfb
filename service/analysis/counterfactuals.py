"""Questions that are answered by playing a game again: simulation, turning points and what-ifs."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from domain import events as e
from domain.engine import history
from domain.errors import Malformed, Stale
from domain.events import CHANCE_PROMPTS
from domain.rulesets import latest_ruleset
from domain.scenario import Scenario
from domain.simulation.playouts import other_answers
from domain.simulation.runs import Reply, Start
from domain.simulation.what_if import WhatIf
from domain.state import BRIEFING, State, is_play
from domain.table import Table
from projections.reports import alternatives, simulation, turning_points, what_if
from projections.reports.chronicle import Chronicle
from projections.views.phrases import Phrasebook
from service.access.caller import Caller
from service.analysis import questions as q
from service.analysis import simulating, swings
from service.analysis.reports import Reports, Told
from service.games.new_games import NewGames, Opened, Terms
from service.games.reading import Reading
from service.games.stores import Service
from service.jobs.playout_pool import Job, Machines, hired
from service.store.games import StoredPast
from service.store.idempotency import Claim

_MOST_ALTERNATIVES = 3


def simulate_scenario(
    scenario: Scenario, asked: q.SimulationQuestion, machines: Machines
) -> Job[Told[simulation.Simulation]]:
    ruleset = latest_ruleset(scenario.ruleset)
    found = yield from simulating.simulate(Start(scenario, ruleset.version), asked, machines)
    return Told(found, simulation.describe(found, Phrasebook(ruleset.wording, scenario, Table())))


@dataclass
class Counterfactuals(Service):
    """Bots play on from the whole table, secrets and all, so these are for those who see it."""

    _new_games: NewGames
    _reading: Reading
    _reports: Reports

    def simulate(
        self, caller: Caller, asked: q.GameSimulationQuestion, machines: Machines
    ) -> Job[Told[simulation.Simulation]]:
        caller.require_full_sight("simulate a game")
        definition = self._live.definition(caller.game)
        start = self._start(caller.game, self._point_to_simulate(caller.game, asked))
        found = yield from simulating.simulate(start, asked, machines)
        words = Phrasebook(definition.wording, definition.scenario, Table())
        return Told(found, simulation.describe(found, words))

    def open_run(self, caller: Caller, asked: q.GameSimulationQuestion, terms: Terms) -> Opened:
        """Given a run's seed in `terms`, this is the game that the simulation played."""
        at = self._point_to_simulate(caller.game, asked)
        if at is None:
            raise Stale("Play has not started, so there is no point to branch at.")
        return self._new_games.branch(caller, at, "fresh", terms)

    def turning_points(
        self, caller: Caller, asked: q.TurningPointsQuestion, machines: Machines
    ) -> Job[Told[turning_points.TurningPoints]]:
        caller.require_full_sight("look for turning points")
        chronicle = self._reports.chronicle(caller.game, caller.viewer)
        found = yield from swings.turning_points(
            chronicle, lambda n: self._start(caller.game, n), asked, machines
        )
        return Told(found, turning_points.describe(found, chronicle))

    def alternatives(
        self, caller: Caller, asked: q.AlternativesQuestion, machines: Machines
    ) -> Job[Told[alternatives.Alternatives]]:
        """What else could the seat have done there?"""
        chronicle = self._whole_story(caller)
        n, given, _, _ = WhatIf(chronicle.events, asked.at, None).changed
        start = self._start(caller.game, n - 1)
        answer = given.input if isinstance(given, e.CommandGiven) else {}
        prompt = start.state.prompts.get(answer.get("prompt", 0)) if start.state else None
        if not prompt or prompt.kind in CHANCE_PROMPTS or prompt.seat not in start.scenario.players:
            raise Malformed(f"Event {asked.at} is not a player's answer, and did not come of one.")
        played = answer.get("value")

        with hired(machines, asked.runs * (1 + _MOST_ALTERNATIVES)) as workers:
            found = yield from workers.do(partial(other_answers, start, prompt.id, asked.seed))
            values = [played, *[each for each in found if each != played][:_MOST_ALTERNATIVES]]
            starts = [start._replace(first=Reply(prompt.id, value)) for value in values]
            runs = yield from workers.play(starts, simulating.seeds(asked.seed, 0, asked.runs))
        first, *others = (
            alternatives.alternative(value, each, runs[0], prompt.seat)
            for value, each in zip(values, runs, strict=True)
        )
        weighed = alternatives.Alternatives(
            event=n, seat=prompt.seat, runs=asked.runs, seed=asked.seed, given=first, others=others
        )
        return Told(weighed, alternatives.describe(weighed, chronicle))

    def changeable(self, caller: Caller, n: int) -> what_if.Changeable:
        """The answer or the roll behind an event, and what else it could have been."""
        chronicle = self._whole_story(caller)
        changed = WhatIf(chronicle.events, n, None).changed
        form, value = self._form_and_value(caller.game, changed)
        text = what_if.step_in_words(chronicle, changed.n)
        return what_if.Changeable(event=changed.n, text=text, value=value, schema=form)

    def what_if(
        self, caller: Caller, asked: q.WhatIfQuestion, claim: Claim | None = None
    ) -> Told[what_if.WhatIfPlayed]:
        chronicle = self._whole_story(caller)
        change = WhatIf(chronicle.events, asked.at, asked.value)

        def outcome() -> dict[str, Any]:
            return {
                "carried": change.carried,
                "stopped_at": change.stop and change.stop.command,
                "why": what_if.why_it_stopped(change.stop, chronicle),
            }

        name = asked.name or f"What if, at event {change.changed.n}"
        terms = Terms(
            name, asked.person, asked.seed, finish=asked.play, claim=claim, outcome=outcome
        )
        opened = self._new_games.what_if(caller, change, terms)
        view = self._reading.view(opened.id, caller.viewer)
        played = what_if.WhatIfPlayed(
            id=opened.id,
            tokens=opened.tokens,
            parent=opened.parent,
            at=opened.at,
            **opened.outcome,
            waiting_for=[f"{chronicle.words.seat(p.seat)}: {p.text}" for p in view.prompts],
            ended=view.ended,
            winner=view.winner,
            verdict=view.verdict,
        )
        return Told(played, what_if.describe(played))

    def _whole_story(self, caller: Caller) -> Chronicle:
        caller.require_full_sight("ask what if")
        return self._reports.chronicle(caller.game, caller.viewer)

    def _form_and_value(self, game: str, changed: e.Event) -> tuple[dict[str, Any], Any]:
        state = self._games.state_at(game, changed.n - 1)
        if isinstance(given := changed.data, e.CommandGiven):
            rules = self._live.looking_at(game, state)
            prompt, action = given.input.get("prompt"), given.input.get("action", "")
            form = rules.form(prompt) if prompt else rules.offer(action, given.seat)
            return form.schema() if form else {}, given.input.get("value")
        held = state.with_dice(next_at_table=True)
        rules = self._live.looking_at(game, held)
        rules.go_on()
        asked = max(p.id for p in rules.state.prompts.values() if p.kind in CHANCE_PROMPTS)
        came_up = given.card if isinstance(given, e.CardDrawn) else getattr(given, "faces", ())
        came_up = came_up or getattr(given, "total", None)
        return rules.form(asked).schema(), came_up

    def _point_to_simulate(self, game: str, asked: q.GameSimulationQuestion) -> int | None:
        """None is the scenario's own start."""
        past = StoredPast(self._games, game)
        head = past.state_at(self._games.version(game))
        if asked.at is not None:
            return history.nearest_point(past, head, asked.at)
        if head.is_a_branch:
            return self._after_the_change(past, head) if head.ending else head.version
        if any(asked.variations.values()) or not head.started:
            return None
        return self._first_point(game, head) if head.ending else head.version

    def _after_the_change(self, past: StoredPast, head: State) -> int:
        """What sets a branch apart is its first command of play, unless a bot gave that."""
        branched = head.dice.seed
        own = history.forwards(past, branched, head.version)
        given = (ev for ev in own if isinstance(ev.data, e.CommandGiven) and is_play(ev))
        first = next(given, None)
        change = first.n if first and not getattr(first.data, "bot", False) else branched
        return history.nearest_point(past, head, history.next_point(past, change, head.version))

    def _first_point(self, game: str, head: State) -> int:
        with self._reading.history(game) as earlier:
            begun = next(start.n for start in earlier.phases() if start.phase != BRIEFING)
        past = StoredPast(self._games, game)
        return history.nearest_point(past, head, history.next_point(past, begun, head.version))

    def _start(self, game: str, at: int | None) -> Start:
        definition = self._live.definition(game)
        state = None if at is None else self._games.state_at(game, at)
        return Start(definition.scenario, definition.created.ruleset_version, state)
