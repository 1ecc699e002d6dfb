"""Routes about the installation as a whole."""

from typing import Annotated

from fastapi import APIRouter, Body

from domain.values import Name
from projections.read_models.queries import GameSummary
from scenarios.loading.loader import customised, shipped_scenario
from service.access.people import Erasure
from service.api.callers import ADMIN_ONLY, App
from service.api.idempotency import Once
from service.api.models import GameOpened, NewGame

admin = APIRouter(prefix="/v1", tags=["Admin"], dependencies=[ADMIN_ONLY])


@admin.get("/games")
def list_games(app: App) -> list[GameSummary]:
    return app.games()


@admin.put("/erasure")
def erase(app: App, name: Annotated[Name, Body(embed=True)]) -> Erasure:
    """Erase a participant's name for good. The games' records still verify."""
    return app.people.erase(name)


@admin.post("/games", status_code=201)
def create_game(app: App, new: NewGame, once: Once) -> GameOpened:
    scenario = customised(shipped_scenario(new.scenario), new.options, new.seats)
    opened = app.new_games.create(scenario, new.dice, new.terms(once.claim(None, new)))
    return GameOpened(id=opened.id, tokens=opened.tokens)
