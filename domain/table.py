"""What is on the table, in every game. Nothing here is ever changed in place."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from domain.events import Confidence, MapMarked, Modifier
from domain.fixes import EngineFix
from domain.memo import until_it_changes
from domain.seats import ALL, Audience, only

DRAW_PILE = "deck"
DISCARDS = "discard"
IN_PLAY = "in-play"

# Of older arguments and facts the table keeps only a few bytes each, and the record has the rest.
# Each audience has its own count, so that a secret never pushes anything out of another's sight.
SETTLED_AT_HAND = 100
SETTLED_IN_FULL = 10
"""Those before the latest few are kept without their reasons and modifiers."""
FACTS_AT_HAND = 200


class Marker(NamedTuple):
    value: Any
    audience: Audience


class Piece(NamedTuple):
    id: str
    kind: str
    owner: str | None
    place: str | None
    name: str = ""
    status: str = ""
    traits: Mapping[str, Any] = {}
    secrets: Mapping[str, Marker] = {}
    audience: Audience = ALL

    @property
    def label(self) -> str:
        return self.name or self.id

    def trait(self, name: str, default: Any = None) -> Any:
        if name in self.secrets:
            return self.secrets[name].value
        return self.traits.get(name, default)

    def number(self, trait: str, default: int = 0) -> int:
        """A ruling may have put anything in a trait."""
        value = self.trait(trait)
        return value if type(value) is int else default


class Contact(NamedTuple):
    """What one side believes about something. `truth` is the piece behind it, for control alone."""

    id: str
    seat: str
    place: str | None
    turn: int
    confidence: Confidence = "probable"
    kind: str = ""
    name: str = ""
    owner: str | None = None
    source: str = ""
    passed_by: str | None = None
    truth: str | None = None

    @property
    def audience(self) -> Audience:
        return only(self.seat)

    @property
    def label(self) -> str:
        return self.name or contact_label(self.id, self.kind)

    def as_piece(self) -> Piece:
        """As it stands on its side's map."""
        kind = self.kind or "unknown"
        return Piece(self.id, kind, self.owner, self.place, self.label, audience=self.audience)


def contact_label(contact: str, kind: str) -> str:
    what = (kind or "unknown").replace("-", " ").capitalize()
    return f"{what} contact {contact.rpartition('-')[2]}"


class Track(NamedTuple):
    value: int
    audience: Audience


class Card(NamedTuple):
    id: str
    face: str
    deck: str
    pile: str
    audience: Audience


class Reason(NamedTuple):
    seat: str
    side: str
    text: str
    cites: tuple[int, ...] = ()
    audience: Audience = ALL


class Argument(NamedTuple):
    id: int
    turn: int
    seat: str
    kind: str
    action: str
    result: str
    reasons: tuple[Reason, ...]
    parent: int | None
    cites: tuple[int, ...]
    details: Mapping[str, Any]
    audience: Audience
    rating: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    outcome: str | None = None
    succeeded: bool | None = None
    person: str | None = None

    @property
    def gist(self) -> str:
        """The same whenever the same seat proposes the same thing."""
        return blake2b(f"{self.seat} {gist_of(self.action)}".encode(), digest_size=9).hexdigest()


class Precedent(NamedTuple):
    turn: int
    rating: str


class Fact(NamedTuple):
    id: int
    turn: int
    text: str
    audience: Audience


class Sheet(NamedTuple):
    """A form that a seat has handed in this turn. Its id is its event's number."""

    id: int
    form: str
    answers: Mapping[str, Any]
    audience: Audience
    person: str | None = None


class OlderFacts(NamedTuple):
    """Those of one audience that still stand, but are no longer at hand. The ids are in order."""

    audience: Audience
    ids: tuple[int, ...]

    def has(self, fact: int) -> bool:
        at = bisect_left(self.ids, fact)
        return self.ids[at : at + 1] == (fact,)


class Table(NamedTuple):
    turn: int = 0
    phase: str = ""
    about: Mapping[str, Any] = {}
    pieces: Mapping[str, Piece] = {}
    tracks: Mapping[str, Track] = {}
    cards: Mapping[str, Card] = {}
    markers: Mapping[str, Marker] = {}
    arguments: Mapping[int, Argument] = {}
    settled: tuple[Argument, ...] = ()
    facts: tuple[Fact, ...] = ()
    older_facts: tuple[OlderFacts, ...] = ()
    precedents: Mapping[str, Precedent] = {}
    """By gist: how each public argument that is no longer at hand was last rated."""
    contacts: Mapping[str, Contact] = {}
    marks: Mapping[str, MapMarked] = {}
    numbered: Mapping[str, int] = {}
    """How many contacts and marks each side has had, by the stem of their ids."""
    sheets: Mapping[str, Sheet] = {}
    """By seat."""
    revision: int = 1
    """Of the engine, at the latest command."""

    def has(self, fix: EngineFix) -> bool:
        return self.revision >= fix.revision

    def contacts_of(self, seat: str) -> list[Contact]:
        return [contact for contact in self.contacts.values() if contact.seat == seat]

    def next_id(self, stem: str) -> str:
        return f"{stem}-{self.numbered.get(stem, 0) + 1}"

    def who_knows(self, fact: int) -> Audience | None:
        """None if no such fact stands."""
        older = (each for each in self.older_facts if each.has(fact))
        at_hand = (each for each in self.facts if each.id == fact)
        found = next(older, None) or next(at_hand, None)
        return found.audience if found else None

    def track(self, track: str) -> int:
        """A track that has never been set stands at 0."""
        return self.tracks[track].value if track in self.tracks else 0

    def marker(self, marker: str, default: Any = None) -> Any:
        return self.markers[marker].value if marker in self.markers else default

    @property
    def piece_labels(self) -> Mapping[str, str]:
        return _labels(self.pieces)

    def pieces_of(self, owner: str | None) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.owner == owner]

    def pieces_at(self, place: str | None) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.place == place]

    def pile(self, pile: str, deck: str | None = None) -> list[Card]:
        """Sorted by id: a deck has no order until a card is drawn."""
        cards = self.cards.values()
        return sorted([card for card in cards if card.pile == pile and deck in (None, card.deck)])

    def argument(self, argument: int) -> Argument | None:
        """Open, or lately settled."""
        if argument in self.arguments:
            return self.arguments[argument]
        return next((found for found in self.settled if found.id == argument), None)


@until_it_changes
def _labels(pieces: Mapping[str, Piece]) -> Mapping[str, str]:
    return {key: piece.name or key for key, piece in pieces.items()}


@lru_cache(1024)
def gist_of(text: str) -> str:
    """Give or take case and punctuation."""
    spaced = "".join(" " if mark in ".,;:!?'\"" else mark for mark in text.lower())
    return " ".join(spaced.split())
