"""Routes about the installation as a whole."""

from typing import Annotated

from fastapi import APIRouter, Body

from domain.values import Name
from projections.read_models.game_list import families
from projections.read_models.queries import GameSummary
from scenarios.loading.loader import customised, shipped_scenario
from service.access.people import Erasure
from service.api.callers import ADMIN_ONLY, App, Maker
from service.api.idempotency import Once
from service.api.models import GameOpened, NewGame

routes = APIRouter(prefix="/v1", tags=["Admin"])


@routes.get("/games")
def list_games(app: App, maker: Maker) -> list[GameSummary]:
    """A facilitator is shown only their own."""
    if maker is None:
        return app.games()
    owned = app.accounts.owned(maker)
    with app.read_models.reading() as sql:
        return families(sql, owned)


@routes.put("/erasure", dependencies=[ADMIN_ONLY])
def erase(app: App, name: Annotated[Name, Body(embed=True)]) -> Erasure:
    """Erase a participant's name for good. The games' records still verify."""
    return app.people.erase(name)


@routes.post("/games", status_code=201)
def create_game(app: App, maker: Maker, new: NewGame, once: Once) -> GameOpened:
    scenario = customised(shipped_scenario(new.scenario), new.options, new.seats)
    opened = app.new_games.create(scenario, new.dice, new.terms(once.claim(maker, new)))
    app.accounts.note_owner(maker, opened.id)
    return GameOpened(id=opened.id, tokens=opened.tokens)
