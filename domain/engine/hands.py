"""How rules change the table. Each change is an event, with the audience of what it touches."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from domain import events as e
from domain.engine.discretion import Discretion
from domain.engine.fields import Chances, as_fractions
from domain.engine.history import words_of_fact
from domain.engine.journal import Journal
from domain.fixes import DISCRETION, LONG_MEMORY, Fix
from domain.scenario import Scenario
from domain.seats import ALL, WHITE_CELL_ONLY, Audience, covers, either_of, only, shared_by
from domain.table import DRAW_PILE, FACTS_AT_HAND, Argument, Contact, Piece


class Hands(Discretion):
    def __init__(self, journal: Journal, scenario: Scenario, fixes: Collection[Fix]) -> None:
        super().__init__(journal, fixes)
        self.scenario = scenario
        self.board = scenario.map
        self.players = tuple(scenario.players)

    @property
    def person(self) -> str | None:
        """Who gave the command being carried out. Put it in events, and decide nothing by it."""
        return self._journal.state.cause.person

    # Pieces

    def place(self, piece: Piece, *, gained: bool = False) -> None:
        """Put a new piece on the table. In private, its owner is told too."""
        told = either_of(self.confined(), only(piece.owner) if piece.owner else ())
        self._put(piece._replace(audience=shared_by(piece.audience, told)), gained=gained)

    def move(self, piece: str, to: str | None) -> None:
        if (origin := self.table.pieces[piece].place) != to:
            self._alter(e.PieceMoved(piece=piece, origin=origin, to=to))

    def change(
        self,
        piece: str,
        *,
        kind: str | None = None,
        owner: str | None = None,
        name: str | None = None,
        status: str | None = None,
        traits: Mapping[str, Any] | None = None,
    ) -> None:
        changed = e.PieceChanged(
            piece=piece, kind=kind, owner=owner, name=name, status=status, traits=dict(traits or {})
        )
        self._alter(changed)
        if owner and piece in self.table.pieces and self.has(DISCRETION):
            self.show(piece, either_of(self.table.pieces[piece].audience, only(owner)))

    def confide(self, piece: str, secrets: Mapping[str, Any], audience: Audience) -> None:
        """Give a piece traits that fewer can see than can see the piece."""
        audience = shared_by(audience, self.table.pieces[piece].audience)
        self._journal.emit(e.PieceChanged(piece=piece, secrets=dict(secrets)), audience)

    def show(self, piece: str, audience: Audience = ALL) -> None:
        """Change who can see a piece."""
        shown = self.table.pieces[piece]
        if shown.audience == audience:
            return
        if not covers(audience, shown.audience):
            self._journal.emit(e.PieceRemoved(piece=piece, hidden=True), shown.audience)
        self._put(shown._replace(audience=audience))

    def remove(self, piece: str, fate: str = "") -> None:
        removed = self.table.pieces[piece]
        self._journal.emit(e.PieceRemoved(piece=piece, fate=fate), removed.audience)

    def unused_id(self, stem: str) -> str:
        """`stem-1`, or the first like it that no piece has. Private pieces are counted apart."""
        stem, table, number = stem + self._private_suffix(), self.table, 1
        while (name := f"{stem}-{number}") in table.pieces:
            number += 1
        return name

    def _put(self, piece: Piece, *, gained: bool = False) -> None:
        self._journal.emit(as_placed(piece, gained=gained), piece.audience)

    def _alter(self, alteration: e.PieceMoved | e.PieceChanged) -> None:
        self._journal.emit(alteration, self.table.pieces[alteration.piece].audience)

    # What each side believes

    def report(self, contacts: Iterable[Contact]) -> None:
        """Each reaches its own side alone. One with no id is new.

        They go in an order that the side could work out for itself, which so tells it nothing.
        """
        for contact in sorted(contacts, key=lambda each: str(each._replace(truth=None))):
            told = contact._asdict()
            named = told.pop("id") or self.table.next_id(f"{contact.seat}-contact")
            explained = e.ContactExplained(contact=named, piece=told.pop("truth"))
            self._journal.emit(e.ContactReported(contact=named, **told), contact.audience)
            self._journal.emit(explained, WHITE_CELL_ONLY)

    def drop_contact(self, contact: Contact) -> None:
        dropped = e.ContactDropped(seat=contact.seat, contact=contact.id)
        self._journal.emit(dropped, contact.audience)

    # Tracks, markers and cards

    def set_track(
        self, track: str, value: int, rule: str | None = None, audience: Audience | None = None
    ) -> None:
        """The value is held within the track's range. A new `audience` reveals or hides it."""
        if set_up := self.scenario.track_by_id.get(track):
            value = set_up.clamp(value)
        before = self.table.tracks.get(track)
        if audience is None:
            audience = before.audience if before else ALL
        if before != (value, audience):
            was = before.value if before and before.audience == audience else None
            rule = rule if self.confined(audience) == audience else None
            changed = e.TrackChanged(track=track, value=value, was=was, rule=rule)
            self._journal.emit(changed, audience)

    def adjust(self, track: str, by: int, rule: str | None = None) -> None:
        self.set_track(track, self.table.track(track) + by, rule)

    def mark(self, marker: str, value: Any, audience: Audience | None = None) -> None:
        """None takes the marker off. It keeps its audience unless it is given another."""
        before = self.table.markers.get(marker)
        if audience is None:
            audience = before.audience if before else ALL
        marked = e.MarkerSet(marker=marker, value=value)
        if before != (None if value is None else (marked.value, audience)):
            self._journal.emit(marked, audience)

    def add_cards(
        self, deck: str, cards: Iterable[str], face: str | None = None, audience: Audience = ALL
    ) -> None:
        """Bring new cards into a draw pile. A card's face is its id, unless it is given one."""
        added = e.CardMoved(cards=tuple(cards), deck=deck, pile=DRAW_PILE, face=face)
        self._journal.emit(added, audience)

    def move_cards(self, cards: Iterable[str], pile: str, audience: Audience = ALL) -> None:
        by_deck: dict[str, list[str]] = {}
        for card in cards:
            by_deck.setdefault(self.table.cards[card].deck, []).append(card)
        for deck, moved in by_deck.items():
            self._journal.emit(e.CardMoved(cards=tuple(moved), deck=deck, pile=pile), audience)

    # Arguments and explanations

    def argue(self, made: e.ArgumentMade, audience: Audience = ALL) -> int:
        """Put an argument on the table, and give its id. A revealed one keeps its speaker."""
        person = made.person if made.reveals else self.person
        return self.emit(made.model_copy(update={"person": person}), audience)

    def rate(
        self, argument: int, rating: str, reason: str = "", modifiers: Sequence[e.Modifier] = ()
    ) -> None:
        before = self.table.arguments[argument]
        rated = e.ArgumentRated(
            argument=argument,
            rating=rating,
            was=before.rating,
            reason=reason,
            modifiers=tuple(modifiers),
        )
        self._journal.emit(rated, before.audience)

    def settle(self, argument: int, outcome: str, *, succeeded: bool | None) -> Argument:
        """Take an argument off the table, and give it as it finally stood."""
        settled = e.ArgumentSettled(argument=argument, outcome=outcome, succeeded=succeeded)
        self._journal.emit(settled, self.table.arguments[argument].audience)
        return self.table.settled[-1]

    def establish(
        self,
        text: str,
        argument: int | None = None,
        audience: Audience = ALL,
        reverses: int | None = None,
    ) -> int:
        """A fact that it `reverses` falls, unless that is known to a seat which is not told."""
        audience = shared_by(audience, self.audience)
        knew = self.table.who_knows(reverses) if reverses else None
        if reverses and knew is not None and knew != audience and self.has(DISCRETION):
            if covers(audience, knew):
                self._journal.emit(e.FactWithdrawn(fact=reverses), knew)
            reverses = None
        fact = e.FactEstablished(text=text, argument=argument, reverses=reverses)
        return self._journal.emit(fact, audience)

    def facts(self, cited: Collection[int]) -> list[str]:
        """The words of those that still stand, oldest first. A simulation has none for old ones."""
        table, journal = self.table, self._journal
        if not self.has(LONG_MEMORY):
            return [fact.text for fact in table.facts[-FACTS_AT_HAND:] if fact.id in cited]
        words = {fact.id: fact.text for fact in table.facts if fact.id in cited}
        older = (n for n in cited if any(each.has(n) for each in table.older_facts))
        words |= {n: words_of_fact(journal, n) for n in older}
        return [words[n] for n in sorted(words)]

    def explain(
        self,
        rule: str,
        outcome: str,
        inputs: Mapping[str, Any] | None = None,
        *,
        seat: str | None = None,
        argument: int | None = None,
        modifiers: Sequence[e.Modifier] = (),
        rolls: Iterable[int] = (),
        odds: Chances | None = None,
        audience: Audience = ALL,
    ) -> None:
        """Say why, in ids and numbers. The ruleset's wording makes the sentence."""
        resolved = e.Resolved(
            rule=rule,
            outcome=outcome,
            inputs=dict(inputs or {}),
            modifiers=tuple(modifiers),
            rolls=tuple(rolls),
            odds=as_fractions(odds or {}),
            seat=seat,
            argument=argument,
        )
        seen_by = self.who_sees(resolved.inputs, [each.about for each in modifiers])
        self.emit(resolved, shared_by(audience, seen_by, self._who_saw(resolved.rolls)))


def as_placed(piece: Piece, *, gained: bool = False) -> e.PiecePlaced:
    return e.PiecePlaced(
        piece=piece.id,
        kind=piece.kind,
        owner=piece.owner,
        place=piece.place,
        name=piece.name,
        status=piece.status,
        traits=dict(piece.traits),
        gained=gained,
    )
