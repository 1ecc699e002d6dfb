"""`make bench`: each figure beside its baseline, from the same run."""

import argparse
import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from service.runtime.garbage_collection import collect_less_often
from tests.benchmarks import (
    bots,
    commands,
    exercise,
    growth,
    live,
    neighbours,
    panning,
    peer,
    replays,
    scale,
    signing,
    start_up,
    studies,
)
from tests.benchmarks.measuring import Bench, Row

BENCHMARKS = {
    "commands": commands.on_sqlite,
    "postgresql": commands.on_postgresql,
    "signing": signing.signed_commands,
    "flat": growth.as_a_game_grows,
    "storage": growth.storage,
    "replay": replays.from_the_store,
    "simulation": replays.simulation,
    "bots": bots.whole_games,
    "search": bots.searching,
    "verify": replays.verification,
    "verify-release": replays.verification_beside_the_release,
    "live": live.fifty_games,
    "exercise": exercise.twelve_cells,
    "neighbours": neighbours.on_sqlite,
    "neighbours-postgresql": neighbours.on_postgresql,
    "studies": studies.many_plays,
    "help": start_up.help_text,
    "pieces": scale.pieces,
    "panning": panning.a_crowded_map,
    "games": scale.stored_games,
    "branches": scale.deep_branches,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}")
    parser.add_argument("--quick", action="store_true", help="at a fiftieth of the size")
    parser.add_argument("--peer", action="store_true", help="measure boardgame.io too")
    arguments = parser.parse_args()
    collect_less_often()  # As the `whitecell` command does.

    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Work | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.quick)
        if arguments.peer:
            bench.peer = peer.measure(bench)
            rates = bench.peer["unchecked"], bench.peer["replayed"]
            print(Row("The peer's replay in production mode; as installed", *rates))
        for name in arguments.names or BENCHMARKS:
            try:
                for row in BENCHMARKS[name](bench):
                    print(row, flush=True)
            except pytest.skip.Exception as reason:
                print(f"| {name}: {reason} | | | | |")


if __name__ == "__main__":
    main()
