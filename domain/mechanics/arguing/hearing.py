"""How far each argument has got. Several can be under way, when one is bought."""

from typing import Any, Literal, NamedTuple

from domain.engine.hands import Hands
from domain.events import Modifier
from domain.memo import until_it_changes
from domain.secrecy import Viewer
from domain.table import Argument, Table

_PREFIX = "hearing-"

Stage = Literal["debate", "estimates", "odds", "locked", "results"]


class Hearing(NamedTuple):
    """`added` holds the modifiers that aren't the umpire's: bonuses, cards and the like."""

    stage: Stage
    added: tuple[Modifier, ...] = ()


def hearing_of(table: Table, argument: int) -> Hearing:
    marked = table.marker(f"{_PREFIX}{argument}")
    return _as_marked(marked) if marked else Hearing("debate")


@until_it_changes
def _as_marked(marked: dict[str, Any]) -> Hearing:
    return Hearing(marked["stage"], tuple(map(Modifier.model_validate, marked["added"])))


def stage_of(table: Table, argument: int) -> Stage:
    stage: Stage = table.marker(f"{_PREFIX}{argument}", {"stage": "debate"})["stage"]
    return stage


def hold(game: Hands, argument: int, hearing: Hearing) -> None:
    added = [modifier.as_data() for modifier in hearing.added]
    heard = game.table.argument(argument)
    audience = heard.audience if heard else None
    game.mark(f"{_PREFIX}{argument}", {"stage": hearing.stage, "added": added}, audience)


def move_on(game: Hands, argument: int, stage: Stage) -> None:
    hold(game, argument, hearing_of(game.table, argument)._replace(stage=stage))


def add_modifier(
    game: Hands, argument: int, source: str, value: int, name: str, **about: str
) -> None:
    stage, added = hearing_of(game.table, argument)
    modifier = Modifier(source=source, value=value, about={"name": name, **about})
    hold(game, argument, Hearing(stage, (*added, modifier)))


def close(game: Hands, argument: int) -> None:
    game.mark(f"{_PREFIX}{argument}", None)


def being_heard(table: Table, seat: str, *stages: Stage) -> list[Argument]:
    """Those that the seat knows of, at any of these stages, latest first."""
    known = Viewer(seat).sift(reversed(list(table.arguments.values())))
    heard = (argument for argument in known if is_under_way(table, argument.id))
    return [argument for argument in heard if stage_of(table, argument.id) in stages]


def is_under_way(table: Table, argument: int) -> bool:
    return f"{_PREFIX}{argument}" in table.markers


def results_are_pending(table: Table) -> bool:
    return any(stage_of(table, each) == "results" for each in _under_way(table))


def abandon_hearings(game: Hands) -> None:
    """The game has ended around them."""
    for argument in _under_way(game.table):
        if argument in game.table.arguments:
            game.settle(argument, "overtaken", succeeded=False)
        close(game, argument)


def _under_way(table: Table) -> list[int]:
    return [int(name.removeprefix(_PREFIX)) for name in table.markers if name.startswith(_PREFIX)]
