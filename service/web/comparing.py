"""Looking back across a family of games: its tree, and two moments side by side."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from domain.seats import OBSERVER
from domain.values import Id, Model
from projections.drawing.board import draw_view
from projections.read_models.game_list import family_of
from projections.read_models.queries import GameSummary
from service.access.caller import Caller
from service.api.callers import LENT_COOKIE, SEAT_COOKIE, App, At, Looking, Seated
from service.application import Whitecell
from service.games.reading import Moment
from service.web.frames import Framer
from service.web.joining import remember
from service.web.rendering import page

_LENT_SECONDS = 120

routes = APIRouter()


class Loan(Model):
    to: Id


def relatives_of(app: Whitecell, caller: Caller) -> list[GameSummary]:
    """With the game itself. Only those who see everything know of any other."""
    with app.read_models.reading() as sql:
        family = family_of(sql, caller.game)
    return [game for game in family if caller.viewer.sees_everything or game.id == caller.game]


@routes.get("/family")
def family(app: App, caller: Seated) -> list[GameSummary]:
    return relatives_of(app, caller)


@routes.get("/beside")
def side_by_side(app: App, caller: Seated) -> HTMLResponse:
    scenario = app.reading.scenario(caller.game, caller.viewer)
    seats = scenario.player_names if caller.viewer.sees_everything else {}
    views = seats | {OBSERVER: "The projector"}
    games = [game.model_dump() for game in relatives_of(app, caller)]
    setup = {"game": caller.game, "seat": caller.seat, "views": views, "games": games}
    return page("beside.html", caller=caller, scenario=scenario, setup=setup)


@routes.get("/still")
def still(app: App, caller: Seated, viewer: Looking, at: At = None) -> dict[str, Any]:
    """One moment, drawn whole."""
    game, reading = caller.game, app.reading
    [view] = reading.views(game, viewer, [reading.locate(game, Moment(at))])
    scenario = reading.scenario(game, viewer)
    frame = Framer(scenario, reading.tracks(game, viewer, view.version)).frame(view)
    drawn = {slot: "".join(frame[slot]) for slot in ("heading", "tracks", "now")}
    return drawn | {"board": draw_view(scenario, view)}


@routes.post("/loan", status_code=204)
def lend(caller: Seated, loan: Loan, request: Request, response: Response) -> None:
    """For a moment, this browser shows this seat's token to another game, to compare the two.

    No token opens a second game. This only brings together two that the browser has already.
    """
    if token := request.cookies.get(SEAT_COOKIE):
        remember(request, response, LENT_COOKIE, token, f"/games/{loan.to}", _LENT_SECONDS)
