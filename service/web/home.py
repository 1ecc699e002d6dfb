"""The admin's pages: the games, and setting up a new one."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from domain.rulesets import latest_ruleset
from domain.seats import UMPIRE
from domain.values import Model, Name
from projections.read_models.game_list import game_list
from scenarios.loading.loader import shipped_ids, shipped_scenario
from service.api.callers import ADMIN_ONLY, App, GameId, Shown
from service.web.new_game import new_game_form
from service.web.rendering import page

routes = APIRouter()


class Network(Model):
    address: Name


@routes.get("/")
def home(
    app: App,
    credentials: Shown,
    find: Name = "",
    number: Annotated[int, Query(alias="page", ge=1, le=10**6)] = 1,
) -> HTMLResponse:
    if not credentials.is_admin:
        return page("join.html")
    with app.read_models.reading() as sql:
        shelf = game_list(sql, find.strip(), number)
    scenarios = {name: shipped_scenario(name) for name in shipped_ids()}
    return page("home.html", shelf=shelf, find=find, scenarios=scenarios)


@routes.get("/open/{id}", dependencies=[ADMIN_ONLY])
def open_game(app: App, game: GameId) -> RedirectResponse:
    """At the umpire's seat, unless a bot has it and a player's is free."""
    people = [seat.id for seat in app.seating.seats(game) if not seat.is_bot]
    seat = UMPIRE if UMPIRE in people or app.games(game)[0].ended else people[0]
    return RedirectResponse(f"/games/{game}/{seat}")


@routes.get("/new/{scenario}", dependencies=[ADMIN_ONLY])
def new_game(scenario: Name) -> HTMLResponse:
    chosen = shipped_scenario(scenario)
    rules = latest_ruleset(chosen.ruleset).rules.model_validate(chosen.rules)
    schema, value = new_game_form(chosen, rules)
    return page("new.html", scenario=chosen, setup={"schema": schema, "value": value})


@routes.post("/room", dependencies=[ADMIN_ONLY], status_code=204)
async def let_the_room_in(request: Request, network: Network) -> None:
    request.app.state.room.open_to(network.address)
