"""The one gate. Whatever reaches a seat, a person or a bot, passes through a `Viewer`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeVar

from domain import embedding
from domain.fixes import REVISION
from domain.scenario import Scenario
from domain.seats import ALL, WHITE_CELL, Audience
from domain.state import Prompt, State
from domain.table import DRAW_PILE, Argument, Piece, Table


class HasAudience(Protocol):
    @property
    def audience(self) -> Audience: ...


K = TypeVar("K")
T = TypeVar("T", bound=HasAudience)


@dataclass(frozen=True)
class Viewer:
    seat: str
    debrief: bool = False
    channels: tuple[str, ...] | None = None
    """A member's role may keep it from the cell's messages on any other."""

    @property
    def sees_everything(self) -> bool:
        return self.debrief or self.seat in WHITE_CELL

    def sees(self, audience: Audience) -> bool:
        return audience == ALL or self.seat in audience or self.sees_everything

    def sift(self, things: Iterable[T]) -> Iterator[T]:
        return filter(self.may_read, things)

    def may_read(self, thing: HasAudience) -> bool:
        if thing.audience == ALL:
            return True
        if self.channels is None or self.debrief:
            return self.sees(thing.audience)
        return self.sees(thing.audience) and getattr(thing, "channel", None) in (
            None,
            *self.channels,
        )

    def sees_choices_of(self, seat: str) -> bool:
        """What a seat may answer gives away its hand, so others only learn that it is asked."""
        return seat == self.seat or self.sees_everything

    def prompts(self, state: State) -> list[Prompt]:
        return list(self.sift(state.prompts.values()))

    def scenario(self, scenario: Scenario) -> Scenario:
        if self.sees_everything:
            return scenario
        parts = embedding.split(scenario.as_data(), REVISION)
        seen = embedding.merge(part for part, audience in parts if self.sees(audience))
        return Scenario.model_validate(seen)

    def table(self, table: Table) -> Table:
        if self.sees_everything:
            return table
        # Built afresh, so that a member added to the table is withheld until it is named here.
        return Table(
            turn=table.turn,
            phase=table.phase,
            about=table.about,
            pieces=self._pieces(table.pieces),
            tracks=self._sift_values(table.tracks),
            # What is missing from a draw pile would tell what is in the hands.
            cards=self._sift_values({c.id: c for c in table.cards.values() if c.pile != DRAW_PILE}),
            markers=self._sift_values(table.markers),
            arguments={a.id: self._argument(a) for a in self.sift(table.arguments.values())},
            settled=tuple(map(self._argument, self.sift(table.settled))),
            facts=tuple(self.sift(table.facts)),
            sheets=self._sift_values(table.sheets),
            contacts={c.id: c._replace(truth=None) for c in table.contacts_of(self.seat)},
            marks={key: mark for key, mark in table.marks.items() if mark.seat == self.seat},
        )

    def pieces(self, pieces: Iterable[Piece]) -> list[Piece]:
        return [*pieces] if self.sees_everything else [*map(self._piece, self.sift(pieces))]

    def picture(self, table: Table) -> list[Piece]:
        """What stands on this seat's map: the pieces that it sees, and then its contacts."""
        contacts = () if self.sees_everything else table.contacts_of(self.seat)
        return [*self.pieces(table.pieces.values()), *(each.as_piece() for each in contacts)]

    def _pieces(self, pieces: Mapping[str, Piece]) -> dict[str, Piece]:
        seen = self._sift_values(pieces)
        return seen | {key: self._piece(piece) for key, piece in seen.items() if piece.secrets}

    def _piece(self, piece: Piece) -> Piece:
        if not piece.secrets:
            return piece
        return piece._replace(secrets=self._sift_values(piece.secrets))

    def _argument(self, argument: Argument) -> Argument:
        for reason in argument.reasons:
            if reason.audience != ALL:
                return argument._replace(reasons=tuple(self.sift(argument.reasons)))
        return argument

    def _sift_values(self, things: Mapping[K, T]) -> dict[K, T]:
        """For a seat that does not see everything."""
        seat = self.seat
        return {key: t for key, t in things.items() if t.audience == ALL or seat in t.audience}


class Watcher:
    """One seat's sight of a changing table. What hasn't changed is not sifted again."""

    _LARGE_PARTS = ("pieces", "tracks", "cards", "settled", "facts")

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._whole = self._seen = Table()

    def table(self, table: Table) -> Table:
        if self._viewer.sees_everything:
            return table
        if table is self._whole:
            return self._seen
        blank, kept = {}, {}
        for part in self._LARGE_PARTS:
            if getattr(table, part) is getattr(self._whole, part):
                blank[part], kept[part] = Table._field_defaults[part], getattr(self._seen, part)
        self._whole = table
        self._seen = self._viewer.table(table._replace(**blank))._replace(**kept)
        return self._seen
