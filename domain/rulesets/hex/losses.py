"""Choosing which pieces are lost. Nobody is asked when it could make no difference."""

from collections.abc import Sequence

from domain.engine.board_fields import PieceChoice
from domain.engine.fields import Chances, Field, Settled
from domain.engine.forms import Many
from domain.errors import Illegal
from domain.mechanics.results_tables import chances
from domain.rulesets.hex.forces import Forces, ids
from domain.rulesets.hex.options import Game
from domain.table import Piece

ELIMINATED = "eliminated"

Losses = Field[tuple[str, ...]]


def outcome(count: int) -> str:
    """The name of a result that is a number of pieces."""
    return f"{count}-lost" if count else "none-lost"


def odds(column: Sequence[int]) -> Chances:
    return chances([outcome(count) for count in column])


def by_number(label: str, pieces: Sequence[Piece], count: int, rule: str) -> Losses:
    """So many of these pieces, or all of them if there are no more. A skip gives the first."""
    if count >= len(pieces) or _are_alike(pieces):
        return Settled(ids(pieces[:count]))
    piece = PieceChoice("Piece", pieces, rule=rule)
    return Many(label, piece, least=count, most=count, distinct=True, rule=rule)


def by_power(forces: Forces, seat: str, place: str, owed: int) -> Losses:
    """Pieces of at least this much power, with none to spare. A skip gives the weakest."""
    stack = forces.weakest_first(forces.at(seat, place))
    power = {piece.id: forces.power([piece]) for piece in stack}
    weakest = _enough(list(power), power, owed)
    if len(weakest) in (0, len(stack)) or _are_alike(stack):
        return Settled(tuple(weakest))

    def check(chosen: tuple[str, ...]) -> None:
        total = sum(power[piece] for piece in chosen)
        if total < owed:
            raise Illegal("exchange", f"Give up power of at least {owed}. These come to {total}.")
        if total - min(power[piece] for piece in chosen) >= owed:
            raise Illegal("exchange", f"Power of {owed} is enough, so keep one of these back.")

    fewest = len(_enough(list(reversed(power)), power, owed))
    piece = PieceChoice("Piece", stack, rule="exchange")
    chosen = Many("Pieces to lose", piece, fewest, len(stack), distinct=True, rule="exchange")
    return chosen.if_skipped(weakest).where(check)


def change_sides(game: Game, piece: str, to: str) -> None:
    game.show(piece)  # In case the umpire had hidden it from its new owner.
    game.change(piece, owner=to)


def _enough(pieces: list[str], power: dict[str, int], owed: int) -> list[str]:
    """Take pieces in this order until the debt is met, then put back any that aren't needed."""
    taken: list[str] = []
    for piece in pieces:
        if owed > 0:
            taken.append(piece)
            owed -= power[piece]
    for piece in list(taken):
        if owed + power[piece] <= 0:
            taken.remove(piece)
            owed += power[piece]
    return taken


def _are_alike(pieces: Sequence[Piece]) -> bool:
    return len({(piece.kind, piece.place) for piece in pieces}) <= 1
