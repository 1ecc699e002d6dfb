"""Heavy work, done in other processes so that live games never share the interpreter with it.

Each worker opens the store as any other node does, so whatever is safe between nodes is safe here.
"""

import asyncio
import io
import logging
import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing.connection import Connection, wait
from threading import BoundedSemaphore, Lock, Thread
from typing import Any, ParamSpec, TypeVar

from eventsourcing.persistence import PersistenceError

from domain.errors import Refusal
from service.errors import TooMany, Unavailable
from service.runtime.garbage_collection import collect_less_often
from service.runtime.logs import start_logging
from service.settings import Settings

P = ParamSpec("P")
T = TypeVar("T")

WORKERS = 2
MOST_THREADS_WAITING = 20
"""Half of the server's threads, so that commands always find one."""

_NICENESS = 5  # Behind live games, but ahead of simulations: somebody is waiting for it.

log = logging.getLogger(__name__)


class Workers:
    """Until they are `enabled`, as on the command line, work is done on the spot.

    The work, its arguments and its result are pickled. One of the application's `parts` travels as
    its name, so `do(app.reports.report, ...)` is done by the worker's own reports.
    """

    def __init__(self, settings: Settings, application: object) -> None:
        self._opening = type(application), settings
        self._parts: Mapping[str, object] = vars(application)
        self._new_pool: Callable[[], ProcessPoolExecutor] | None = None
        self._pool: ProcessPoolExecutor | None = None
        self._starting = Lock()
        self._threads = BoundedSemaphore(MOST_THREADS_WAITING)

    @property
    def are_enabled(self) -> bool:
        return self._new_pool is not None

    @contextmanager
    def enabled(self) -> Iterator[None]:
        """Workers start when first needed. They stop when this ends, or this process does."""
        # A fork would copy the server's locks and connections in whatever state they were.
        spawning = multiprocessing.get_context("spawn")
        theirs, ours = spawning.Pipe(duplex=False)
        self._new_pool = partial(ProcessPoolExecutor, WORKERS, spawning, _start_worker, (theirs,))
        try:
            yield
        finally:
            self._new_pool = None
            ours.close()
            if self._pool:
                self._pool.shutdown(cancel_futures=True)
            theirs.close()

    async def do(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """For a route. It holds no thread while it waits."""
        job = partial(work, *args, **named)
        if not self.are_enabled:
            return await asyncio.to_thread(job)
        with _unless_a_worker_dies():
            return await asyncio.wrap_future(await asyncio.to_thread(self._submit, job))

    def wait_for(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """The same, from a thread."""
        job = partial(work, *args, **named)
        if not self.are_enabled:
            return job()
        if not self._threads.acquire(blocking=False):
            raise TooMany(f"{MOST_THREADS_WAITING} long jobs are waiting. Try again in a moment.")
        try:
            with _unless_a_worker_dies():
                return self._submit(job).result()
        finally:
            self._threads.release()

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        packed = self._packed(job)
        with self._starting:
            if self._new_pool is None:
                raise Unavailable("The server is stopping.")
            try:
                self._pool = self._pool or self._new_pool()
                return self._pool.submit(_carry_out, packed)
            except BrokenProcessPool:  # By an earlier job, whose caller has been told.
                self._pool = self._new_pool()
                return self._pool.submit(_carry_out, packed)

    def _packed(self, job: object) -> bytes:
        def by_name(part: object) -> tuple[Any, ...]:
            [name] = (name for name, each in self._parts.items() if each is part)
            return _own_part, (*self._opening, name)

        parts = (each for each in self._parts.values() if _is_a_service(each))
        packed = io.BytesIO()
        pickler = pickle.Pickler(packed)
        pickler.dispatch_table = {type(part): by_name for part in parts}
        pickler.dump(job)
        return packed.getvalue()


def _is_a_service(part: object) -> bool:
    """And not a plain value that the application holds, such as its key."""
    return type(part).__module__.startswith("service.")


@contextmanager
def _unless_a_worker_dies() -> Iterator[None]:
    try:
        yield
    except BrokenProcessPool:
        raise Unavailable("A worker died, perhaps for want of memory. Try again.") from None


# In a worker


def stay_in_the_background(niceness: int, wait_for_the_end: Callable[[], object]) -> None:
    """A worker gives way to live games, leaves Ctrl-C to its parent, and never outlives it."""

    def leave() -> None:
        wait_for_the_end()
        os._exit(0)

    collect_less_often()
    if hasattr(os, "nice"):
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave, daemon=True).start()


def _start_worker(lifeline: Connection) -> None:
    stay_in_the_background(_NICENESS, partial(wait, [lifeline]))
    start_logging()


def _carry_out(packed: bytes) -> Any:
    try:
        return pickle.loads(packed)()
    except (Refusal, PersistenceError):
        raise
    except Exception:
        log.exception("A job failed.")  # Where it failed is known only here.
        raise


def _own_part(kind: Callable[[Settings], object], settings: Settings, name: str) -> object:
    return getattr(_own_application(kind, settings), name)


@cache
def _own_application(kind: Callable[[Settings], object], settings: Settings) -> object:
    return kind(settings)
