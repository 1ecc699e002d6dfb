"""The one gate. Whatever reaches a seat, a person or a bot, passes through a `Viewer`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeVar

from domain import embedding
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

    @property
    def sees_everything(self) -> bool:
        return self.debrief or self.seat in WHITE_CELL

    def sees(self, audience: Audience) -> bool:
        return audience == ALL or self.seat in audience or self.sees_everything

    def sift(self, things: Iterable[T]) -> Iterator[T]:
        return (thing for thing in things if self.sees(thing.audience))

    def sees_choices_of(self, seat: str) -> bool:
        """What a seat may answer gives away its hand, so others only learn that it is asked."""
        return seat == self.seat or self.sees_everything

    def prompts(self, state: State) -> list[Prompt]:
        return list(self.sift(state.prompts.values()))

    def scenario(self, scenario: Scenario) -> Scenario:
        if self.sees_everything:
            return scenario
        parts = embedding.split(scenario.as_data())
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
            pieces={piece.id: self.piece(piece) for piece in self.sift(table.pieces.values())},
            tracks=self._sift_values(table.tracks),
            # What is missing from a draw pile would tell what is in the hands.
            cards={c.id: c for c in self.sift(table.cards.values()) if c.pile != DRAW_PILE},
            markers=self._sift_values(table.markers),
            arguments={a.id: self._argument(a) for a in self.sift(table.arguments.values())},
            settled=tuple(map(self._argument, self.sift(table.settled))),
            facts=tuple(self.sift(table.facts)),
        )

    def piece(self, piece: Piece) -> Piece:
        return piece._replace(secrets=self._sift_values(piece.secrets)) if piece.secrets else piece

    def _argument(self, argument: Argument) -> Argument:
        return argument._replace(reasons=tuple(self.sift(argument.reasons)))

    def _sift_values(self, things: Mapping[K, T]) -> dict[K, T]:
        return {key: thing for key, thing in things.items() if self.sees(thing.audience)}
