"""Simulation, and the search for turning points that is built on it."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, log2

from domain import events as e
from domain.engine.bots import require_playable
from domain.engine.history import is_free_draw
from domain.errors import Malformed, NotFound
from domain.simulation.runs import Run, Start, seed_of_run
from domain.state import BRIEFING, COMMANDS_FOR_THE_RULES
from projections.reports import simulation
from projections.reports.chronicle import Chronicle
from projections.reports.simulation import Simulation
from projections.reports.turning_points import Point, TurningPoints, swing_between
from scenarios.loading.loader import customised
from service.analysis.questions import SimulationQuestion, TurningPointsQuestion
from service.jobs.playout_pool import Job, Machines, PlayoutPool, hired


def simulate(start: Start, asked: SimulationQuestion, machines: Machines) -> Job[Simulation]:
    require_playable(asked.at_random, start.scenario)
    starts = [start := start._replace(at_random=asked.at_random)]
    if asked.compare:
        if start.state:
            raise Malformed("Rule options can be compared only from the start of a game.")
        starts.append(start._replace(scenario=customised(start.scenario, asked.compare)))

    with hired(machines, asked.runs * len(starts)) as workers:
        usual, *varied = yield from workers.play(starts, _seeds(asked.seed, asked.runs))
    players = start.scenario.players
    return Simulation(
        **dict(simulation.results_of(usual, players)),
        at=start.state.version if start.state else None,
        seed=asked.seed,
        policies=simulation.policies(start),
        variant=simulation.variant_of(asked.compare, usual, varied[0], players) if varied else None,
    )


def turning_points(
    chronicle: Chronicle,
    start_at: Callable[[int], Start],
    asked: TurningPointsQuestion,
    machines: Machines,
) -> Job[TurningPoints]:
    """Plays on from evenly spaced points, then halves each big swing down to a single step."""
    steps = _steps(chronicle)
    if not steps:
        raise NotFound("Nothing has been played yet.")
    moments = [*(step - 1 for step in steps), chronicle.events[-1].n]
    grid = sorted({round(i * len(steps) / (asked.points - 1)) for i in range(asked.points)})
    halvings = asked.swings * ceil(log2(len(steps) / (len(grid) - 1)))

    with hired(machines, asked.runs * (len(grid) + halvings)) as workers:
        seeds = _seeds(asked.seed, asked.runs)
        curve = _Curve(chronicle, workers, seeds, lambda index: start_at(moments[index]))
        yield from curve.measure(grid)
        largest = sorted(pairwise(grid), key=curve.swing, reverse=True)[: asked.swings]
        spans = [span for span in largest if curve.swing(span)]
        while middles := {span: sum(span) // 2 for span in spans if span[1] - span[0] > 1}:
            yield from curve.measure(list(middles.values()))
            spans = [
                curve.larger_half(span, middles[span]) if span in middles else span
                for span in spans
            ]

    runs = curve.runs
    swings = [
        swing_between(chronicle, steps[before], moments[after], runs[before], runs[after])
        for before, after in sorted(spans, key=curve.swing, reverse=True)
    ]
    points = [
        Point(at=moments[index], turn=chronicle.turn_of(moments[index]), shares=curve.shares[index])
        for index in sorted(runs)
    ]
    policies = simulation.policies(start_at(moments[0]))
    return TurningPoints(
        runs=asked.runs, seed=asked.seed, points=points, swings=swings, policies=policies
    )


class _Curve:
    """Each side's chance of winning, at those moments where it has been measured."""

    def __init__(
        self,
        chronicle: Chronicle,
        workers: PlayoutPool,
        seeds: Sequence[int],
        start_at: Callable[[int], Start],
    ) -> None:
        self._players = chronicle.scenario.players
        self._workers = workers
        self._seeds = seeds
        self._start_at = start_at
        self.runs: dict[int, list[Run]] = {}
        self.shares: dict[int, dict[str, simulation.Estimate]] = {}

    def measure(self, moments: Sequence[int]) -> Job[None]:
        played = yield from self._workers.play(list(map(self._start_at, moments)), self._seeds)
        for moment, runs in zip(moments, played, strict=True):
            self.runs[moment] = runs
            self.shares[moment] = simulation.results_of(runs, self._players).shares

    def swing(self, span: tuple[int, int]) -> float:
        before, after = (self.shares[moment] for moment in span)
        return max(abs(after[seat].value - before[seat].value) for seat in self._players)

    def larger_half(self, span: tuple[int, int], middle: int) -> tuple[int, int]:
        return max((span[0], middle), (middle, span[1]), key=self.swing)


def _seeds(seed: int, runs: int) -> list[int]:
    return [seed_of_run(seed, run) for run in range(1, runs + 1)]


def _steps(chronicle: Chronicle) -> list[int]:
    """The commands and rolls that moved play on, and that stand."""
    begun = (n for n, phase in chronicle.standing(e.PhaseStarted) if phase.phase != BRIEFING)
    first = next(begun, chronicle.events[-1].n)
    moving = (*COMMANDS_FOR_THE_RULES, "end")
    return [
        n
        for n, data, _, _ in chronicle.events
        if n > first and chronicle.stands(n)
        if is_free_draw(data) or (isinstance(data, e.CommandGiven) and data.input["type"] in moving)
    ]
