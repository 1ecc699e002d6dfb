"""How rules change the table. Each change is an event, with the audience of what it touches."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from domain import events as e
from domain.engine.fields import Chances, as_fractions
from domain.engine.journal import Journal
from domain.scenario import Scenario
from domain.seats import ALL, Audience, shared_by
from domain.table import DRAW_PILE, Argument, Piece, Table


class Hands:
    def __init__(self, journal: Journal, scenario: Scenario) -> None:
        self._journal = journal
        self.scenario = scenario
        self.board = scenario.map
        self.players = tuple(scenario.players)

    @property
    def table(self) -> Table:
        """As it stands. Read it again after any `await`: the umpire may have changed it."""
        return self._journal.state.position.table

    @property
    def person(self) -> str | None:
        """Who gave the command being carried out. Put it in events, and decide nothing by it."""
        return self._journal.state.cause.person

    def emit(self, happening: e.Happening, audience: Audience = ALL) -> int:
        return self._journal.emit(happening, audience)

    # Pieces

    def place(self, piece: Piece, *, gained: bool = False) -> None:
        placed = e.PiecePlaced(
            piece=piece.id,
            kind=piece.kind,
            owner=piece.owner,
            place=piece.place,
            name=piece.name,
            status=piece.status,
            traits=dict(piece.traits),
            gained=gained,
        )
        self.emit(placed, piece.audience)

    def move(self, piece: str, to: str | None) -> None:
        moving = self.table.pieces[piece]
        if moving.place != to:
            self.emit(e.PieceMoved(piece=piece, origin=moving.place, to=to), moving.audience)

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
        self.emit(changed, self.table.pieces[piece].audience)

    def confide(self, piece: str, secrets: Mapping[str, Any], audience: Audience) -> None:
        """Give a piece traits that fewer can see than can see the piece."""
        audience = shared_by(audience, self.table.pieces[piece].audience)
        self.emit(e.PieceChanged(piece=piece, secrets=dict(secrets)), audience)

    def show(self, piece: str, audience: Audience = ALL) -> None:
        """Change who can see a piece."""
        shown = self.table.pieces[piece]
        if shown.audience == audience:
            return
        if shared_by(shown.audience, audience) != shown.audience:
            self.emit(e.PieceRemoved(piece=piece, hidden=True), shown.audience)
        self.place(shown._replace(audience=audience))

    def remove(self, piece: str, fate: str = "") -> None:
        self.emit(e.PieceRemoved(piece=piece, fate=fate), self.table.pieces[piece].audience)

    def unused_id(self, stem: str) -> str:
        """`stem-1`, or the first like it that no piece on the table has."""
        number = 1
        while f"{stem}-{number}" in self.table.pieces:
            number += 1
        return f"{stem}-{number}"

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
            self.emit(e.TrackChanged(track=track, value=value, was=was, rule=rule), audience)

    def adjust(self, track: str, by: int, rule: str | None = None) -> None:
        self.set_track(track, self.table.track(track) + by, rule)

    def mark(self, marker: str, value: Any, audience: Audience | None = None) -> None:
        """None takes the marker off. It keeps its audience unless it is given another."""
        before = self.table.markers.get(marker)
        if audience is None:
            audience = before.audience if before else ALL
        marked = e.MarkerSet(marker=marker, value=value)
        if before != (None if value is None else (marked.value, audience)):
            self.emit(marked, audience)

    def add_cards(
        self, deck: str, cards: Iterable[str], face: str | None = None, audience: Audience = ALL
    ) -> None:
        """Bring new cards into a draw pile. A card's face is its id, unless it is given one."""
        self.emit(e.CardMoved(cards=tuple(cards), deck=deck, pile=DRAW_PILE, face=face), audience)

    def move_cards(self, cards: Iterable[str], pile: str, audience: Audience = ALL) -> None:
        by_deck: dict[str, list[str]] = {}
        for card in cards:
            by_deck.setdefault(self.table.cards[card].deck, []).append(card)
        for deck, moved in by_deck.items():
            self.emit(e.CardMoved(cards=tuple(moved), deck=deck, pile=pile), audience)

    # Arguments and explanations

    def argue(self, made: e.ArgumentMade, audience: Audience = ALL) -> int:
        """Put an argument on the table, and give its id."""
        return self.emit(made.model_copy(update={"person": self.person}), audience)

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
        self.emit(rated, before.audience)

    def settle(self, argument: int, outcome: str, *, succeeded: bool) -> Argument:
        """Take an argument off the table, and give it as it finally stood."""
        settled = e.ArgumentSettled(argument=argument, outcome=outcome, succeeded=succeeded)
        self.emit(settled, self.table.arguments[argument].audience)
        return self.table.settled[-1]

    def establish(self, text: str, argument: int | None = None, audience: Audience = ALL) -> int:
        return self.emit(e.FactEstablished(text=text, argument=argument), audience)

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
        self.emit(resolved, shared_by(audience, self._saw_the_dice(resolved.rolls)))

    def _saw_the_dice(self, rolls: Collection[int]) -> Audience:
        """Those who saw these rolls, and the one that has just been made behind the screen."""
        state = self._journal.state
        screen = state.dice.screen
        audience = screen.audience if screen and screen.hides_a_roll else ALL
        for event in reversed(state.position.tape) if rolls else ():
            if event.n in rolls:
                audience = shared_by(audience, event.audience)
            if event.n <= min(rolls):
                break
        return audience
