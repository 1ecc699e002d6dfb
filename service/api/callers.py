"""Who is calling: what the routes depend on."""

from collections.abc import Mapping
from dataclasses import dataclass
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

ADMIN_COOKIE = "whitecell-admin"
SEAT_COOKIE = "whitecell-seat"

_bearer = HTTPBearer(auto_error=False, description="A seat's token, or the admin token")


async def _application(request: Request) -> Whitecell:
    app: Whitecell = request.app.state.whitecell
    return app


App = Annotated[Whitecell, Depends(_application)]


@dataclass
class Credentials:
    """A program sends a bearer token. A page's address names its `chair`, and it sends cookies."""

    app: Whitecell
    bearer: str | None
    chair: str | None
    cookies: Mapping[str, str]

    @property
    def is_admin(self) -> bool:
        return self.app.seating.is_admin(self.bearer or self.cookies.get(ADMIN_COOKIE, ""))

    def admit(self, game: str) -> Caller:
        if self.bearer:
            return self.app.seating.admit(game, self.bearer)
        if self.chair is None:
            raise Unauthenticated("Send a token, as 'Authorization: Bearer <token>'.")
        if self.is_admin:
            return self.app.seating.seated_as(game, self.chair)
        if SEAT_COOKIE in self.cookies:
            caller = self.app.seating.admit(game, self.cookies[SEAT_COOKIE])
            if caller.seat == self.chair:
                return caller
        raise Unauthenticated("Open your join link first. The umpire can show it to you.")


async def _credentials(
    request: Request,
    app: App,
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> Credentials:
    bearer = given.credentials if given else None
    return Credentials(app, bearer, request.path_params.get("chair"), request.cookies)


Shown = Annotated[Credentials, Depends(_credentials)]
GameId = Annotated[Name, Path(alias="id")]
At = Annotated[int | None, Query(ge=0, le=MAX_INTEGER, description="After this many events")]
After = Annotated[int, Query(ge=0, le=MAX_INTEGER, description="Start after this event")]


async def _admin(credentials: Shown) -> None:
    if not credentials.is_admin:
        raise Unauthenticated("This needs the admin token, which `whitecell serve` shows.")


def _caller(credentials: Shown, game: GameId) -> Caller:
    return credentials.admit(game)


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
