"""The bots: their speed beside the first release's, and the search bot beside the standard one."""

import os
import subprocess
import sys
from contextlib import contextmanager
from math import inf
from pathlib import Path
from statistics import fmean, geometric_mean, stdev

from domain.rulesets import latest_ruleset
from domain.simulation.playouts import play_runs
from domain.simulation.runs import Start
from projections.reports.estimates import paired_change
from scenarios.loading.loader import shipped_scenario
from tests.benchmarks.measuring import Figure, Row
from tests.server import ROOT

RELEASED = (
    *("waterloo", "strait-crisis", "fight-for-libya"),
    *("operation-unthinkable", "israel-hizbullah", "six-day-war"),
)
SEARCHED = {
    "fight-for-libya": ("rebels", 120, lambda end: end["rebels-points"] - end["gaddafi-points"]),
    "operation-unthinkable": ("ussr", 40, lambda end: -end["front"]),
    "six-day-war": ("idf", 40, lambda end: end["idf-points"] - end["opponent-points"]),
}
"""The seat, the number of seeds, and the seat's score. No bot was tuned on seeds below 1,000."""


def whole_games(bench):
    """The two take turns, a batch at a time, so that both meet the machine in the same mood."""
    rates = []
    with _timing(ROOT) as ours, _timing(bench.release) as theirs:
        for name in RELEASED:
            batches = [range(n * 10, n * 10 + 10) for n in range(1 + bench.size(5))]
            _, *timed = [(ours(name, seeds), theirs(name, seeds)) for seeds in batches]
            rates.append([10 * len(timed) / sum(each) for each in zip(*timed, strict=True)])
            yield Row(f"{name}; the release", *(Figure(each, "games/s") for each in rates[-1]))
    means = (Figure(geometric_mean(each), "games/s") for each in zip(*rates, strict=True))
    yield Row("Whole games, geometric mean; the release", *means, at_least=5)


def searching(bench):
    for name, (seat, games, _) in SEARCHED.items():
        scenario, seeds = shipped_scenario(name), range(bench.size(games))
        start = Start(scenario, latest_ruleset(scenario.ruleset).version)
        ahead = play_runs(start._replace(styles={seat: "search"}), seeds)
        yield compared(name, play_runs(start, seeds), ahead)


def compared(name, usual, ahead):
    seat, _, score = SEARCHED[name]
    wins = (Figure(sum(run.winner == seat for run in runs), "wins") for runs in (ahead, usual))
    gains = [score(y.tracks) - score(x.tracks) for x, y in zip(usual, ahead, strict=True)]
    reach = 1.96 * stdev(gains) / len(gains) ** 0.5 if len(gains) > 1 else inf
    in_wins = f"{paired_change(usual, ahead, seat).as_points()} points of wins"
    in_score = f"{fmean(gains):+.1f} ± {reach:.1f} in score"
    return Row(f"The search bot as {seat} ({in_wins}, {in_score}); the standard bot", *wins)


@contextmanager
def _timing(root):
    command = [sys.executable, Path(__file__).with_name("timed_games.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(root)}, **pipes) as process:

        def seconds_for(scenario, seeds):
            print(scenario, *seeds, file=process.stdin, flush=True)
            return float(process.stdout.readline().split()[0])

        yield seconds_for
