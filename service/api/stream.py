"""A game's events as they happen, as server-sent events."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Header, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent

from domain.events import Event, GameEnded
from domain.values import MAX_INTEGER
from service.api.callers import After, App, Looking, Seated, Shown
from service.api.models import EventModel
from service.api.problems import documented
from service.errors import Unauthenticated

_BATCH = 500

routes = APIRouter(tags=["Game"], responses=documented(401, 403, 404, 422, 503))


class Bell:
    """Wakes a game's open streams. Any thread may ring it."""

    def __init__(self) -> None:
        self.closed = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    def ring(self, game: str) -> None:
        if self._loop and game in self._listeners:
            self._loop.call_soon_threadsafe(self._wake, game)

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closed = True
        for game in list(self._listeners):
            self.ring(game)

    @contextmanager
    def listening(self, game: str) -> Iterator[asyncio.Event]:
        self._loop, rung = asyncio.get_running_loop(), asyncio.Event()
        self._listeners[game].add(rung)
        try:
            yield rung
        finally:
            self._listeners[game].remove(rung)
            if not self._listeners[game]:
                del self._listeners[game]

    def _wake(self, game: str) -> None:
        for rung in self._listeners.get(game, ()):
            rung.set()


@routes.get("/stream", response_class=EventSourceResponse)
async def stream(
    request: Request,
    app: App,
    credentials: Shown,
    caller: Seated,
    viewer: Looking,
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

    with bell.listening(caller.game) as rung:
        while not bell.closed:
            rung.clear()
            try:
                events, upto = await run_in_threadpool(news)
            except Unauthenticated:
                return
            for event in events:
                yield ServerSentEvent(data=EventModel.of(event), id=str(event.n))
                if isinstance(event.data, GameEnded):
                    return
            is_up_to_date, sent = upto < sent + _BATCH, max(sent, upto)
            if is_up_to_date and not bell.closed:
                await rung.wait()
