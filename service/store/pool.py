"""Connections, kept for reuse.

The libraries' pools won't do. psycopg's connects in the background, so while the database is away
a caller waits and never learns why. eventsourcing's makes readers queue behind waiting writers.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore
from typing import Generic, Protocol, TypeVar

from eventsourcing.persistence import PersistenceError

POOL_SIZE = 16
PATIENCE_SECONDS = 10


class Closeable(Protocol):
    def close(self) -> None: ...


C = TypeVar("C", bound=Closeable)


class Unreachable(PersistenceError):
    """Not an `OperationalError`, which the library would spend seconds retrying."""


class Pool(Generic[C]):
    def __init__(self, connect: Callable[[], C], is_sound: Callable[[C], bool]) -> None:
        self._connect = connect
        self._is_sound = is_sound
        self._idle: list[C] = []
        self._places = BoundedSemaphore(POOL_SIZE)

    @contextmanager
    def connection(self) -> Iterator[C]:
        with turn_at(self._places):
            connection = self._take()
            try:
                yield connection
            finally:
                if self._is_sound(connection):
                    self._idle.append(connection)
                else:
                    # Whatever broke this one has most likely broken the others.
                    connection.close()
                    self.empty()

    def empty(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _take(self) -> C:
        with suppress(IndexError):
            return self._idle.pop()
        return self._connect()


@contextmanager
def turn_at(places: BoundedSemaphore) -> Iterator[None]:
    if not places.acquire(timeout=PATIENCE_SECONDS):
        raise Unreachable("The database is too busy")
    try:
        yield
    finally:
        places.release()
