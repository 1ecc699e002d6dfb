"""Simulation: many games from one point, until there are enough."""

from collections.abc import Iterator, Sequence

from domain.engine.bots import require_playable
from domain.simulation.amendments import amended
from domain.simulation.runs import Run, Start, seed_of_run
from projections.reports import simulation
from projections.reports.simulation import Simulation
from scenarios.loading.loader import treated
from service.analysis.questions import SimulationQuestion
from service.jobs.playout_pool import Job, Machines, PlayoutPool, hired

OTHER_STYLES = ("cautious", "bold")
MOST_RUNS_IN_A_STYLE = 100

_FIRST_ROUND = 20


def simulate(start: Start, asked: SimulationQuestion, machines: Machines) -> Job[Simulation]:
    require_playable((*asked.at_random, *asked.styles, *asked.compare_styles), start.scenario)
    starts = [start := start._replace(at_random=asked.at_random, styles=asked.styles)]
    for changes in asked.variations.values():
        varied = amended(start, treated(start.scenario, changes)) if changes else start
        starts.append(varied._replace(styles=asked.styles | asked.compare_styles))

    played: list[list[Run]] = [[] for _ in starts]
    with hired(machines, asked.runs * len(starts)) as workers:
        for upto in rounds(asked.runs):
            more = yield from workers.play(starts, seeds(asked.seed, len(played[0]), upto))
            played = [[*before, *added] for before, added in zip(played, more, strict=True)]
            found = _summed_up(start, asked, played)
            workers.so_far = found
            shifts = [each for variant in found.every_variant for each in variant.changes.values()]
            intervals = shifts or found.shares.values()
            if asked.within and all(each.is_within(asked.within) for each in intervals):
                break
        return (yield from _in_other_styles(workers, starts, asked, played))


def rounds(most: int) -> Iterator[int]:
    """The totals at which to take stock. They are fixed, so that a seed gives one result."""
    runs = _FIRST_ROUND
    while runs < most:
        yield runs
        runs += runs // 2
    yield most


def seeds(seed: int, after: int, upto: int) -> list[int]:
    return [seed_of_run(seed, run) for run in range(after + 1, upto + 1)]


def all_in(style: str, start: Start) -> Start:
    """A seat that has been given a style of its own keeps it."""
    return start._replace(styles={**dict.fromkeys(start.scenario.players, style), **start.styles})


def _in_other_styles(
    workers: PlayoutPool, starts: list[Start], asked: SimulationQuestion, played: list[list[Run]]
) -> Job[Simulation]:
    found, players = _summed_up(starts[0], asked, played), starts[0].scenario.players
    have_their_own_way = {*asked.at_random, *asked.styles} >= set(players)
    if not asked.across_styles or found.variants or have_their_own_way:
        return found
    some, by_style = seeds(asked.seed, 0, min(found.runs, MOST_RUNS_IN_A_STYLE)), {}
    workers.expect_more(len(OTHER_STYLES) * len(starts) * len(some))
    for style in OTHER_STYLES:
        by_style[style] = yield from workers.play([all_in(style, each) for each in starts], some)
    finding = simulation.finding_across({"standard": played, **by_style}, players)
    return found.model_copy(update={"across_styles": finding})


def _summed_up(start: Start, asked: SimulationQuestion, played: Sequence[list[Run]]) -> Simulation:
    (usual, *varied), players = played, start.scenario.players
    variants = [
        simulation.variant_of(name, changes, asked.compare_styles, usual, runs, players)
        for (name, changes), runs in zip(asked.variations.items(), varied, strict=True)
    ]
    return Simulation(
        **dict(simulation.results_of(usual, players)),
        at=start.state.version if start.state else None,
        seed=asked.seed,
        policies=simulation.policies(start),
        variant=variants[0] if len(variants) == 1 else None,
        variants=variants if len(variants) > 1 else [],
    )
