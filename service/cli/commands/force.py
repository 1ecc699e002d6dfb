"""Check a roster, and print its order of battle."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from domain.engine.forces import RosterSheet
from domain.errors import Malformed
from domain.rulesets import latest_ruleset
from scenarios.formats.files import read_yaml
from scenarios.loading.loader import read_scenario, scenario_file
from service.cli.main import EXIT_REFUSED
from service.cli.options import ScenarioName
from service.cli.terminal import console, print_json, print_table, say, text, wants_json

ROSTERS = "rosters"


def command(
    name: ScenarioName,
    roster_name: Annotated[str, Argument(metavar="ROSTER", help="A file, or the scenario's own.")],
) -> int:
    file = scenario_file(name)
    scenario = read_scenario(file)
    roster = read_yaml(_roster_file(roster_name, file))
    sheet = latest_ruleset(scenario.ruleset).roster_sheet(scenario, roster.data)
    findings = [roster.finding(problem.message, problem.path) for problem in sheet.problems]
    if wants_json.get():
        placed = zip(sheet.problems, findings, strict=True)
        problems = [problem.model_dump() | {"where": found.where} for problem, found in placed]
        print_json(sheet.model_dump() | {"problems": problems})
    elif sheet.legal:
        _print_sheet(sheet)
    else:
        raise Malformed("\n".join(("This roster is not legal.", *map(str, findings))))
    return 0 if sheet.legal else EXIT_REFUSED


def _roster_file(name: str, scenario: Path) -> Path:
    """A path, or else the name of one of the scenario's own rosters."""
    examples = {file.stem: file for file in (scenario.parent / ROSTERS).glob("*.yaml")}
    return Path(name) if Path(name).is_file() else examples.get(name, Path(name))


def _print_sheet(sheet: RosterSheet) -> None:
    say(sheet.name, "bold")
    say(sheet.summary)
    for formation in sheet.formations:
        say(f"\n{formation.name} ({formation.source})", "bold")
        rows = ((f"{unit.count:>3}", unit.name, unit.notes) for unit in formation.units)
        print_table(("", "", ""), rows)
    say("\nIn all", "bold")
    say(", ".join(f"{name}: {count}" for name, count in sheet.totals.items()))
    say(f"\nCards ({len(sheet.cards)})", "bold")
    console.print(text("; ".join(sheet.cards)))
