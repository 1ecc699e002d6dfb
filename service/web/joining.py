"""Turning a link into a cookie. Its token is in the fragment, which no server or log sees."""

from typing import Annotated

from fastapi import APIRouter, Cookie, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import Field

from domain.seats import OBSERVER, UMPIRE
from domain.values import Model, Name
from service.api.callers import ADMIN_COOKIE, SEAT_COOKIE, App, At, GameId, Shown
from service.errors import Unauthenticated
from service.web.rendering import page

_LAST_CHAIR = "whitecell-chair"
_A_MONTH = 30 * 24 * 3600

routes = APIRouter()


class Link(Model):
    token: Annotated[Name, Field(min_length=1)]
    game: Name | None = None


@routes.get("/join")
@routes.get("/join/{id}")
def joining() -> HTMLResponse:
    return page("join.html")


@routes.post("/join")
def join(
    app: App, credentials: Shown, link: Link, request: Request, response: Response
) -> dict[str, str]:
    def remember(name: str, value: str, path: str) -> None:
        is_https = request.url.scheme == "https"
        response.set_cookie(
            name, value, _A_MONTH, path=path, secure=is_https, httponly=True, samesite="lax"
        )

    if link.game is None:
        credentials.showing(link.token).require_admin()
        remember(ADMIN_COOKIE, app.operators.admin_cookie, "/")
        return {"next": "/"}
    seat = credentials.showing(link.token).admit(link.game).seat
    chair = f"/games/{link.game}/{seat}"
    remember(SEAT_COOKIE, link.token, chair)
    remember(_LAST_CHAIR, seat, f"/games/{link.game}")
    return {"next": f"{chair}/projector" if seat == OBSERVER else chair}


@routes.get("/games/{id}")
def moment(
    app: App,
    credentials: Shown,
    game: GameId,
    at: At = None,
    chair: Annotated[Name | None, Cookie(alias=_LAST_CHAIR)] = None,
) -> RedirectResponse:
    """A link to a moment names no seat, so whoever follows it sees it from their own."""
    seat = chair or (UMPIRE if credentials.is_admin else None)
    if seat is None:
        raise Unauthenticated("Open your join link first, and then follow this link again.")
    caller = app.seating.seated_as(game, seat)
    return RedirectResponse(f"/games/{game}/{caller.seat}" + ("" if at is None else f"?at={at}"))
