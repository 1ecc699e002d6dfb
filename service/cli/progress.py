"""A bar that shows how far a long job has got."""

from contextlib import closing
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress as Bar

from service.jobs.playout_pool import Job, Progress, next_step

T = TypeVar("T")


def watching(job: Job[T], doing: str = "Bots are playing") -> T:
    """Shows its progress, if there is a terminal to show it on. Ctrl-C cancels it."""
    console = Console(stderr=True)
    with closing(job), Bar(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=None)
        while isinstance(step := next_step(job), Progress):
            bar.update(task, completed=step.done, total=step.total)
        return step
