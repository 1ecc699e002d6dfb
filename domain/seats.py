"""Who is at the game, and how an event says whom it is for."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, Literal

UMPIRE: Final = "umpire"
SCRIBE: Final = "scribe"
ANALYST: Final = "analyst"
AUDITOR: Final = "auditor"
OBSERVER: Final = "observer"

WHITE_CELL = (UMPIRE, SCRIBE, ANALYST, AUDITOR)
"""The seats that see everything."""

STAFF = (*WHITE_CELL, OBSERVER)
"""The seats that every game has, beside its scenario's players."""

Audience = Literal["all"] | tuple[str, ...]

ALL: Final = "all"
WHITE_CELL_ONLY: Final[Audience] = ()


@lru_cache(1024)
def only(*seats: str) -> Audience:
    """These players and, as always, the white cell."""
    return tuple(sorted(set(seats).difference(STAFF)))


def audience_of(seats: Literal["all"] | Iterable[str]) -> Audience:
    return ALL if seats == ALL else only(*seats)


def includes(audience: Audience, seat: str) -> bool:
    return audience == ALL or seat in audience or seat in WHITE_CELL


def covers(wider: Audience, other: Audience) -> bool:
    return shared_by(wider, other) == other


def either_of(*audiences: Audience) -> Audience:
    """Those who are in any of them."""
    return ALL if ALL in audiences else only(*(seat for each in audiences for seat in each))


@lru_cache(1024)
def shared_by(*audiences: Audience) -> Audience:
    """Those who are in all of them."""
    narrow = [set(each) for each in audiences if each != ALL]
    return only(*set.intersection(*narrow)) if narrow else ALL
