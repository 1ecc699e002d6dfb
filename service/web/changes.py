"""Telling an open page that its game has changed, even once it has ended."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from service.api.callers import After, App, Seated, Shown
from service.api.stream import EventStream, listening, news_for
from service.api.subscriptions import Listener

routes = APIRouter()


@routes.get("/changes")
async def changes(
    credentials: Shown,
    caller: Seated,
    listener: Annotated[Listener, Depends(listening)],
    after: After = 0,
) -> Response:
    news = news_for(credentials, caller.viewer, listener, after)
    return EventStream(b"data: changed\n\n" if each else b"data: quiet\n\n" async for each in news)


@routes.get("/pulse")
def pulse(app: App, caller: Seated) -> int:
    """A number that rises with any change, for a page that has no stream of its own."""
    return app.reading.version(caller.game) + app.reading.access_version(caller.game)
