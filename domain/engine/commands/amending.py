"""Bringing the table into line with the new scenario that a branch has been given."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal

from domain import events as e
from domain.engine.commands.declaration import Command
from domain.engine.hands import as_placed
from domain.errors import Malformed
from domain.scenario import Scenario
from domain.seats import UMPIRE, Audience
from domain.table import Piece, Table
from domain.values import Data, Model

if TYPE_CHECKING:
    from domain.engine.game import Game


class TableChange(Model):
    type: Literal[
        "PiecePlaced", "PieceChanged", "PieceRemoved", "TrackChanged", "MarkerSet", "CardMoved"
    ]
    audience: Audience
    data: Data


class Amend(Command):
    """The story tells the players nothing of it, so they see only the table as it then stands."""

    given_by = (UMPIRE,)
    is_internal = True

    type: Literal["amend"]
    changes: tuple[TableChange, ...] = ()

    def carry_out(self, game: "Game", seat: str) -> None:
        game.journal.emit(e.TableAmended())

    def put_to_the_rules(self, game: "Game", seat: str) -> None:
        for change in self.changes:
            game.journal.emit(e.PAYLOADS[change.type].model_validate(change.data), change.audience)

    @classmethod
    def between(cls, old: Table, new: Table, now: Table, scenario: Scenario) -> "Amend":
        """Whatever differs between two set-ups is changed on the table `now`, and nothing else."""
        happenings = (*_tracks(old, new, now, scenario), *_pieces(old, new, now), *_rest(old, new))
        changes = [
            {"type": type(payload).__name__, "audience": audience, "data": payload.as_data()}
            for payload, audience in happenings
        ]
        return cls.model_validate({"type": "amend", "changes": changes})


def is_an_amendment(event: e.Event) -> bool:
    return isinstance(event.data, e.CommandGiven) and event.data.input["type"] == "amend"


_Happenings = Iterator[tuple[e.Payload, Audience]]


def _tracks(old: Table, new: Table, now: Table, scenario: Scenario) -> _Happenings:
    for name, track in new.tracks.items():
        before, standing = old.tracks.get(name), now.tracks.get(name, track)
        value = standing.value if before and before.value == track.value else track.value
        told = standing.audience if before and before.audience == track.audience else track.audience
        if set_up := scenario.track_by_id.get(name):
            value = set_up.clamp(value)
        if now.tracks.get(name) != (value, told):
            yield e.TrackChanged(track=name, value=value), told


def _pieces(old: Table, new: Table, now: Table) -> _Happenings:
    for name, piece in now.pieces.items():
        if name in old.pieces and name not in new.pieces:
            yield e.PieceRemoved(piece=name), piece.audience
    for name, piece in new.pieces.items():
        if (before := old.pieces.get(name)) == piece:
            continue
        if before:
            if name not in now.pieces:
                raise Malformed(
                    f"{piece.label} has left the table by then, so it can't be changed."
                )
            piece = _changed_likewise(now.pieces[name], before, piece)
            if piece.audience != now.pieces[name].audience:
                yield e.PieceRemoved(piece=name, hidden=True), now.pieces[name].audience
        yield as_placed(piece), piece.audience
        for secret, (value, audience) in sorted(piece.secrets.items()):
            yield e.PieceChanged(piece=name, secrets={secret: value}), audience


def _changed_likewise(piece: Piece, before: Piece, after: Piece) -> Piece:
    """Whatever play has done to it stays, unless the set-ups differ in that very thing."""

    def likewise(now: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> Data:
        kept = {key: now[key] for key in now if old.get(key) == new.get(key)}
        return kept | {key: new[key] for key in new if old.get(key) != new[key]}

    changed = Piece(**likewise(piece._asdict(), before._asdict(), after._asdict()))
    return changed._replace(traits=likewise(piece.traits, before.traits, after.traits))


def _rest(old: Table, new: Table) -> _Happenings:
    for name, (value, audience) in new.markers.items():
        if old.markers.get(name) != (value, audience):
            yield e.MarkerSet(marker=name, value=value), audience
    for card in new.cards.values():
        if card.id not in old.cards:
            added = e.CardMoved(cards=(card.id,), deck=card.deck, pile=card.pile, face=card.face)
            yield added, card.audience
