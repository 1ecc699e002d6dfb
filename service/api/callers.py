"""Who is calling: what the routes depend on."""

from datetime import datetime
from typing import Annotated

from fastapi import Depends, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from domain.secrecy import Viewer
from domain.values import MAX_INTEGER, Name
from service.application import Whitecell
from service.errors import Unauthenticated
from service.reading import Moment
from service.seating import Caller

_bearer = HTTPBearer(auto_error=False, description="A seat's token, or the admin token")


async def _application(request: Request) -> Whitecell:
    app: Whitecell = request.app.state.whitecell
    return app


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    if given is None:
        raise Unauthenticated("Send a token, as 'Authorization: Bearer <token>'.")
    return given.credentials


App = Annotated[Whitecell, Depends(_application)]
Token = Annotated[str, Depends(_token)]
GameId = Annotated[Name, Path(alias="id")]
At = Annotated[int | None, Query(ge=0, le=MAX_INTEGER, description="After this many events")]


async def _admin(app: App, token: Token) -> None:
    if not app.seating.is_admin(token):
        raise Unauthenticated("This needs the admin token, which `whitecell serve` shows.")


def _caller(app: App, token: Token, game: GameId) -> Caller:
    return app.seating.admit(game, token)


Seated = Annotated[Caller, Depends(_caller)]
ADMIN_ONLY = Depends(_admin)


def _viewer(
    app: App,
    caller: Seated,
    seat: Annotated[
        Name | None, Query(alias="as", description="For those who see everything")
    ] = None,
) -> Viewer:
    return app.seating.looking_as(caller, seat)


async def _moment(
    at: At = None,
    turn: Annotated[int | None, Query(ge=0, le=MAX_INTEGER, description="As it began")] = None,
    phase: Annotated[Name | None, Query(description="Within that turn")] = None,
    time: Annotated[datetime | None, Query(description="UTC, unless it says otherwise")] = None,
) -> Moment:
    return Moment(at, turn, phase, time)


Looking = Annotated[Viewer, Depends(_viewer)]
When = Annotated[Moment, Depends(_moment)]
