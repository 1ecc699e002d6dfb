"""What each event does to the table."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from domain import events as e
from domain.table import (
    FACTS_AT_HAND,
    SETTLED_AT_HAND,
    SETTLED_IN_FULL,
    Argument,
    Card,
    Fact,
    Marker,
    Piece,
    Reason,
    Table,
    Track,
)

K = TypeVar("K")
V = TypeVar("V")


def fold_table(table: Table, event: e.Event) -> Table:
    change = _CHANGES.get(type(event.data))
    return change(table, event.data, event) if change else table


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    rest = dict(mapping)
    rest.pop(key, None)
    return rest


def _with_piece(table: Table, piece: Piece) -> Table:
    return table._replace(pieces={**table.pieces, piece.id: piece})


def _with_argument(table: Table, argument: Argument) -> Table:
    return table._replace(arguments={**table.arguments, argument.id: argument})


def _phase_started(table: Table, started: e.PhaseStarted, _: e.Event) -> Table:
    return table._replace(turn=started.turn, phase=started.phase, about=started.about)


def _piece_placed(table: Table, placed: e.PiecePlaced, event: e.Event) -> Table:
    before = table.pieces.get(placed.piece)
    piece = Piece(
        id=placed.piece,
        kind=placed.kind,
        owner=placed.owner,
        place=placed.place,
        name=placed.name,
        status=placed.status,
        traits=placed.traits,
        secrets=before.secrets if before else {},
        audience=event.audience,
    )
    return _with_piece(table, piece)


def _piece_moved(table: Table, moved: e.PieceMoved, _: e.Event) -> Table:
    return _with_piece(table, table.pieces[moved.piece]._replace(place=moved.to))


def _piece_changed(table: Table, changed: e.PieceChanged, event: e.Event) -> Table:
    piece = table.pieces[changed.piece]
    traits = {**piece.traits, **changed.traits}
    secrets = {**piece.secrets}
    secrets |= {name: Marker(value, event.audience) for name, value in changed.secrets.items()}
    piece = piece._replace(
        kind=changed.kind or piece.kind,
        owner=changed.owner or piece.owner,
        name=changed.name or piece.name,
        status=piece.status if changed.status is None else changed.status,
        traits={name: value for name, value in traits.items() if value is not None},
        secrets={name: secret for name, secret in secrets.items() if secret.value is not None},
    )
    return _with_piece(table, piece)


def _piece_removed(table: Table, removed: e.PieceRemoved, _: e.Event) -> Table:
    if removed.hidden:
        return _with_piece(table, table.pieces[removed.piece]._replace(audience=()))
    return table._replace(pieces=without(table.pieces, removed.piece))


def _track_changed(table: Table, changed: e.TrackChanged, event: e.Event) -> Table:
    track = Track(changed.value, event.audience)
    return table._replace(tracks={**table.tracks, changed.track: track})


def _card_moved(table: Table, moved: e.CardMoved, event: e.Event) -> Table:
    cards = dict(table.cards)
    for card in moved.cards:
        face = moved.face or (cards[card].face if card in cards else card)
        cards[card] = Card(card, face, moved.deck, moved.pile, event.audience)
    return table._replace(cards=cards)


def _marker_set(table: Table, marked: e.MarkerSet, event: e.Event) -> Table:
    if marked.value is None:
        return table._replace(markers=without(table.markers, marked.marker))
    marker = Marker(marked.value, event.audience)
    return table._replace(markers={**table.markers, marked.marker: marker})


def _fact_established(table: Table, established: e.FactEstablished, event: e.Event) -> Table:
    standing = [fact for fact in table.facts if fact.id != established.reverses]
    standing.append(Fact(event.n, table.turn, established.text, event.audience))
    return table._replace(facts=tuple(standing[-FACTS_AT_HAND:]))


def _argument_made(table: Table, made: e.ArgumentMade, event: e.Event) -> Table:
    argument = Argument(
        id=event.n,
        turn=table.turn,
        seat=made.seat,
        kind=made.kind,
        action=made.action,
        result=made.result,
        reasons=tuple(Reason(made.seat, "for", text) for text in made.reasons),
        parent=made.parent,
        cites=made.cites,
        details=made.details,
        audience=event.audience,
    )
    if made.reveals is not None:
        table = table._replace(arguments=without(table.arguments, made.reveals))
    return _with_argument(table, argument)


def _reason_given(table: Table, given: e.ReasonGiven, event: e.Event) -> Table:
    argument = table.arguments[given.argument]
    reason = Reason(given.seat, given.side, given.text, given.cites, event.audience)
    return _with_argument(table, argument._replace(reasons=(*argument.reasons, reason)))


def _argument_rated(table: Table, rated: e.ArgumentRated, _: e.Event) -> Table:
    argument = table.arguments[rated.argument]
    return _with_argument(table, argument._replace(rating=rated.rating, modifiers=rated.modifiers))


def _argument_settled(table: Table, settled: e.ArgumentSettled, _: e.Event) -> Table:
    argument = table.arguments[settled.argument]
    argument = argument._replace(outcome=settled.outcome, succeeded=settled.succeeded)
    kept = [*table.settled, argument][-SETTLED_AT_HAND:]
    if (older := len(kept) - SETTLED_IN_FULL - 1) >= 0:
        kept[older] = kept[older]._replace(reasons=(), modifiers=())
    return table._replace(arguments=without(table.arguments, argument.id), settled=tuple(kept))


_CHANGES: dict[type[e.Happening], Callable[[Table, Any, e.Event], Table]] = {
    e.PhaseStarted: _phase_started,
    e.PiecePlaced: _piece_placed,
    e.PieceMoved: _piece_moved,
    e.PieceChanged: _piece_changed,
    e.PieceRemoved: _piece_removed,
    e.TrackChanged: _track_changed,
    e.CardMoved: _card_moved,
    e.MarkerSet: _marker_set,
    e.FactEstablished: _fact_established,
    e.ArgumentMade: _argument_made,
    e.ReasonGiven: _reason_given,
    e.ArgumentRated: _argument_rated,
    e.ArgumentSettled: _argument_settled,
}
