"""Signing in through an organisation, and keeping a seat with that account."""

import re
from functools import cache
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.middleware.sessions import SessionMiddleware
from starlette.types import ASGIApp

from domain.errors import NotFound
from domain.values import Name
from service.access.accounts import SESSION_LIFE
from service.api.callers import ACCOUNT_COOKIE, App, Seated, Shown
from service.application import Whitecell
from service.settings import ProviderSettings
from service.web.joining import remember
from service.web.rendering import page

if TYPE_CHECKING:
    from service.access.provider import Provider

_A_PAGE_OF_OURS = re.compile(r"(/[\w-]+)+(\?[\w=&-]*)?", re.ASCII)
_SECONDS_TO_SIGN_IN = 15 * 60

routes = APIRouter()
seat_routes = APIRouter()


def with_sign_in_cookie(app: ASGIApp, api: FastAPI) -> ASGIApp:
    """It carries Authlib's state while the browser is away at the provider."""
    whitecell: Whitecell = api.state.whitecell
    if whitecell.accounts.provider is None:
        return app
    return SessionMiddleware(
        app,
        whitecell.accounts.cookie_key,
        "whitecell-sign-in",
        max_age=_SECONDS_TO_SIGN_IN,
        path="/sign-in",
        https_only=(whitecell.url or "").startswith("https:"),
    )


@cache
def _provider(settings: ProviderSettings | None) -> "Provider":
    if settings is None:
        raise NotFound("This server has no accounts. Use the link that your umpire gives you.")
    from service.access.provider import Provider  # Slow to import, and most servers have none.

    return Provider(settings)


@routes.get("/sign-in")
async def sign_in(
    app: App,
    request: Request,
    then: Annotated[Name, Query(alias="next")] = "/",
) -> Response:
    provider = await run_in_threadpool(_provider, app.accounts.provider)
    request.session["next"] = then if _A_PAGE_OF_OURS.fullmatch(then) else "/"
    own_url = app.url or str(request.base_url).rstrip("/")
    return await provider.send_to_sign_in(request, f"{own_url}/sign-in/done")


@routes.get("/sign-in/done")
async def signed_in(app: App, request: Request) -> Response:
    provider = await run_in_threadpool(_provider, app.accounts.provider)
    cookie = await run_in_threadpool(app.accounts.sign_in, await provider.claims_on_return(request))
    response = RedirectResponse(request.session.pop("next", "/"))
    remember(request, response, ACCOUNT_COOKIE, cookie, "/", int(SESSION_LIFE.total_seconds()))
    return response


@routes.post("/sign-out")
def sign_out(app: App, request: Request) -> Response:
    app.accounts.sign_out(request.cookies.get(ACCOUNT_COOKIE, ""))
    request.app.state.subscriptions.notify_all()  # So that its streams end.
    response = RedirectResponse("/", status_code=303)
    response.delete_cookie(ACCOUNT_COOKIE)
    return response


@seat_routes.get("/account")
def offer_to_keep_the_seat(
    app: App, caller: Seated, credentials: Shown, request: Request
) -> Response:
    """For somebody who joined before they signed in."""
    if account := credentials.account:
        scenario = app.reading.scenario(caller.game, caller.viewer)
        return page("keep-seat.html", account=account, caller=caller, scenario=scenario)
    return RedirectResponse(sign_in_link(request), status_code=303)


@seat_routes.post("/account")
def keep_the_seat(app: App, caller: Seated, credentials: Shown, request: Request) -> Response:
    if account := credentials.account:
        app.my_games.keep_seat(account, caller)
    return RedirectResponse("/" if account else sign_in_link(request), status_code=303)


def sign_in_link(request: Request) -> str:
    """It leads back to the page that was asked for."""
    asked = f"{request.url.path}?{request.url.query}".rstrip("?")
    return "/sign-in" if asked.startswith("/sign-in") else f"/sign-in?{urlencode({'next': asked})}"
