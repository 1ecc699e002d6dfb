"""Routes about scenarios."""

from typing import Any

from fastapi import APIRouter

from domain.engine.forces import RosterSheet
from domain.rulesets import latest_ruleset
from projections.catalogue import ScenarioSummary
from scenarios.loader import shipped_ids, shipped_scenario
from service.api.callers import ADMIN_ONLY
from service.api.problems import documented

routes = APIRouter(
    prefix="/v1", tags=["Scenarios"], dependencies=[ADMIN_ONLY], responses=documented(401, 503)
)


@routes.get("/scenarios")
def list_scenarios() -> list[ScenarioSummary]:
    return [ScenarioSummary.of(shipped_scenario(name)) for name in shipped_ids()]


@routes.post("/scenarios/{scenario}/forces", responses=documented(404, 413, 422))
def build_force(scenario: str, roster: dict[str, Any]) -> RosterSheet:
    """A roster's order of battle. If it is not `legal`, `problems` holds every reason why."""
    shipped = shipped_scenario(scenario)
    return latest_ruleset(shipped.ruleset).roster_sheet(shipped, roster)
