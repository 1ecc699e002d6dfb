"""What each event does to the table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from domain import events as e
from domain.seats import ALL, Audience
from domain.table import (
    FACTS_AT_HAND,
    SETTLED_AT_HAND,
    SETTLED_IN_FULL,
    Argument,
    Card,
    Contact,
    Fact,
    Marker,
    OlderFacts,
    Piece,
    Precedent,
    Reason,
    Sheet,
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


def _stamped(table: Table, stamped: e.GameCreated | e.CommandGiven, _: e.Event) -> Table:
    is_same = stamped.revision == table.revision
    return table if is_same else table._replace(revision=stamped.revision)


def _phase_started(table: Table, started: e.PhaseStarted, _: e.Event) -> Table:
    sheets = table.sheets if started.turn == table.turn else {}
    return table._replace(
        turn=started.turn, phase=started.phase, about=started.about, sheets=sheets
    )


def _form_handed_in(table: Table, handed: e.FormHandedIn, event: e.Event) -> Table:
    sheet = Sheet(event.n, handed.form, handed.answers, event.audience, handed.person)
    return table._replace(sheets={**table.sheets, handed.seat: sheet})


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


def _contact_reported(table: Table, reported: e.ContactReported, _: e.Event) -> Table:
    contact = Contact(reported.contact, **reported.model_dump(exclude={"contact"}))
    return _counting(table, contact.id)._replace(contacts={**table.contacts, contact.id: contact})


def _contact_explained(table: Table, explained: e.ContactExplained, _: e.Event) -> Table:
    contact = table.contacts[explained.contact]._replace(truth=explained.piece)
    return table._replace(contacts={**table.contacts, contact.id: contact})


def _map_marked(table: Table, marked: e.MapMarked, _: e.Event) -> Table:
    return _counting(table, marked.mark)._replace(marks={**table.marks, marked.mark: marked})


def _counting(table: Table, new: str) -> Table:
    stem, _, number = new.rpartition("-")
    return table._replace(
        numbered={**table.numbered, stem: max(int(number), table.numbered.get(stem, 0))}
    )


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
    if established.reverses:
        table = _without_fact(table, established.reverses)
    facts = [*table.facts, Fact(event.n, table.turn, established.text, event.audience)]
    if (oldest := _beyond(FACTS_AT_HAND, facts, event.audience)) is not None:
        table = _with_older_fact(table, facts.pop(oldest))
    return table._replace(facts=tuple(facts))


def _with_older_fact(table: Table, fact: Fact) -> Table:
    older = dict(table.older_facts)
    older[fact.audience] = (*older.get(fact.audience, ()), fact.id)
    return table._replace(older_facts=tuple(map(OlderFacts._make, older.items())))


def _without_fact(table: Table, fact: int) -> Table:
    older = tuple(
        each._replace(ids=tuple(n for n in each.ids if n != fact)) if each.has(fact) else each
        for each in table.older_facts
    )
    at_hand = tuple(each for each in table.facts if each.id != fact)
    return table._replace(facts=at_hand, older_facts=older)


def _beyond(most: int, things: Sequence[Fact | Argument], audience: Audience) -> int | None:
    """The index of the one that comes just before this audience's latest `most`."""
    if len(things) <= most:
        return None
    theirs = [index for index, thing in enumerate(things) if thing.audience == audience]
    return theirs[-most - 1] if len(theirs) > most else None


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
        person=made.person,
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
    kept = [*table.settled, argument]
    if (older := _beyond(SETTLED_IN_FULL, kept, argument.audience)) is not None:
        kept[older] = kept[older]._replace(reasons=(), modifiers=())
    if (oldest := _beyond(SETTLED_AT_HAND, kept, argument.audience)) is not None:
        table = _with_precedent(table, kept.pop(oldest))
    return table._replace(arguments=without(table.arguments, argument.id), settled=tuple(kept))


def _with_precedent(table: Table, argument: Argument) -> Table:
    if not argument.rating or argument.audience != ALL:
        return table
    precedent = Precedent(argument.turn, argument.rating)
    return table._replace(precedents={**table.precedents, argument.gist: precedent})


_CHANGES: dict[type[e.Payload], Callable[[Table, Any, e.Event], Table]] = {
    e.GameCreated: _stamped,
    e.CommandGiven: _stamped,
    e.PhaseStarted: _phase_started,
    e.PiecePlaced: _piece_placed,
    e.PieceMoved: _piece_moved,
    e.PieceChanged: _piece_changed,
    e.PieceRemoved: _piece_removed,
    e.ContactReported: _contact_reported,
    e.ContactExplained: _contact_explained,
    e.ContactDropped: lambda table, dropped, _: table._replace(
        contacts=without(table.contacts, dropped.contact)
    ),
    e.MapMarked: _map_marked,
    e.MarkErased: lambda table, erased, _: table._replace(marks=without(table.marks, erased.mark)),
    e.TrackChanged: _track_changed,
    e.CardMoved: _card_moved,
    e.MarkerSet: _marker_set,
    e.FactEstablished: _fact_established,
    e.FactWithdrawn: lambda table, withdrawn, _: _without_fact(table, withdrawn.fact),
    e.FormHandedIn: _form_handed_in,
    e.ArgumentMade: _argument_made,
    e.ReasonGiven: _reason_given,
    e.ArgumentRated: _argument_rated,
    e.ArgumentSettled: _argument_settled,
}
