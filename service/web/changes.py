"""Telling an open page that its game has changed, even once it has ended."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from service.access.caller import Caller
from service.api.callers import After, App, Credentials, Seated, Shown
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
    return EventStream(_signals(credentials, caller, listener, after))


async def _signals(
    credentials: Credentials, caller: Caller, listener: Listener, after: int
) -> AsyncIterator[bytes]:
    latest_draft = partial(credentials.app.drafts.version, caller.game, caller.seat)
    access = drafts = 0
    async for news in news_for(credentials, caller.viewer, listener, after):
        if news is None:
            yield b"data: quiet\n\n"
            continue
        if news.events or news.access_version != access:
            access = news.access_version
            yield b"data: changed\n\n"
        if (latest := await listener.sharing(("drafts", caller.seat), latest_draft)) != drafts:
            drafts = latest
            yield b"data: draft\n\n"


@routes.get("/pulse")
def pulse(app: App, caller: Seated) -> int:
    """A number that rises with any change, for a page that has no stream of its own."""
    return app.reading.version(caller.game) + app.reading.access_version(caller.game)
