"""Turning a link into a cookie. Its token is in the fragment, which no server or log sees."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Cookie, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import Field

from domain.seats import ANALYST, OBSERVER, UMPIRE
from domain.values import Model, Name
from service.api.callers import ADMIN_COOKIE, SEAT_COOKIE, App, At, GameId, Seated, Shown
from service.application import Whitecell
from service.errors import Unauthenticated
from service.games.members import CREDENTIAL_LIFE, Invitation
from service.web.rendering import page

_LAST_CHAIR = "whitecell-chair"
_REMEMBERED_FOR = int(CREDENTIAL_LIFE.total_seconds())

routes = APIRouter()
seat_routes = APIRouter()


class Link(Model):
    token: Annotated[Name, Field(min_length=1)]
    game: Name | None = None


@routes.get("/join")
def signing_in(app: App) -> HTMLResponse:
    return page("join.html", has_accounts=app.accounts.provider)


@routes.get("/join/{id}")
def joining() -> HTMLResponse:
    return page("join-game.html")


@routes.post("/join")
def join(
    app: App, credentials: Shown, link: Link, request: Request, response: Response
) -> dict[str, str | Invitation]:
    """Says where to go next, or else what an invitation is to, so that the page can ask a name."""
    if link.game is None:
        credentials.showing(link.token).require_admin()
        remember(request, response, ADMIN_COOKIE, app.operators.admin_cookie, "/")
        return {"next": "/"}
    if invitation := _invitation_in(app, link.game, link.token):
        return {"invitation": invitation}
    caller = credentials.showing(link.token).admit(link.game)
    seat = caller.seat
    if caller.member and (account := credentials.account):
        app.my_games.keep_seat(account, caller)
    chair = _seat(request, response, link.game, seat, link.token)
    if following := app.seating.carried_on_as(link.game):
        chair = _seat(request, response, following, seat, link.token)
    if caller.is_waiting:
        return {"next": f"{chair}/waiting"}
    return {"next": f"{chair}/projector" if seat == OBSERVER else chair}


def _invitation_in(app: Whitecell, game: str, code: str) -> Invitation | None:
    """A seat's own token would do as one too, but it goes straight in."""
    with suppress(Unauthenticated):
        app.seating.admit(game, code)
        return None
    with suppress(Unauthenticated):
        return app.members.invitation(game, code)
    return None


@seat_routes.post("/onward")
def onward(app: App, caller: Seated, request: Request, response: Response) -> dict[str, str]:
    """The seat that the caller now has, in this game or the one that carries it on."""
    game = app.seating.carried_on_as(caller.game) or caller.game
    chair = _seat(request, response, game, caller.seat, request.cookies.get(SEAT_COOKIE))
    return {"next": f"{chair}/waiting" if caller.is_waiting else chair}


@routes.get("/games/{id}")
def moment(
    app: App,
    credentials: Shown,
    game: GameId,
    at: At = None,
    chair: Annotated[Name | None, Cookie(alias=_LAST_CHAIR)] = None,
) -> RedirectResponse:
    """A link to a moment names no seat, so whoever follows it sees it from their own."""
    seats = app.my_games.seats(account) if (account := credentials.account) else ()
    kept = (each.seat for each in seats if each.game == game)
    seat = chair or (UMPIRE if credentials.runs(game) else next(kept, None))
    seat = seat or (ANALYST if credentials.studies(game) else None)
    if seat is None:
        raise Unauthenticated("Open your join link first, and then follow this link again.")
    caller = app.seating.seated_as(game, seat)
    return RedirectResponse(f"/games/{game}/{caller.seat}" + ("" if at is None else f"?at={at}"))


def _seat(request: Request, response: Response, game: str, seat: str, token: str | None) -> str:
    """Gives the seat's address. The admin needs no token."""
    chair = f"/games/{game}/{seat}"
    if token:
        remember(request, response, SEAT_COOKIE, token, chair)
        remember(request, response, _LAST_CHAIR, seat, f"/games/{game}")
    return chair


def remember(
    request: Request,
    response: Response,
    name: str,
    value: str,
    path: str,
    seconds: int = _REMEMBERED_FOR,
) -> None:
    is_https = request.url.scheme == "https"
    response.set_cookie(
        name, value, seconds, path=path, secure=is_https, httponly=True, samesite="lax"
    )
