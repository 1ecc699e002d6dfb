"""Control's working papers for a move. Nobody outside the white cell sees any of them.

Actions that meet are one matter. It is settled, and what follows is staged until all are released.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from domain.engine.hands import Hands
from domain.events import ArgumentMade
from domain.rulesets.seminar.moves import ACTION
from domain.seats import UMPIRE, WHITE_CELL_ONLY
from domain.table import Argument, Table

MATTER = "matter"

_PREFIX = "matter-"


class Matter(NamedTuple):
    """Its `stage` is open, deciding or settled. Its `results` are as control gave them."""

    id: int
    title: str
    actions: list[int]
    stage: str = "open"
    outcome: str = ""
    succeeded: bool | None = None
    results: list[Mapping[str, Any]] = []


def matters_on(table: Table) -> dict[int, Matter]:
    kept = (marker.value for name, marker in table.markers.items() if name.startswith(_PREFIX))
    return {each["id"]: Matter(**each) for each in kept}


def written_actions(table: Table) -> list[Argument]:
    return [argument for argument in table.arguments.values() if argument.kind == ACTION]


def loose_actions(table: Table) -> list[Argument]:
    grouped = {action for matter in matters_on(table).values() for action in matter.actions}
    return [action for action in written_actions(table) if action.id not in grouped]


def unsettled(table: Table) -> list[int]:
    """The matters, and the actions by themselves, that control has yet to turn to."""
    waiting = (matter.id for matter in matters_on(table).values() if matter.stage == "open")
    return [*waiting, *(action.id for action in loose_actions(table))]


def open_matter(game: Hands, title: str, actions: list[int]) -> Matter:
    made = ArgumentMade(seat=UMPIRE, action=title, kind=MATTER, details={"actions": actions})
    return keep(game, Matter(game.argue(made, WHITE_CELL_ONLY), title, actions))


def keep(game: Hands, matter: Matter) -> Matter:
    game.mark(f"{_PREFIX}{matter.id}", matter._asdict(), WHITE_CELL_ONLY)
    return matter


def close(game: Hands, matter: Matter, outcome: str) -> None:
    game.mark(f"{_PREFIX}{matter.id}", None)
    game.settle(matter.id, outcome, succeeded=matter.succeeded)
