"""Who is calling: what the routes depend on."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain
from typing import Annotated, NoReturn

from fastapi import Depends, Path, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from domain.errors import Forbidden
from domain.seats import ANALYST
from domain.secrecy import Viewer
from domain.values import MAX_INTEGER, Name
from service.access.accounts import Account
from service.access.caller import Caller
from service.access.policy import require_permission
from service.api.throttle import Throttle
from service.application import Whitecell
from service.errors import Unauthenticated
from service.games.members import Invitation
from service.games.reading import Moment
from service.store.studies import ANALYSTS

ADMIN_COOKIE = "whitecell-admin"
ACCOUNT_COOKIE = "whitecell-account"
SEAT_COOKIE = "whitecell-seat"
STUDY_COOKIE = "whitecell-study-"
"""With a study's id after it."""
LENT_COOKIE = "whitecell-lent"
"""Holds the token of a second game, which a page is about to compare with its own."""

_FOR_THOSE_MOVED = ("/me", "/onward")
"""A member who has been moved finds their new seat through these."""

_bearer = HTTPBearer(auto_error=False, description="A seat's token, or the admin token")


async def _application(request: Request) -> Whitecell:
    app: Whitecell = request.app.state.whitecell
    return app


App = Annotated[Whitecell, Depends(_application)]


@dataclass(frozen=True)
class Credentials:
    """A program sends a bearer token. A page's address names its `chair`, and it sends cookies."""

    request: Request
    app: Whitecell
    bearer: str | None

    def showing(self, token: str) -> "Credentials":
        return replace(self, bearer=token)

    @property
    def is_admin(self) -> bool:
        """A route that goes on to refuse must do so through this class, so that it is counted."""
        operators = self.app.operators
        if not self.bearer:
            return operators.is_admin_cookie(self.request.cookies.get(ADMIN_COOKIE, ""))
        if is_admin := operators.is_admin(self.bearer):
            self._throttle.let_in(self._address, "admin")
        return is_admin

    def require_admin(self) -> None:
        if not self.is_admin:
            self._refuse("This needs the admin token, which `whitecell serve` shows.", self.bearer)

    @property
    def account(self) -> Account | None:
        cookie = None if self.bearer else self.request.cookies.get(ACCOUNT_COOKIE)
        return self.app.accounts.signed_in(cookie)

    @property
    def may_be_signed_out(self) -> bool:
        """That happens outside any game, and perhaps on another node."""
        return not self.bearer and ACCOUNT_COOKIE in self.request.cookies

    def admit_for_now(self, game: str) -> Caller:
        """For a stream, which must ask again when either a credential or a sign-in ends."""
        caller, account = self.admit(game), self.account
        endings = filter(None, (caller.expires, account and account.session_ends))
        return caller._replace(expires=min(endings, default=None))

    def runs(self, game: str) -> bool:
        """The admin and a game's owner may take any seat at it."""
        if self.is_admin:
            return True
        return (account := self.account) is not None and self.app.my_games.owns(account, game)

    def studies(self, game: str) -> bool:
        """A study's analysts may take the analyst's seat at the plays that its findings link to."""
        return any(
            self.app.study_links.holder_of(study, token) == ANALYSTS
            and self.app.plays.is_open_to_analysts(study, game)
            for name, token in self.request.cookies.items()
            if (study := name.removeprefix(STUDY_COOKIE)).isalnum() and study != name
        )

    def require_maker(self) -> Account | None:
        """Of games: a facilitator, or else the admin."""
        if self.is_admin or (account := self.account) is None:
            self.require_admin()
            return None
        if not account.is_facilitator:
            raise Forbidden("Only facilitators make games. Ask whoever runs this server.")
        return account

    def require_monitor(self) -> None:
        if self.bearer and self.app.operators.is_monitor(self.bearer):
            self._throttle.let_in(self._address, "monitor")
        elif not self.is_admin:
            self._refuse("This needs the metrics token or the admin token.", self.bearer)

    def admit(self, game: str) -> Caller:
        caller = self._seated_at(game)
        self.request.state.game = caller.game  # For the log.
        require_permission(caller, self.request.method, self.request.scope["route"].path)
        return caller

    def invited(self, game: str) -> Invitation:
        with self.counting_failures():
            return self.app.members.invitation(game, self.bearer or "")

    @contextmanager
    def counting_failures(self) -> Iterator[None]:
        try:
            yield
        except Unauthenticated as refusal:
            self._refuse(refusal.message, self.bearer)

    def _seated_at(self, game: str) -> Caller:
        if self.bearer:
            if self.is_admin:
                self.app.reading.version(game)  # The admin may learn that there is no such game.
                raise Forbidden("The admin token has no seat. Use one of this game's tokens.")
            with self.counting_failures():
                return self.app.seating.admit(game, self.bearer)
        chair = self.request.path_params.get("chair")
        if chair is None:
            raise Unauthenticated("Send a token, as 'Authorization: Bearer <token>'.")
        if self.runs(game):
            return self._member_in(game, chair) or self.app.seating.seated_as(game, chair)
        for caller in self._seats_of_this_browser(game):
            if caller.seat == chair or self.request.scope["route"].path in _FOR_THOSE_MOVED:
                return caller
        if chair == ANALYST and self.studies(game):
            return self.app.seating.seated_as(game, chair)
        raise Unauthenticated("Open your join link first. The umpire can show it to you.")

    def _seats_of_this_browser(self, game: str) -> Iterator[Caller]:
        """The one that it joined, and then its account's. A dead token is explained last."""
        cookie, refusal = self.request.cookies.get(SEAT_COOKIE), None
        kept = self.app.my_games.tokens(account, game) if (account := self.account) else ()
        for token in filter(None, chain([cookie], kept)):
            try:
                yield self.app.seating.admit(game, token)
            except Unauthenticated as dead:
                refusal = refusal or dead
        if refusal:
            self._refuse(refusal.message, cookie)

    def _member_in(self, game: str, chair: str) -> Caller | None:
        """Whoever runs a game and has joined it by name acts under it, and so can claim."""
        with suppress(Unauthenticated):
            caller = self.app.seating.admit(game, self.request.cookies.get(SEAT_COOKIE, ""))
            return caller if caller.seat == chair and caller.member else None
        return None

    def _refuse(self, message: str, token: str | None) -> NoReturn:
        if token:
            self._throttle.count_failure(self._address)
        raise Unauthenticated(message)

    @property
    def _throttle(self) -> Throttle:
        throttle: Throttle = self.request.app.state.throttle
        return throttle

    @property
    def _address(self) -> str:
        return self.request.client.host if self.request.client else ""


async def _credentials(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Credentials:
    return Credentials(request, request.app.state.whitecell, given.credentials if given else None)


Shown = Annotated[Credentials, Depends(_credentials)]
GameId = Annotated[Name, Path(alias="id")]
At = Annotated[int | None, Query(ge=0, le=MAX_INTEGER, description="After this many events")]
After = Annotated[int, Query(ge=0, le=MAX_INTEGER, description="Start after this event")]


async def _admin(credentials: Shown) -> None:
    credentials.require_admin()


def _maker(credentials: Shown) -> Account | None:
    return credentials.require_maker()


def _caller(credentials: Shown, game: GameId) -> Caller:
    return credentials.admit(game)


Seated = Annotated[Caller, Depends(_caller)]
ADMIN_ONLY = Depends(_admin)
MAKERS_ONLY = Depends(_maker)
Maker = Annotated[Account | None, MAKERS_ONLY]
"""A facilitator, or None for the admin."""


async def _viewer(
    app: App,
    caller: Seated,
    seat: Annotated[
        Name | None, Query(alias="as", description="For those who see everything")
    ] = None,
) -> Viewer:
    if seat is None:  # As it nearly always is, and then no thread is needed.
        return caller.viewer
    return await run_in_threadpool(app.seating.looking_as, caller, seat)


async def _moment(
    at: At = None,
    turn: Annotated[int | None, Query(ge=0, le=MAX_INTEGER, description="As it began")] = None,
    phase: Annotated[Name | None, Query(description="Within that turn")] = None,
    time: Annotated[datetime | None, Query(description="UTC, unless it says otherwise")] = None,
) -> Moment:
    return Moment(at, turn, phase, time)


Looking = Annotated[Viewer, Depends(_viewer)]
When = Annotated[Moment, Depends(_moment)]
