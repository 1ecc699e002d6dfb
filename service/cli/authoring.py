"""`new`, `check` and `schema`."""

from argparse import Namespace
from pathlib import Path

from domain.errors import Malformed
from domain.simulation.trials import dead_ends
from projections.reports.figures import counted
from scenarios.formats.nodes import Node
from scenarios.loading.folders import SCENARIO_FILE, on_disk
from scenarios.loading.loader import examine_source, scenario_file
from scenarios.loading.schema import scenario_schema
from scenarios.loading.templates import copy_of, starter_for
from service.cli.terminal import print_json, say

_EXIT_PROBLEMS = 1


def new(arguments: Namespace) -> None:
    folder = Path(arguments.folder)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Malformed(f"{folder} is already there, and is not empty. Choose another name.")
    written = copy_of(arguments.copy) if arguments.copy else starter_for(arguments.ruleset)
    for name, contents in written.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)
    if arguments.json:
        print_json({"folder": str(folder), "files": list(written)})
    else:
        say(f"Wrote {folder / SCENARIO_FILE}. Edit it, and then run: whitecell check {folder}")


def check(arguments: Namespace) -> int:
    file = scenario_file(arguments.scenario)
    scenario, problems, warnings = examine_source(on_disk(file))
    games = max(arguments.games, 0) if scenario else 0
    if scenario:
        problems = [Node(None, str(file)).finding(each) for each in dead_ends(scenario, games)]
    is_sound = not problems and not warnings
    if arguments.json:
        print_json({"ok": is_sound, "problems": problems, "warnings": warnings, "games": games})
    elif scenario and is_sound:
        tried = f" Bots played {counted(games, 'game')} to the end." if games else ""
        say(f"{scenario.name}: no problems.{tried}")
    else:
        for finding in (*problems, *warnings):
            say(str(finding))
        say(f"\n{counted(len(problems) + len(warnings), 'problem')}.", "bold")
    return 0 if is_sound else _EXIT_PROBLEMS


def schema(arguments: Namespace) -> None:
    print_json(scenario_schema())
