"""The search for turning points. It draws a rough curve first, and spends runs where it swings."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from math import ceil, log2

from domain import events as e
from domain.engine.history import is_free_draw
from domain.errors import NotFound
from domain.simulation.runs import Run, Start
from domain.state import BRIEFING, COMMANDS_FOR_THE_RULES
from projections.reports import simulation
from projections.reports.chronicle import Chronicle
from projections.reports.estimates import Estimate, paired_change
from projections.reports.styles import across_styles
from projections.reports.turning_points import Point, Swing, TurningPoints, swing_between
from service.analysis.questions import TurningPointsQuestion
from service.analysis.simulating import MOST_RUNS_IN_A_STYLE, OTHER_STYLES, all_in, rounds, seeds
from service.jobs.playout_pool import Job, Machines, PlayoutPool, hired

_SKETCH = 6
"""Runs at each point, for the first curve."""

Span = tuple[int, int]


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
    at_each_swing = 2 + 2 * len(OTHER_STYLES) * asked.across_styles
    expected = asked.runs * (len(grid) + halvings + asked.swings * at_each_swing)

    with hired(machines, expected) as pool:
        curve = _Curve(chronicle, pool, asked, moments, cache(lambda i: start_at(moments[i])))
        yield from curve.measure(grid)
        largest = sorted(pairwise(grid), key=curve.swing, reverse=True)[: asked.swings]
        spans = [span for span in largest if curve.swing(span)]
        while middles := {span: sum(span) // 2 for span in spans if span[1] - span[0] > 1}:
            yield from curve.measure(list(middles.values()))
            spans = [
                curve.larger_half(span, middles[span]) if span in middles else span
                for span in spans
            ]
        yield from curve.top_up({end for span in spans for end in span}, 2 * asked.runs)

        swings = []
        for before, after in sorted(spans, key=curve.swing, reverse=True):
            runs = curve.runs[before], curve.runs[after]
            swing = swing_between(chronicle, steps[before], moments[after], *runs)
            if asked.across_styles:
                swing = yield from curve.in_other_styles(swing, (before, after))
            swings.append(swing)
    return curve.drawn(swings)


@dataclass
class _Curve:
    """Each side's chance of winning, at those moments where it has been measured, by index."""

    _chronicle: Chronicle
    _workers: PlayoutPool
    _asked: TurningPointsQuestion
    _moments: list[int]
    _start: Callable[[int], Start]
    _shares: dict[int, dict[str, Estimate]] = field(default_factory=dict)
    runs: defaultdict[int, list[Run]] = field(default_factory=lambda: defaultdict(list))

    def measure(self, indexes: list[int]) -> Job[None]:
        most, within = self._asked.runs, self._asked.within
        for upto in (min(_SKETCH, most), *rounds(most)):
            yield from self.top_up(indexes, upto)
            if within:
                shares = {index: self._shares[index].values() for index in indexes}
                indexes = [i for i in indexes if not all(x.is_within(within) for x in shares[i])]

    def top_up(self, indexes: Iterable[int], upto: int) -> Job[None]:
        by_count: defaultdict[int, list[int]] = defaultdict(list)
        for index in sorted(indexes):
            if len(self.runs[index]) < upto:
                by_count[len(self.runs[index])].append(index)
        for count, alike in by_count.items():
            starts, more = list(map(self._start, alike)), seeds(self._asked.seed, count, upto)
            played = yield from self._workers.play(starts, more)
            for index, runs in zip(alike, played, strict=True):
                self.runs[index] += runs
                players = self._chronicle.scenario.players
                self._shares[index] = simulation.results_of(self.runs[index], players).shares
            self._workers.so_far = self.drawn([])

    def in_other_styles(self, swing: Swing, span: Span) -> Job[Swing]:
        some = seeds(self._asked.seed, 0, min(self._asked.runs, MOST_RUNS_IN_A_STYLE))
        changes = {"standard": swing.change}
        for style in OTHER_STYLES:
            starts = [all_in(style, self._start(end)) for end in span]
            before, after = yield from self._workers.play(starts, some)
            changes[style] = paired_change(before, after, swing.side)
        found = across_styles(swing.side, len(some), changes)
        return swing.model_copy(update={"across_styles": found})

    def swing(self, span: Span) -> float:
        before, after = (self._shares[index] for index in span)
        players = self._chronicle.scenario.players
        return max(abs(after[seat].value - before[seat].value) for seat in players)

    def larger_half(self, span: Span, middle: int) -> Span:
        return max((span[0], middle), (middle, span[1]), key=self.swing)

    def drawn(self, swings: list[Swing]) -> TurningPoints:
        points = [
            Point(
                at=self._moments[index],
                turn=self._chronicle.turn_of(self._moments[index]),
                runs=len(self.runs[index]),
                shares=shares,
            )
            for index, shares in sorted(self._shares.items())
        ]
        asked, policies = self._asked, simulation.policies(self._start(0))
        return TurningPoints(
            runs=asked.runs, seed=asked.seed, points=points, swings=swings, policies=policies
        )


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
