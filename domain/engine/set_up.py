"""Putting a scenario's pieces, tracks and decks on the table."""

from domain.engine.hands import Hands
from domain.seats import WHITE_CELL_ONLY
from domain.table import Piece


def lay_out(game: Hands) -> None:
    scenario = game.scenario
    for track in scenario.tracks:
        game.set_track(track.id, track.start, audience=track.audience)
    for given in scenario.pieces:
        piece = Piece(
            id=given.id,
            kind=given.kind,
            owner=given.owner,
            place=given.place,
            name=given.name,
            status=given.status,
            traits=given.traits,
            audience=given.audience,
        )
        game.place(piece)
        if given.secrets:
            game.confide(piece.id, given.secrets, WHITE_CELL_ONLY)
    for deck in scenario.decks:
        if single := [face.id for face in deck.cards if face.copies == 1]:
            game.add_cards(deck.id, single)
        for face in deck.cards:
            if face.copies > 1:
                game.add_cards(deck.id, face.card_ids, face.id)
