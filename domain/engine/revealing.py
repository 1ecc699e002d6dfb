"""What an umpire means by adding a piece for some seats, or showing one to them.

`named` holds the seats that the umpire listed, or is None if the list was left out.
"""

from domain.engine.hands import Hands
from domain.fixes import DISCRETION
from domain.seats import ALL, Audience, covers, either_of, includes, only
from domain.table import Piece


def add_piece(game: Hands, piece: Piece, named: Audience | None) -> None:
    """One that its owner is not told of is a false contact, which the rules know nothing about."""
    audience = game.audience if named is None else named
    is_real = not game.has(DISCRETION) or _reaches(piece.owner, named or game.audience)
    if is_real:
        audience = _with(piece.owner, audience)
    # Counted by audience, so that a public id never betrays a hidden piece.
    stem = "-".join(("added", *(() if audience == ALL else ("for", *audience))))
    with game.in_private(ALL):
        piece = piece._replace(id=game.unused_id(f"{stem}-turn-{game.table.turn}"))
        game.place(piece._replace(audience=audience if is_real else (), is_false=not is_real))
    for seat in () if is_real else audience:
        game.report_contact(piece.id, seat)


def show_piece(game: Hands, shown: str, named: Audience | None) -> None:
    """An owner always sees its own piece, or its prompts would give the piece away."""
    piece, told = game.table.piece(shown), game.audience
    if not game.has(DISCRETION):
        game.show(shown, _with(piece.owner, ALL if named is None else named))
        return
    wanted = either_of(piece.audience, told) if named is None else named
    if _is_open_change(piece, told, named):
        game.show(shown, _with(piece.owner, wanted))
    piece = game.table.piece(shown)
    for seat in game.players:
        if includes(wanted, seat) and not includes(piece.audience, seat):
            game.report_contact(shown, seat)
        elif seat in piece.watchers and includes(told, seat):
            game.lose_contact(shown, seat)


def _is_open_change(piece: Piece, told: Audience, named: Audience | None) -> bool:
    """Otherwise it is done behind the backs of those who see the piece now."""
    if piece.is_false:
        return _reaches(piece.owner, told if named is None else named)
    hearers = either_of(told, named or ())
    is_for_its_owner = piece.owner is not None and piece.owner in (named or ())
    return piece.audience == ALL or covers(hearers, piece.audience) or is_for_its_owner


def _reaches(owner: str | None, audience: Audience) -> bool:
    return owner is None or includes(audience, owner)


def _with(owner: str | None, audience: Audience) -> Audience:
    return audience if owner is None else either_of(audience, only(owner))
