"""What an umpire means by adding a piece for some seats, or showing one to them.

`named` holds the seats that the umpire listed, or is None if the list was left out.
"""

from domain.engine.hands import Hands
from domain.fixes import DISCRETION
from domain.seats import ALL, Audience, covers, either_of, includes, only
from domain.table import Contact, Piece


def add_piece(game: Hands, piece: Piece, named: Audience | None) -> None:
    """One that its owner is not told of is a decoy, or waits for an owner if nobody is told."""
    audience = game.audience if named is None else named
    if game.has(DISCRETION) and not _reaches(piece.owner, named or game.audience):
        if audience:
            game.report(
                sighting(piece, seat, game.table.turn)._replace(truth=None) for seat in audience
            )
            return
        piece = piece._replace(owner=None, status=f"kept for {piece.owner}")
    audience = _with(piece.owner, audience)
    # Counted by audience, so that a public id never betrays a hidden piece.
    stem = "-".join(("added", *(() if audience == ALL else ("for", *audience))))
    with game.in_private(ALL):
        name = game.unused_id(f"{stem}-turn-{game.table.turn}")
        game.place(piece._replace(id=name, audience=audience))


def show_piece(game: Hands, shown: str, named: Audience | None) -> None:
    """An owner always sees its own piece, or its prompts would give the piece away."""
    piece, told = game.table.pieces[shown], game.audience
    if not game.has(DISCRETION):
        game.show(shown, _with(piece.owner, ALL if named is None else named))
        return
    wanted = either_of(piece.audience, told) if named is None else named
    if _is_open_change(piece, told, named):
        game.show(shown, _with(piece.owner, wanted))
    piece = game.table.pieces[shown]
    spotters = (s for s in game.players if includes(wanted, s) and not includes(piece.audience, s))
    game.report(sighting(piece, seat, game.table.turn) for seat in spotters)


def sighting(piece: Piece, seat: str, turn: int) -> Contact:
    """A report that is right in every way."""
    seen = piece.kind, piece.name, piece.owner
    return Contact("", seat, piece.place, turn, "certain", *seen, truth=piece.id)


def _is_open_change(piece: Piece, told: Audience, named: Audience | None) -> bool:
    """Otherwise it is done behind the backs of those who see the piece now."""
    hearers = either_of(told, named or ())
    is_for_its_owner = piece.owner is not None and piece.owner in (named or ())
    return piece.audience == ALL or covers(hearers, piece.audience) or is_for_its_owner


def _reaches(owner: str | None, audience: Audience) -> bool:
    return owner is None or includes(audience, owner)


def _with(owner: str | None, audience: Audience) -> Audience:
    return audience if owner is None else either_of(audience, only(owner))
