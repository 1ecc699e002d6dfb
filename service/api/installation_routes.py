"""Routes about the installation as a whole."""

from fastapi import APIRouter

from projections.queries import GameSummary
from scenarios.loader import customised, shipped_scenario
from service.api.callers import ADMIN_ONLY, App
from service.api.models import GameOpened, NewGame, Status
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


@admin.get("/games")
def list_games(app: App) -> list[GameSummary]:
    return app.games()


@admin.post("/games", status_code=201, responses=documented(404, 413, 422))
def create_game(app: App, new: NewGame) -> GameOpened:
    scenario = customised(shipped_scenario(new.scenario), new.options, new.seats)
    opened = app.playing.create(scenario, new.dice, new.terms)
    return GameOpened(id=opened.id, tokens=opened.tokens)
