"""No part of the table is changed in place, so the same object always gives the same answer."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

P = TypeVar("P")
T = TypeVar("T")


def until_it_changes(work: Callable[[P], T]) -> Callable[[P], T]:
    """Keeps the latest result, which callers share and so must leave as it is.

    `lru_cache` won't do, since a part may be a dictionary, or take as long to hash as to read.
    """
    latest: tuple[P, T] | None = None

    @wraps(work)
    def kept(part: P) -> T:
        nonlocal latest
        known = latest  # Another thread may replace it.
        if known is None or known[0] is not part:
            known = latest = part, work(part)
        return known[1]

    return kept
