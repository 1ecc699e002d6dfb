"""A game's events as they happen, as server-sent events.

Each stream asks for what it lacks when it is ready for more, so a slow reader holds up nobody and
nothing queues. Streams that lack the same events share one reading of the store.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from eventsourcing.persistence import PersistenceError
from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from domain.errors import Refusal
from domain.secrecy import Viewer
from domain.values import MAX_INTEGER
from service.access.caller import Caller
from service.api.callers import After, Credentials, Looking, Seated, Shown
from service.api.models import EventModel
from service.api.subscriptions import Listener
from service.games.reading import NEWS_AT_A_TIME, News
from service.runtime.wall_clock import seconds_until

_RETRY_SECONDS = 1
_QUIET_SECONDS = 15
_EVENT = {"$ref": f"#/components/schemas/{EventModel.__name__}"}
_DATA = {"type": "string", "contentMediaType": "application/json", "contentSchema": _EVENT}
_MESSAGE = {"type": "object", "properties": {"id": {"type": "string"}, "data": _DATA}}
_REPLIES: dict[int | str, dict[str, Any]] = {
    200: {"content": {"text/event-stream": {"itemSchema": _MESSAGE}}},
    204: {"description": "The game has ended, and there are no more events"},
}

routes = APIRouter(tags=["Game"])


class EventStream(StreamingResponse):
    """FastAPI's own passes each event through two more tasks, which is felt at 500 streams."""

    def __init__(self, messages: AsyncIterator[bytes]) -> None:
        super().__init__(messages, 200, {"X-Accel-Buffering": "no"}, "text/event-stream")


async def listening(request: Request, caller: Seated) -> AsyncIterator[Listener]:
    """A dependency, so that one stream too many is refused before its reply begins."""
    with request.app.state.subscriptions.listening(caller.game, caller.seat) as listener:
        yield listener


@routes.get("/stream", response_class=Response, responses=_REPLIES)
async def stream(
    credentials: Shown,
    viewer: Looking,
    listener: Annotated[Listener, Depends(listening)],
    after: After = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=MAX_INTEGER)] = None,
) -> Response:
    """Each event's `id` is its number. The stream ends with the game, or when its token does."""
    sent = after if last_event_id is None else last_event_id
    if await run_in_threadpool(credentials.app.reading.has_no_more, listener.game, sent):
        return Response(status_code=204)  # This stops a browser from connecting again.
    return EventStream(_messages(credentials, viewer, listener, sent))


async def _messages(
    credentials: Credentials, viewer: Viewer, listener: Listener, sent: int
) -> AsyncIterator[bytes]:
    async for news in news_for(credentials, viewer, listener, sent):
        if news is None:
            yield b": ping\n\n"  # Or a proxy would take the stream for dead.
            continue
        if news.events:
            yield b"".join(b"id: %d\ndata: %s\n\n" % (event.n, event.json) for event in news.events)
        if news.has_ended:
            return


async def news_for(
    credentials: Credentials, viewer: Viewer, listener: Listener, sent: int
) -> AsyncIterator[News | None]:
    """What the viewer may see, for as long as its credential is the same. None is a quiet spell."""
    reading, game, admitted_at = credentials.app.reading, listener.game, 0
    caller: Caller | None = None
    was_quiet = False
    while not listener.is_dismissed:
        listener.notified.clear()
        try:
            news = await listener.sharing(sent, partial(reading.news, game, sent))
            # After a quiet spell too, which shows that the member is still online.
            is_in_doubt = was_quiet or credentials.may_be_signed_out or _patience(caller) <= 0
            if is_in_doubt or news.access_version != admitted_at:
                before, caller = caller, await run_in_threadpool(credentials.admit_for_now, game)
                admitted_at = news.access_version
                if before and _standing(caller) != _standing(before):
                    return
        except Refusal:
            return
        except PersistenceError:
            await asyncio.sleep(_RETRY_SECONDS)
            continue
        assert caller
        yield news._replace(events=[] if caller.is_waiting else list(viewer.sift(news.events)))
        sent += len(news.events)
        is_up_to_date = len(news.events) < NEWS_AT_A_TIME
        if was_quiet := is_up_to_date and not await _is_notified(listener, _patience(caller)):
            yield None


def _patience(caller: Caller | None) -> float:
    """The seconds for which a stream may wait: never beyond its credential's end."""
    if caller and caller.expires:
        return min(_QUIET_SECONDS, seconds_until(caller.expires))
    return _QUIET_SECONDS


def _standing(caller: Caller) -> object:
    return caller.seat, caller.role, caller.is_waiting


async def _is_notified(listener: Listener, within: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(within):
            await listener.notified.wait()
    return listener.notified.is_set()
