"""The streams that are open on this node, and waking them."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from service.errors import TooMany

MAX_STREAMS_A_SEAT = 200
MAX_STREAMS = 5000


class Bell:
    """Any thread may ring it."""

    def __init__(self) -> None:
        self.closed = False
        self.open_streams = 0
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: defaultdict[str, dict[asyncio.Event, str]] = defaultdict(dict)

    def ring(self, game: str) -> None:
        if self._loop and game in self._listeners:
            self._loop.call_soon_threadsafe(self._wake, game)

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closed = True
        for game in list(self._listeners):
            self.ring(game)

    @contextmanager
    def listening(self, game: str, seat: str) -> Iterator[asyncio.Event]:
        self._require_room(game, seat)
        self._loop, rung = asyncio.get_running_loop(), asyncio.Event()
        self._listeners[game][rung] = seat
        self.open_streams += 1
        try:
            yield rung
        finally:
            self.open_streams -= 1
            del self._listeners[game][rung]
            if not self._listeners[game]:
                del self._listeners[game]

    def _require_room(self, game: str, seat: str) -> None:
        if self.open_streams >= MAX_STREAMS:
            raise TooMany(f"This server has {MAX_STREAMS:,} streams open, which is its limit.")
        if list(self._listeners.get(game, {}).values()).count(seat) >= MAX_STREAMS_A_SEAT:
            raise TooMany(f"A seat may have at most {MAX_STREAMS_A_SEAT} streams open. Close one.")

    def _wake(self, game: str) -> None:
        for rung in self._listeners.get(game, ()):
            rung.set()
