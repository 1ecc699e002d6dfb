"""Playing many games in other processes, or on a Dask cluster, while live games go on."""

import multiprocessing
import os
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from threading import BoundedSemaphore
from typing import NamedTuple, TypeVar

from domain.errors import Malformed, shortened
from domain.simulation.playouts import play_runs
from domain.simulation.runs import Run, Start
from domain.simulation.search import SEARCH
from domain.values import Model
from service.errors import TooMany, Unavailable
from service.jobs.workers import stay_in_the_background

T = TypeVar("T")

MAX_JOBS = 2
MAX_WORKERS = 256

_MOST_RUNS_IN_A_BATCH = 20
_BATCHES_EACH = 4
_NICENESS = 10
_SECONDS_BETWEEN_REPORTS = 0.5
_jobs = BoundedSemaphore(MAX_JOBS)


class Progress(NamedTuple):
    done: int
    total: int
    so_far: Model | None = None
    """The answer as it stands, if there is one yet."""


Job = Generator[Progress, None, T]
"""Reports at least twice a second, and returns its answer. Closing it cancels it."""


def next_step(job: Job[T]) -> Progress | T:
    """Its answer, once it has finished."""
    try:
        return next(job)
    except StopIteration as finished:
        answer: T = finished.value
        return answer


class Machines(NamedTuple):
    """By default, a process for each core."""

    workers: int | None = None
    scheduler: str | None = None


@dataclass
class PlayoutPool:
    _executor: Executor
    _size: int
    _expected: int
    _done: int = 0
    so_far: Model | None = None

    def do(self, work: Callable[[], T]) -> Job[T]:
        future = self._executor.submit(work)
        while not wait([future], _SECONDS_BETWEEN_REPORTS).done:
            yield self.progress()
        return future.result()

    def expect_more(self, runs: int) -> None:
        """Just so many, whatever was expected before."""
        self._expected = self._done + runs

    def progress(self) -> Progress:
        return Progress(self._done, max(self._expected, self._done), self.so_far)

    def play(self, starts: Sequence[Start], seeds: Sequence[int]) -> Job[list[list[Run]]]:
        """For each start, a run with each seed, in order whichever worker finishes first."""
        size = min(_MOST_RUNS_IN_A_BATCH, -(-len(seeds) // (_BATCHES_EACH * self._size)))
        if any(SEARCH in start.styles.values() for start in starts):
            size = 1  # Or a cancelled batch would run on for minutes.
        firsts = range(0, len(seeds), size)
        batches = ((start, first) for start in range(len(starts)) for first in firsts)
        running: dict[Future[list[Run]], tuple[int, int]] = {}
        played: dict[tuple[int, int], list[Run]] = {}
        while True:
            for start, first in islice(batches, 2 * self._size - len(running)):
                batch = self._executor.submit(play_runs, starts[start], seeds[first : first + size])
                running[batch] = start, first
            if not running:
                break
            for batch in wait(running, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done:
                played[running.pop(batch)] = runs = batch.result()
                self._done += len(runs)
            yield self.progress()
        return [[run for first in firsts for run in played[i, first]] for i in range(len(starts))]


@contextmanager
def hired(machines: Machines, expected: int) -> Iterator[PlayoutPool]:
    """`expected` is about how many runs there will be."""
    workers, scheduler = machines
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise Malformed(f"Give from 1 to {MAX_WORKERS} workers.")
    if not _jobs.acquire(blocking=False):
        raise TooMany(f"{MAX_JOBS} simulations are running. Try again when one has finished.")
    try:
        source = _cluster(scheduler) if scheduler else _processes(workers, expected)
        with source as (executor, size):
            yield PlayoutPool(executor, size, expected)
    finally:
        _jobs.release()


@contextmanager
def _processes(workers: int | None, runs: int) -> Iterator[tuple[Executor, int]]:
    size = min(workers or _cores(), runs)
    # A fork would copy the server's locks and connections in whatever state they were.
    pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool, size
    except BrokenProcessPool:
        raise Unavailable("A worker died, perhaps for want of memory. Try fewer.") from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _cluster(scheduler: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise Malformed("A scheduler needs the dask extra: pip install '.[dask]'") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Unavailable(f"Can't use the scheduler: {shortened(str(error), 200)}") from None
    with client:
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    stay_in_the_background(_NICENESS, parent.join)
