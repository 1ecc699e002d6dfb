"""Work that a server does again and again, on a thread of its own."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from eventsourcing.persistence import PersistenceError

_REST_SECONDS = 0.25
_LAST_SECONDS = 1

log = logging.getLogger(__name__)


@contextmanager
def keep_doing(
    work: Callable[[], None], stop: Event, rest: float = _REST_SECONDS
) -> Iterator[None]:
    """Until the block ends, which sets `stop`. No failure ends it."""

    def run() -> None:
        while not stop.is_set():
            try:
                work()
            except PersistenceError as error:
                log.warning("The store failed: %s", error)
            except Exception:
                log.exception("Work in the background failed. Trying again.")
            stop.wait(rest)

    thread = Thread(target=run, name=work.__name__, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_LAST_SECONDS)
