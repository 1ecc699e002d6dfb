"""The pages from which the umpire hands out the seats: links, QR codes and printed briefs."""

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from service.access.caller import Caller
from service.api.callers import App, Seated, Shown
from service.application import Whitecell
from service.web.frames import words_for
from service.web.rendering import page
from service.web.room import Room, WayIn

_PICKED_NETWORK = "whitecell-network"

routes = APIRouter()


@routes.get("/seats")
def seats(app: App, caller: Seated, credentials: Shown, request: Request) -> HTMLResponse:
    return _handout("seats.html", app, caller, request, is_admin=credentials.is_admin)


@routes.get("/briefs")
def briefs(app: App, caller: Seated, credentials: Shown, request: Request) -> HTMLResponse:
    return _handout("briefs.html", app, caller, request, is_admin=credentials.is_admin)


def _handout(
    template: str, app: Whitecell, caller: Caller, request: Request, *, is_admin: bool
) -> HTMLResponse:
    caller.require_umpire("hand out the seats")
    way_in = way_in_for(request, may_open=is_admin)
    statuses = app.seating.seats(caller.game)
    scenario = app.reading.scenario(caller.game, caller.viewer)
    return page(
        template,
        caller=caller,
        scenario=scenario,
        words=words_for(scenario),
        seats=statuses,
        links={
            seat.id: join_link(way_in, caller.game, seat.invitation or seat.token)
            for seat in statuses
            if seat.token
        },
        qr=qr_code,
        way_in=way_in,
        is_admin=is_admin,
        setup={"isMember": caller.member is not None},
    )


def way_in_for(request: Request, *, may_open: bool) -> WayIn:
    room: Room = request.app.state.room
    return room.way_in(request.base_url, request.cookies.get(_PICKED_NETWORK), may_open=may_open)


def join_link(way_in: WayIn, game: str, code: str) -> str:
    return f"{way_in.url}/join/{game}#{code}"


def qr_code(link: str) -> Markup:
    return Markup(segno.make(link, error="m").svg_inline(omitsize=True, border=2, light="#fff"))
