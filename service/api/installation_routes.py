"""Routes about the installation as a whole."""

from typing import Any

from fastapi import APIRouter

from domain.engine.forces import RosterSheet
from domain.rulesets import latest_ruleset
from projections.catalogue import ScenarioSummary
from projections.queries import GameSummary
from scenarios.loader import customised, shipped_ids, shipped_scenario
from service.api.callers import ADMIN_ONLY, App
from service.api.models import GameOpened, NewGame, ServerKey, Status
from service.api.problems import documented

health = APIRouter(tags=["Health"])
admin = APIRouter(
    prefix="/v1", tags=["Admin"], dependencies=[ADMIN_ONLY], responses=documented(401, 503)
)


@health.get("/healthz")
async def is_alive() -> Status:
    return Status(status="ok")


@health.get("/readyz", responses=documented(503))
def is_ready(app: App) -> Status:
    """Whether the store answers, and the read models are up to date."""
    app.follower.catch_up()
    return Status(status="ok")


@admin.get("/key")
def verifier_key(app: App) -> ServerKey:
    """The public key that this installation's records are checked with."""
    return ServerKey(key=str(app.key))


@admin.get("/scenarios")
def list_scenarios() -> list[ScenarioSummary]:
    return [ScenarioSummary.of(shipped_scenario(name)) for name in shipped_ids()]


@admin.post("/scenarios/{scenario}/forces", responses=documented(404, 413, 422))
def build_force(scenario: str, roster: dict[str, Any]) -> RosterSheet:
    """A roster's order of battle. If it is not `legal`, `problems` holds every reason why."""
    shipped = shipped_scenario(scenario)
    return latest_ruleset(shipped.ruleset).roster_sheet(shipped, roster)


@admin.get("/games")
def list_games(app: App) -> list[GameSummary]:
    return app.games()


@admin.post("/games", status_code=201, responses=documented(404, 413, 422))
def create_game(app: App, new: NewGame) -> GameOpened:
    scenario = customised(shipped_scenario(new.scenario), new.options, new.seats)
    opened = app.playing.create(scenario, new.dice, new.terms)
    return GameOpened(id=opened.id, tokens=opened.tokens)
