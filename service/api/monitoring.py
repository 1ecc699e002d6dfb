"""For whoever watches a node: health, readiness, metrics, and a log line for each request."""

import logging
from http import HTTPMethod, HTTPStatus
from time import perf_counter

from eventsourcing.persistence import PersistenceError
from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, generate_latest
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.api.callers import App, Shown
from service.api.models import Status
from service.api.subscriptions import Subscriptions
from service.application import Whitecell

_SECONDS = (0.005, 0.02, 0.1, 0.5, 2, 10)

routes = APIRouter(tags=["Health"])
request_log = logging.getLogger("requests")


class Metrics:
    def __init__(self, app: Whitecell, subscriptions: Subscriptions) -> None:
        self._app = app
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Histogram(
            "whitecell_request_seconds",
            "Time until a reply begins",
            ["method", "route", "status"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._store_up = Gauge("whitecell_store_up", "1 if the database answers", registry=registry)
        self._lag = Gauge("whitecell_read_model_lag", "Rows yet to be projected", registry=registry)
        streams = Gauge("whitecell_open_streams", "Streams open on this node", registry=registry)
        streams.set_function(lambda: subscriptions.open_streams)

    def text(self) -> bytes:
        try:
            self._lag.set(self._app.read_models.lag())
            self._store_up.set(1)
        except PersistenceError:
            self._store_up.set(0)
        return generate_latest(self._registry)


@routes.head("/healthz", include_in_schema=False)
@routes.get("/healthz")
async def is_alive() -> Status:
    """Whether this node is running, even if its database is away."""
    return Status(status="ok")


@routes.head("/readyz", include_in_schema=False)
@routes.get("/readyz")
def is_ready(app: App) -> Status:
    """Whether this node can reach its database."""
    app.read_models.lag()
    return Status(status="ok")


@routes.get("/metrics", response_class=PlainTextResponse)
def metrics(request: Request, credentials: Shown) -> PlainTextResponse:
    """For Prometheus, with the metrics token or the admin token."""
    credentials.require_monitor()
    media_type = "text/plain; version=0.0.4"
    return PlainTextResponse(request.app.state.metrics.text(), media_type=media_type)


class Watched:
    """Counts and logs each request by its route, since an address may hold anything."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._requests = metrics.requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, has_replied = perf_counter(), False

        async def send_and_note(message: Message) -> None:
            nonlocal has_replied
            if message["type"] == "http.response.start":
                has_replied = True
                self._note(scope, message["status"], perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except Exception:
            if scope["type"] == "http" and not has_replied:
                self._note(scope, 500, perf_counter() - began)
            raise

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
        route = _route_of(scope)
        self._requests.labels(method, route, status).observe(seconds)
        level = logging.ERROR if status == HTTPStatus.INTERNAL_SERVER_ERROR else logging.INFO
        if request_log.isEnabledFor(level):
            members = {"method": method, "route": route, "status": status}
            members["ms"] = round(seconds * 1000, 1)
            members["address"] = scope["client"] and scope["client"][0]
            members["game"] = scope.get("state", {}).get("game")
            request_log.log(level, "Replied.", extra=members)


def _route_of(scope: Scope) -> str:
    if not isinstance(scope.get("route"), Route):
        return "other"
    names = {str(value): f"{{{name}}}" for name, value in scope["path_params"].items()}
    # A route knows only its own steps, and not the prefix that it was mounted beneath.
    steps = scope["path"].split("/")
    own = scope["route"].path.split("/")[1:]
    prefix = steps[: len(steps) - len(own)]
    return "/".join([*(names.get(step, step) for step in prefix), *own])
