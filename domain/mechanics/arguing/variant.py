"""Where a game built on matrix arguments may differ from the plain one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from domain.engine.effects import Effect
from domain.engine.fields import Field
from domain.engine.play import Play
from domain.engine.ruleset import Vocabulary
from domain.engine.waits import Procedure
from domain.mechanics.arguing.tokens import TRAITS
from domain.mechanics.argument_methods import BANDS
from domain.table import Argument

CLOSING = "closing"
"""The kind of argument that sums up a game, and changes nothing in it."""

AnyGame = Play[Any]
AimForm = Field[dict[str, Any]] | str
"""What an aim asks for, or else why it is ruled out."""


class Verdict(NamedTuple):
    """`d6` holds the faces, if the method rolled any. `stages` is for a new project."""

    band: str
    d6: tuple[int, ...] = ()
    rolls: tuple[int, ...] = ()
    rerolled: bool = False
    stages: int = 0

    @property
    def degree(self) -> int:
        return BANDS[self.band]


@dataclass(frozen=True)
class Aim:
    """A result that an argument can name beforehand, so that it needs no bookkeeping.

    `form` is given the seat and the kind of argument. The table may have changed by the time that
    `achieve` runs.
    """

    rule: str
    form: Callable[[AnyGame, str, str], AimForm]
    achieve: Callable[[AnyGame, Argument, Verdict], Procedure[None]]
    needs_major: Callable[[AnyGame, Argument], bool] = lambda game, argument: False


async def _nothing_more(*_: object) -> None:
    return None


@dataclass(frozen=True)
class Variant:
    aims: Mapping[str, Aim]
    kinds: Callable[[AnyGame, str], Mapping[str, str]]
    """The kinds of argument that a seat may buy now, with their labels."""

    take_hit: Callable[[AnyGame, str], None]
    vocabulary: Callable[[AnyGame], Vocabulary] = lambda game: Vocabulary(traits=TRAITS)
    members: Callable[[AnyGame, str, str], Mapping[str, Field[Any]]] = lambda game, seat, kind: {}
    """More for an argument's form. The answers go in its `details`."""

    on_made: Callable[[AnyGame, Argument], Procedure[None]] = _nothing_more
    on_verdict: Callable[[AnyGame, Argument, Verdict], Procedure[None]] = _nothing_more
    reads_faces: Callable[[Argument], bool] = lambda argument: False
    """Whether `on_verdict` needs each die, so that the table can't give just their total."""

    effects: Callable[[AnyGame], Mapping[str, Field[Effect]]] = lambda game: {}

    def needs_major(self, game: AnyGame, argument: Argument) -> bool:
        aim = self.aims.get(aim_of(argument))
        return aim is not None and aim.needs_major(game, argument)


def aim_of(argument: Argument) -> str:
    return str(argument.details.get("aim", ""))


def target_of(argument: Argument) -> Mapping[str, Any]:
    """What the aim's form was given."""
    target: Mapping[str, Any] = argument.details.get("target", {})
    return target
