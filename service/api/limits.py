"""Refuses a request that is too large, or that no database could hold, as early as possible."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.errors import Malformed
from service.api.problems import response_to

MAX_BODY_BYTES = 500_000

_A_FORM = (b"content-type", b"application/x-www-form-urlencoded")

Route = TypeVar("Route", bound=Callable[..., Any])

_raised_limits: dict[object, int] = {}


def accepts(most_bytes: int) -> Callable[[Route], Route]:
    """Raise a route's limit. It must take a `Request` or a `SentForm`, to check the token first."""

    def mark(route: Route) -> Route:
        _raised_limits[route] = most_bytes
        return route

    return mark


class RequestLimits:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif "\0" in scope["path"] or b"%00" in scope["query_string"]:
            refusal = Malformed("An address may not hold NUL characters.")
            await response_to(refusal)(scope, receive, send)
        elif scope["method"] in ("GET", "HEAD"):
            await self._app(scope, receive, send)
        else:
            if scope["path"].startswith("/v1/"):  # `curl -d` calls its JSON a form.
                scope["headers"] = [each for each in scope["headers"] if each != _A_FORM]
            await self._app(scope, _limited(scope, receive), send)


def _limited(scope: Scope, receive: Receive) -> Receive:
    """By the time that the body is asked for, the router has put the route into the scope."""
    declared, received = int(Headers(scope=scope).get("content-length", 0)), 0

    def refuse_past_the_limit(size: int) -> None:
        if size > (limit := _raised_limits.get(scope.get("endpoint"), MAX_BODY_BYTES)):
            # FastAPI would take any other exception for a body that it could not parse.
            detail = f"This request's body may be at most {limit:,} bytes"
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail)

    async def receive_within_the_limit() -> Message:
        nonlocal received
        refuse_past_the_limit(declared)
        message = await receive()
        received += len(message.get("body", b""))
        refuse_past_the_limit(received)
        return message

    return receive_within_the_limit
