"""The admin's pages: the games, and setting up a new one."""

from collections import defaultdict

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from domain.rulesets import latest_ruleset
from domain.seats import UMPIRE
from domain.values import Model, Name
from projections.queries import GameSummary
from scenarios.loader import shipped_ids, shipped_scenario
from service.api.callers import ADMIN_ONLY, App, Shown
from service.web.new_game import new_game_form
from service.web.rendering import page

routes = APIRouter()


class Network(Model):
    address: Name


@routes.get("/")
def home(app: App, credentials: Shown) -> HTMLResponse:
    if not credentials.is_admin:
        return page("join.html")
    children: defaultdict[str | None, list[GameSummary]] = defaultdict(list)
    for game in app.games():
        children[game.parent].append(game)
    return page(
        "home.html",
        games=children[None][::-1],
        children=children,
        scenarios={name: shipped_scenario(name) for name in shipped_ids()},
        seat_for=lambda game: _seat_to_open(app, game),
    )


def _seat_to_open(app: App, game: GameSummary) -> str:
    """The umpire's, unless a bot has it and a player's is free."""
    if game.ended:
        return UMPIRE
    people = [seat.id for seat in app.seating.seats(game.id) if not seat.is_bot]
    return UMPIRE if UMPIRE in people else people[0]


@routes.get("/new/{scenario}", dependencies=[ADMIN_ONLY])
def new_game(scenario: Name) -> HTMLResponse:
    chosen = shipped_scenario(scenario)
    rules = latest_ruleset(chosen.ruleset).rules.model_validate(chosen.rules)
    schema, value = new_game_form(chosen, rules)
    return page("new.html", scenario=chosen, setup={"schema": schema, "value": value})


@routes.post("/room", dependencies=[ADMIN_ONLY], status_code=204)
async def let_the_room_in(request: Request, network: Network) -> None:
    request.app.state.room.open_to(network.address)
