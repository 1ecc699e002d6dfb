"""A game's events as they happen, as server-sent events.

Each stream reads the store at its own pace, so a slow reader holds up nobody and nothing queues.
"""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator
from typing import Annotated

from eventsourcing.persistence import PersistenceError
from fastapi import APIRouter, Depends, Header, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent

from domain.errors import Refusal
from domain.events import Event, GameEnded
from domain.values import MAX_INTEGER
from service.api.bell import Bell
from service.api.callers import After, App, Looking, Seated, Shown
from service.api.models import EventModel

_BATCH = 200
_RETRY_SECONDS = 1

routes = APIRouter(tags=["Game"])


async def _listening(request: Request, caller: Seated) -> AsyncIterator[asyncio.Event]:
    """A dependency, so that one stream too many is refused before its reply begins."""
    with request.app.state.bell.listening(caller.game, caller.seat) as rung:
        yield rung


@routes.get("/stream", response_class=EventSourceResponse)
async def stream(
    request: Request,
    app: App,
    credentials: Shown,
    caller: Seated,
    viewer: Looking,
    rung: Annotated[asyncio.Event, Depends(_listening)],
    after: After = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=MAX_INTEGER)] = None,
) -> AsyncIterable[ServerSentEvent]:
    """Each event's `id` is its number. The stream ends with the game, or when its token does."""
    bell: Bell = request.app.state.bell
    sent = after if last_event_id is None else last_event_id

    def news() -> tuple[list[Event], int]:
        credentials.admit(caller.game)
        upto = min(app.reading.version(caller.game), sent + _BATCH)
        return app.reading.events(caller.game, viewer, sent, upto, _BATCH), upto

    while not bell.closed:
        rung.clear()
        try:
            events, upto = await run_in_threadpool(news)
        except Refusal:
            return
        except PersistenceError:
            await asyncio.sleep(_RETRY_SECONDS)
            continue
        for event in events:
            yield ServerSentEvent(data=EventModel.of(event), id=str(event.n))
            if isinstance(event.data, GameEnded):
                return
        is_up_to_date, sent = upto < sent + _BATCH, max(sent, upto)
        if is_up_to_date and not bell.closed:
            await rung.wait()
