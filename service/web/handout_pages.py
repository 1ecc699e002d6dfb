"""The pages from which the umpire hands out the seats: links, QR codes and printed briefs."""

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from projections.views.phrases import words_for
from service.access.caller import Caller
from service.api.callers import Credentials, Seated, Shown
from service.web.rendering import page
from service.web.room import Room, WayIn

_PICKED_NETWORK = "whitecell-network"

routes = APIRouter()


@routes.get("/seats")
def seats(caller: Seated, credentials: Shown) -> HTMLResponse:
    return _handout("seats.html", caller, credentials)


@routes.get("/briefs")
def briefs(caller: Seated, credentials: Shown) -> HTMLResponse:
    return _handout("briefs.html", caller, credentials)


def _handout(template: str, caller: Caller, credentials: Credentials) -> HTMLResponse:
    caller.require_umpire("hand out the seats")
    app, is_admin = credentials.app, credentials.is_admin
    way_in = way_in_for(credentials.request, may_open=is_admin)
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
