"""The streams that are open on this node, and waking them."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from fastapi.concurrency import run_in_threadpool

from service.errors import TooMany

T = TypeVar("T")

MAX_STREAMS_A_SEAT = 200
MAX_STREAMS = 5000


@dataclass
class _Audience:
    """A game's listeners, and what is being read for them since they were last notified."""

    listeners: set["Listener"] = field(default_factory=set)
    readings: dict[Hashable, asyncio.Future[Any]] = field(default_factory=dict)


@dataclass(eq=False)
class Listener:
    game: str
    seat: str
    _subscriptions: "Subscriptions"
    _audience: _Audience
    notified: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_dismissed(self) -> bool:
        return self._subscriptions.closed

    async def sharing(self, question: Hashable, read: Callable[[], T]) -> T:
        """Joins a reading of the same question, if one is under way that is not out of date."""
        readings = self._audience.readings
        if (reading := readings.get(question)) is None or reading.done():
            reading = readings[question] = asyncio.ensure_future(run_in_threadpool(read))
            reading.add_done_callback(lambda _: self._forget(question, reading))
        answer: T = await asyncio.shield(reading)
        return answer

    def _forget(self, question: Hashable, reading: asyncio.Future[Any] | None) -> None:
        if self._audience.readings.get(question) is reading:
            del self._audience.readings[question]


class Subscriptions:
    """Any thread may notify them."""

    def __init__(self) -> None:
        self.closed = False
        self.open_streams = 0
        self._loop: asyncio.AbstractEventLoop | None = None
        self._audiences: dict[str, _Audience] = {}

    def notify(self, game: str) -> None:
        if self._loop and game in self._audiences:
            self._loop.call_soon_threadsafe(self._wake, game)

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closed = True
        self.notify_all()

    def notify_all(self) -> None:
        for game in list(self._audiences):
            self.notify(game)

    @contextmanager
    def listening(self, game: str, seat: str) -> Iterator[Listener]:
        audience = self._audiences.get(game, _Audience())
        self._require_room(audience, seat)
        self._loop, listener = asyncio.get_running_loop(), Listener(game, seat, self, audience)
        self._audiences[game] = audience
        audience.listeners.add(listener)
        self.open_streams += 1
        try:
            yield listener
        finally:
            self.open_streams -= 1
            audience.listeners.remove(listener)
            if not audience.listeners:
                del self._audiences[game]

    def _require_room(self, audience: _Audience, seat: str) -> None:
        if self.open_streams >= MAX_STREAMS:
            raise TooMany(f"This server has {MAX_STREAMS:,} streams open, which is its limit.")
        if sum(listener.seat == seat for listener in audience.listeners) >= MAX_STREAMS_A_SEAT:
            raise TooMany(f"A seat may have at most {MAX_STREAMS_A_SEAT} streams open. Close one.")

    def _wake(self, game: str) -> None:
        if audience := self._audiences.get(game):
            audience.readings.clear()
            for listener in audience.listeners:
                listener.notified.set()
