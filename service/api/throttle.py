"""Slows down an address that keeps showing wrong tokens, without shutting out its neighbours.

A whole room may share one address. So a seat's token, which can't be guessed, always works. A token
that somebody chose is looked at only while its address has tries left, or has shown it before.
"""

import logging
from collections.abc import Callable
from math import ceil
from threading import Lock
from time import monotonic

from service.errors import TooMany

FREE_TRIES = 30
SECONDS_A_TRY = 2

_ADDRESSES_KEPT = 10_000

log = logging.getLogger(__name__)


class Throttle:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._lock = Lock()
        self._forgiven_at: dict[str, float] = {}
        self._trusted: set[tuple[str, str]] = set()

    def count_failure(self, address: str) -> None:
        with self._lock:
            self._require_a_try(address)
            forgiven_at = max(self._clock(), self._forgiven_at.pop(address, 0))
            self._forgiven_at[address] = forgiven_at + SECONDS_A_TRY
            if len(self._forgiven_at) > _ADDRESSES_KEPT:
                del self._forgiven_at[next(iter(self._forgiven_at))]

    def let_in(self, address: str, role: str) -> None:
        """With the right token for this role. A lucky guess must look like any other."""
        if (address, role) not in self._trusted:
            self._require_a_try(address)
            self._trusted.add((address, role))

    def _require_a_try(self, address: str) -> None:
        owed = self._forgiven_at.get(address, 0) - self._clock()
        if (wait := ceil(owed - (FREE_TRIES - 1) * SECONDS_A_TRY)) > 0:
            log.warning("Throttling an address for wrong tokens.", extra={"address": address})
            raise TooMany(
                "Too many wrong tokens have come from your address. Wait, and try again.", wait
            )
