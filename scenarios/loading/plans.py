"""Reading a study's plan from its file."""

from pathlib import Path

from pydantic import ValidationError

from domain.errors import Malformed, problems
from domain.scenario import Scenario
from domain.studies.plan import Plan
from scenarios.formats.files import File
from scenarios.formats.nodes import Faulty
from scenarios.loading.checking import MOST_PROBLEMS
from scenarios.loading.loader import read_scenario, scenario_file, shipped_ids

DEMO_PLAN = Path(__file__).parents[1] / "studies" / "demo.yaml"


def read_plan(file: File) -> Plan:
    root = file.yaml()
    if not root.members:
        raise Malformed(f"{file.name} holds no plan. One begins with a line such as 'name: …'.")
    try:
        return Plan.model_validate(root.data)
    except ValidationError as error:
        found = problems(error)[:MOST_PROBLEMS]
        raise Faulty([root.finding(message, location) for location, message in found]) from None


def scenario_beside(plan: Plan, path: Path) -> Scenario | None:
    """None if it is a shipped one, or if the plan starts from a game."""
    if not plan.scenario or plan.scenario in shipped_ids():
        return None
    return read_scenario(scenario_file(str(path.parent / plan.scenario)))
