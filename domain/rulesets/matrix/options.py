"""What a scenario tells these rules."""

from typing import Literal

from pydantic import Field

from domain.mechanics.arguing.options import ArgumentRules
from domain.values import Id, Kind, Model


class Combat(Model):
    modifiers: dict[Kind, int] = Field(default={}, description="By kind. Only these kinds fight")
    hits: int = Field(default=3, ge=1, title="Defeats that remove a unit")


class Options(ArgumentRules):
    turns: int = Field(default=6, ge=1, description="The umpire can change this during play")
    order: Literal["fixed", "free", "simultaneous"] = Field(
        default="fixed",
        title="Order of play",
        description="Each seat in turn, whoever the umpire calls on, or all at once in writing",
    )
    coalitions: dict[Id, tuple[Id, ...]] = Field(
        default={}, description="For a seat, the partners who must agree to its arguments"
    )
    event_deck: Id | None = None
    closing_arguments: bool = Field(default=True, description="Each actor argues that it has won")
    combat: Combat = Combat()

    def partners_of(self, seat: str) -> tuple[str, ...]:
        return self.coalitions.get(seat, ())
