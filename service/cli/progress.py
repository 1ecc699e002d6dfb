"""A bar that shows how far a long job has got."""

from contextlib import closing
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

from service.jobs.playout_pool import Job

T = TypeVar("T")


def watching(job: Job[T], doing: str = "Bots are playing") -> T:
    """Shows its progress, if there is a terminal to show it on. Ctrl-C cancels it."""
    console = Console(stderr=True)
    with (
        closing(job),
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        task = bar.add_task(doing, total=None)
        try:
            while True:
                done, total, _ = next(job)
                bar.update(task, completed=done, total=total)
        except StopIteration as finished:
            answer: T = finished.value
            return answer
