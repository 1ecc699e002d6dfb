"""The home page: somebody's games, and setting up a new one."""

from contextlib import suppress
from functools import cache, lru_cache
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from domain.errors import Forbidden, Refusal
from domain.scenario import Scenario
from domain.seats import ALL, OBSERVER, UMPIRE, WHITE_CELL
from domain.secrecy import Viewer
from domain.values import Model, Name
from projections.drawing.board import draw_set_up
from projections.read_models.game_list import game_list
from projections.read_models.queries import GameSummary
from projections.views.phrases import words_for
from scenarios.loading.loader import playing_times, shipped_ids, shipped_scenario
from service.access.accounts import Account
from service.access.caller import Caller
from service.api.callers import ADMIN_ONLY, MAKERS_ONLY, App, GameId, Shown
from service.application import Whitecell
from service.web.new_game import new_game_form
from service.web.rendering import page, part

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
    account, is_admin = credentials.account, credentials.is_admin
    if not (account or is_admin):
        return page("join.html", has_accounts=app.accounts.provider)
    owned = app.accounts.owned(account) if account and not is_admin else None
    with app.read_models.reading() as sql:
        shelf = game_list(sql, find.strip(), number, owned)
    scenarios = {name: shipped_scenario(name) for name in shipped_ids()}
    return page(
        "home.html",
        account=account,
        is_admin=is_admin,
        seats=_seats_of(app, account) if account else [],
        shelf=shelf,
        find=find,
        scenarios=scenarios,
        times=playing_times(),
        awaited=lambda game, seat=OBSERVER: _awaited(app, game.id, game.version, seat),
    )


def _seats_of(app: Whitecell, account: Account) -> list[tuple[Caller, GameSummary, Scenario]]:
    """The newest game first."""
    seats = [
        (caller, app.games(caller.game)[0], app.reading.scenario(caller.game, Viewer(OBSERVER)))
        for caller in app.my_games.seats(account)
    ]
    return sorted(seats, key=lambda seat: seat[1].created, reverse=True)


@lru_cache(1024)
def _awaited(app: Whitecell, game: str, version: int, seat: str) -> Markup:
    """The white cell is told as the room is, since its page may be on show.

    One bad game must not hide the rest.
    """
    viewer = Viewer(OBSERVER if seat in WHITE_CELL else seat)
    with suppress(Refusal):
        [view] = app.reading.views(game, viewer, [version])
        words = words_for(app.reading.scenario(game, viewer))
        return Markup(part("standing", view, words))
    return Markup()


@routes.get("/pictures/{scenario}", dependencies=[MAKERS_ONLY])
def picture(scenario: Name) -> Response:
    return Response(_picture(scenario), media_type="image/svg+xml")


@cache
def _picture(name: str) -> str:
    scenario = shipped_scenario(name)
    public = tuple(piece for piece in scenario.pieces if piece.audience == ALL)
    return draw_set_up(scenario.model_copy(update={"pieces": public}))


@routes.get("/open/{id}", dependencies=[MAKERS_ONLY])
def open_game(app: App, credentials: Shown, game: GameId) -> RedirectResponse:
    """At the umpire's seat, unless a bot has it and a player's is free."""
    if not credentials.runs(game):
        raise Forbidden("That is not one of your games.")
    people = [seat.id for seat in app.seating.seats(game) if not seat.is_bot]
    seat = UMPIRE if UMPIRE in people or app.games(game)[0].ended else people[0]
    return RedirectResponse(f"/games/{game}/{seat}")


@routes.get("/new/{scenario}", dependencies=[MAKERS_ONLY])
def new_game(scenario: Name) -> HTMLResponse:
    chosen = shipped_scenario(scenario)
    schema, value = new_game_form(chosen)
    return page("new.html", scenario=chosen, setup={"schema": schema, "value": value})


@routes.post("/room", dependencies=[ADMIN_ONLY], status_code=204)
async def let_the_room_in(request: Request, network: Network) -> None:
    request.app.state.room.open_to(network.address)
