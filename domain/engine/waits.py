"""What a rule can wait for.

Rules are coroutines, driven by hand and without asyncio. Awaiting one of these hands it to the
driver, which sends back the result when there is one.
"""

from collections.abc import Callable, Coroutine, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from domain.engine.fields import Chances, Field
from domain.events import Modifier
from domain.seats import Audience

T = TypeVar("T")
Procedure = Coroutine[Any, Any, T]


class Wait(Generic[T]):
    def __await__(self) -> Generator[Any, T, T]:
        return (yield self)


class Odds(NamedTuple):
    """What a prompt's audience is shown before the dice are rolled."""

    chances: Chances
    modifiers: Sequence[Modifier] = ()


@dataclass
class Question(Wait[T]):
    """`form` and `odds` are worked out from the table as it stands, so they never go stale."""

    seat: str
    kind: str
    form: Callable[[], Field[T]]
    about: Mapping[str, Any]
    audience: Audience
    odds: Callable[[], Odds | None] | None = None


@dataclass
class Together(Wait[list[T]]):
    procedures: Sequence[Procedure[T]]


class Interruptions(Wait[None]):
    """Until whatever was started out of turn since this procedure began has finished."""


class Pause(Wait[None]):
    """The phase has been resumed up to a roll that has yet to be made."""


@dataclass(frozen=True)
class Phase:
    """The phase that comes next. `about` is public, and the rules read it as `table.about`."""

    name: str
    new_turn: bool = False
    about: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Ending:
    winner: str | None
    rule: str
    reason: str = ""


class CutShort(Exception):
    """Abandons the phase, whatever it is waiting for."""

    def __init__(self, sequel: Phase | Ending) -> None:
        self.sequel = sequel
