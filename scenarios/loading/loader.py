"""Finding a scenario, reading it, and checking it against its ruleset."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from pydantic import ValidationError

from domain.errors import (
    Malformed,
    NotFound,
    Refusal,
    dotted,
    problems,
    require_known,
    shortened,
    suggestion,
)
from domain.patches import by_id
from domain.rulesets import latest_ruleset
from domain.scenario import Problem, Scenario
from domain.simulation.trials import impossible_effects
from domain.values import Data, merged
from scenarios.formats.nodes import Faulty, Finding, Node, listed
from scenarios.formats.shorthand import fill_in
from scenarios.loading.assembly import Assembly
from scenarios.loading.checking import MOST_PROBLEMS, examine
from scenarios.loading.folders import SCENARIO_FILE, Source, main_file_in, on_disk
from scenarios.loading.inject_shorthand import InjectShorthand
from scenarios.loading.map_doubts import doubts_about

SHIPPED = Path(__file__).parents[1] / "library"


class Examined(NamedTuple):
    """Any problem stops the scenario from being played. A warning doesn't."""

    scenario: Scenario | None
    problems: list[Finding]
    warnings: list[Finding]

    def playable(self) -> Scenario:
        if self.scenario is None:
            raise Faulty(self.problems)
        return self.scenario


def shipped_ids() -> list[str]:
    return sorted(file.parent.name for file in SHIPPED.glob(f"*/{SCENARIO_FILE}"))


def playing_times() -> dict[str, str]:
    """Roughly how long each shipped scenario takes, in words."""
    return dict(yaml.safe_load((SHIPPED / "playing-times.yaml").read_bytes()))


@cache
def shipped_scenario(name: str) -> Scenario:
    """Only by id: this never opens a path that a caller names."""
    require_known("scenario", name, shipped_ids(), NotFound)
    return read_scenario(scenario_file(name))


def scenario_file(name: str) -> Path:
    """A shipped id, a YAML file, a zip, or a folder with a `scenario.yaml`."""
    if name in shipped_ids():
        return SHIPPED / name / SCENARIO_FILE
    path = Path(name)
    if not path.exists():
        hint = suggestion(name, shipped_ids())
        raise NotFound(f"There is no scenario or file '{shortened(name, 200)}'. {hint}")
    return main_file_in(path) if path.is_dir() else path


def read_scenario(path: Path) -> Scenario:
    return examine_source(on_disk(path)).playable()


def examine_source(source: Source) -> Examined:
    """Refuses nothing: whatever is wrong is among the problems, in the order of the files."""
    assembly = Assembly({name: SHIPPED / name for name in shipped_ids()})
    try:
        root = assembly.read(source)
    except Faulty as faulty:
        return Examined(None, [*assembly.findings, *faulty.findings], [])
    except Refusal as refusal:
        return Examined(None, [Node(None, source.file.name).finding(str(refusal))], [])
    loose_ends = list(islice(fill_in(root), MOST_PROBLEMS))
    injects = InjectShorthand(root)
    injects.fill_in()
    loose_ends += injects.problems[:MOST_PROBLEMS]
    scenario, found = examine(root, assembly.is_whole)
    found = [*assembly.findings[:MOST_PROBLEMS], *(loose_ends if assembly.is_whole else ()), *found]
    if scenario and not found:
        impossible = islice(impossible_effects(scenario), MOST_PROBLEMS)
        found = [root.finding(message, location) for location, message in impossible]
    doubts = islice(doubts_about(scenario.map), MOST_PROBLEMS) if scenario else ()
    warnings = [*assembly.doubts, *injects.doubts][:MOST_PROBLEMS]
    warnings += (root.finding(message, location) for location, message in doubts)
    in_order = sorted(dict.fromkeys(found), key=lambda each: (each.file, each.line or 0))
    return Examined(None if found else scenario, in_order, warnings)


def customised(
    scenario: Scenario, options: Mapping[str, Any] | None = None, seats: Iterable[str] = ()
) -> Scenario:
    """With some of its `rules` changed, and some of its optional seats in play."""
    seats = list(seats)
    if not options and not seats:
        return scenario
    data = scenario.as_data()
    known = {seat["id"]: seat for seat in data["seats"]}
    for seat in seats:
        require_known("seat", seat, known)
        known[seat].pop("optional", None)
    changed, found = _checked(data | {"rules": merged(scenario.rules, options or {})})
    if changed is None:
        raise Malformed(listed(f"{dotted(at)}: {why}" for at, why in found))
    return changed


def treated(scenario: Scenario, changes: Data) -> Scenario:
    """With changes to any part of it but its id."""
    data = scenario.changed(changes)
    if data["id"] != scenario.id:
        raise Malformed("Keep the scenario's id, by which the register lists its plays.")
    changed, found = _checked(data)
    if changed and not (found := list(islice(impossible_effects(changed), MOST_PROBLEMS))):
        return changed
    raise Malformed(listed(f"{dotted(by_id(at, data))}: {why}" for at, why in found))


def _checked(data: dict[str, Any]) -> tuple[Scenario | None, list[Problem]]:
    try:
        scenario = Scenario.model_validate(data)
        found = latest_ruleset(scenario.ruleset).problems(scenario)
    except ValidationError as error:
        return None, problems(error)
    except NotFound as refusal:
        return None, [(("ruleset",), refusal.message)]
    return None if found else scenario, found
