"""Bonuses, fail chits, standing modifiers and projects. They are pieces, so rulings reach them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from domain.engine.fields import Field, Flag, Number
from domain.mechanics.arguing.options import MOST_STAGES, Game
from domain.memo import until_it_changes
from domain.seats import ALL
from domain.table import Piece, Table

BONUS = "bonus"
"""Its name is its keyword."""

FAIL_CHIT = "fail-chit"
STANDING_MODIFIER = "standing-modifier"
PROJECT = "project"
TOKENS = (BONUS, FAIL_CHIT, STANDING_MODIFIER, PROJECT)

TRAITS: Mapping[str, Field[Any]] = {
    "hits": Number("Hits taken", 0, 9),
    "value": Number("A standing modifier's value", -3, 3),
    "once": Flag("A standing modifier lasts for one argument"),
    "stage": Number("A project's stages done", 0, MOST_STAGES),
    "stages": Number("A project's stages in all", 1, MOST_STAGES),
}


def held(table: Table, seat: str, kind: str) -> list[Piece]:
    return [*_tokens(table.pieces).get((seat, kind), ())]


@until_it_changes
def _tokens(pieces: Mapping[str, Piece]) -> Mapping[tuple[str | None, str], list[Piece]]:
    """By owner and kind."""
    tokens = defaultdict(list)
    for piece in pieces.values():
        if piece.kind in TOKENS:
            tokens[piece.owner, piece.kind].append(piece)
    return tokens


def gain(game: Game, seat: str, kind: str, name: str, **traits: Any) -> str:
    """A seat must know of a token to spend it, but needn't know of a modifier that it is under."""
    token = Piece(game.unused_id(f"{seat}-{kind}"), kind, seat, game.rules.token_box, name)
    audience = game.confined() if kind == STANDING_MODIFIER else ALL
    game.place(token._replace(traits=traits, audience=audience), gained=True)
    return token.id


def gain_bonuses(game: Game, seat: str, keyword: str, number: int = 1) -> None:
    for _ in range(number):
        gain(game, seat, BONUS, keyword)


def spend(game: Game, token: str) -> str:
    """Give up a token, and say what it was called."""
    name = game.table.pieces[token].label
    game.remove(token, "spent")
    return name


def stages_left(project: Piece) -> int:
    return project.number("stages", MOST_STAGES) - project.number("stage")
