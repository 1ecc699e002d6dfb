"""The part of an argument that is for control's ears: contacts, and the seat's hidden pieces."""

from typing import Any

from domain.engine.board_fields import PieceChoice, any_place
from domain.engine.fields import Field, Settled
from domain.engine.forms import Many, Members, Omissible
from domain.mechanics.arguing import tokens
from domain.mechanics.arguing.members import some_if_any
from domain.mechanics.arguing.options import Game
from domain.seats import ALL, only
from domain.table import Argument

Unseen = dict[str, Any]


def unseen_form(game: Game, seat: str) -> Field[Unseen | None]:
    own = game.table.pieces_of(seat)
    hidden = [each for each in own if each.audience != ALL and each.kind not in tokens.TOKENS]
    contacts = [each.as_piece() for each in game.table.contacts_of(seat)]
    if not (hidden or contacts):
        return Settled(None)
    move: Field[Unseen | None] = Settled(None)
    if hidden:
        pieces = Many("Pieces", PieceChoice("Piece", hidden, rule="aim"), least=1, distinct=True)
        to = any_place("To", game.board, but=game.rules.token_box)
        move = Omissible(Members("If it succeeds, move unseen", pieces=pieces, to=to), None)
    concerns = some_if_any("It concerns", PieceChoice("Contact or piece", [*contacts, *hidden]))
    return Omissible(Members("For control alone", concerns=concerns, move=move), None)


def confide(game: Game, argument: int, unseen: Unseen | None) -> None:
    made = game.table.arguments[argument]
    concerns, move = (unseen["concerns"], unseen["move"]) if unseen else ((), None)
    told: dict[str, Any] = {"seat": made.seat, "argument": argument, "audience": only(made.seat)}
    if concerns:
        game.explain("unseen", "concerns", {"pieces": concerns}, **told)
    if move:
        game.explain("unseen", "move", move, **told)
        game.mark(_marker_of(made), move, only(made.seat))


def move_unseen(game: Game, made: Argument, *, succeeded: bool) -> None:
    if move := game.table.marker(_marker_of(made)):
        game.mark(_marker_of(made), None)
        for piece in move["pieces"] if succeeded else ():
            if piece in game.table.pieces:
                game.move(piece, move["to"])


def _marker_of(made: Argument) -> str:
    """By its gist, because a secret argument gets a new id when it is revealed."""
    return f"unseen-move-{made.gist}"
