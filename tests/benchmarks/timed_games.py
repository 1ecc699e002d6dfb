"""Plays the games that each line names, and says how long they took. The release runs it too."""

import gc
import sys
from time import process_time

from domain.rulesets import latest_ruleset

try:
    from domain.simulation.playouts import Start, play_runs
    from scenarios.loading.loader import shipped_scenario
except ImportError:
    from domain.analysis.playouts import Start, play_runs
    from scenarios.loader import shipped_scenario

if __name__ == "__main__":
    gc.set_threshold(20_000)  # As a worker does.
    for line in sys.stdin:
        name, *seeds = line.split()
        scenario = shipped_scenario(name)
        start, began = Start(scenario, latest_ruleset(scenario.ruleset).version), process_time()
        runs = play_runs(start, map(int, seeds))
        print(process_time() - began, sum(run.answers for run in runs), flush=True)
