"""List a scenario's problems, and let bots try it out."""

from domain.simulation.trials import dead_ends
from projections.reports.figures import counted
from scenarios.formats.nodes import Node
from scenarios.loading.folders import on_disk
from scenarios.loading.loader import examine_source, scenario_file
from service.cli.options import ScenarioName
from service.cli.terminal import print_json, say, wants_json

_EXIT_PROBLEMS = 1


def command(name: ScenarioName, games: int = 4) -> int:
    file = scenario_file(name)
    scenario, problems, warnings = examine_source(on_disk(file))
    games = max(games, 0) if scenario else 0
    if scenario:
        problems = [Node(None, str(file)).finding(each) for each in dead_ends(scenario, games)]
    is_sound = not problems and not warnings
    if wants_json.get():
        print_json({"ok": is_sound, "problems": problems, "warnings": warnings, "games": games})
    elif scenario and is_sound:
        tried = f" Bots played {counted(games, 'game')} to the end." if games else ""
        say(f"{scenario.name}: no problems.{tried}")
    else:
        for finding in (*problems, *warnings):
            say(str(finding))
        say(f"\n{counted(len(problems) + len(warnings), 'problem')}.", "bold")
    return 0 if is_sound else _EXIT_PROBLEMS
