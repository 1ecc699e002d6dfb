"""A seat's objectives, stated as data: bots pursue them, and the debrief scores them."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, StrictInt, TypeAdapter, WrapValidator, model_validator

from domain.table import Table
from domain.values import Id, Model, Name, Prose, Sentence


class Prospect(NamedTuple):
    """What some course would bring about: changes to tracks, facts, and pieces' new places."""

    tracks: Mapping[str, int] = {}
    words: str = ""
    moves: Mapping[str, str] = {}
    hindered: str = ""
    """Facts that it would put further off."""


class Objective(Model):
    """Its words, and one test of whether it is met: a track, places held, a piece or a fact."""

    text: Sentence
    weight: StrictInt = Field(default=1, ge=1, le=100)
    track: Id | None = None
    at_least: StrictInt | None = None
    at_most: StrictInt | None = None
    above: tuple[Id, ...] = Field(default=(), description="Other tracks that it must exceed")
    hold: tuple[Name, ...] = Field(default=(), description="Places with only this seat's pieces")
    piece: Id | None = None
    at: tuple[Name, ...] = Field(default=(), description="The piece must be in one of these")
    fact: Sentence | None = Field(default=None, description="Words that a fact must contain")
    avoid: bool = Field(default=False, description="It is met if its test is not")

    @model_validator(mode="after")
    def _has_one_test(self) -> Self:
        if sum(map(bool, (self.track, self.hold, self.piece, self.fact))) != 1:
            raise ValueError("Give one of 'track', 'hold', 'piece' and 'fact', or just the words")
        if bool(self.track) != ((self.at_least, self.at_most, self.above) != (None, None, ())):
            raise ValueError("A 'track' goes with 'at_least', 'at_most' or 'above'")
        if None not in (self.at_least, self.at_most) and (self.at_least or 0) > (self.at_most or 0):
            raise ValueError("No value can meet it: 'at_least' is above 'at_most'")
        if bool(self.piece) != bool(self.at):
            raise ValueError("A 'piece' goes with the places that it must be 'at'")
        return self

    def __str__(self) -> str:
        return self.text

    def is_met(self, seat: str, table: Table) -> bool:
        return self._holds(seat, table) != self.avoid

    def can_be_judged(self, table: Table) -> bool:
        """Not by a seat that can't see its tracks."""
        return all(track in table.tracks for track in (self.track, *self.above) if track)

    def served_by(self, prospect: Prospect, seat: str, table: Table) -> int:
        """1 if that would help, -1 if it would do harm, and otherwise 0."""
        if self.track:
            rivals = sum(prospect.tracks.get(other, 0) for other in self.above)
            pull = prospect.tracks.get(self.track, 0) * self.direction(table) - rivals
        elif self.fact:
            fact = self.fact.casefold()
            pull = (fact in prospect.words.casefold()) - (fact in prospect.hindered.casefold())
        elif self.piece:
            pull = self.piece in prospect.moves and prospect.moves[self.piece] in self.at
        else:
            own = (piece.id for piece in table.pieces_of(seat))
            pull = any(prospect.moves.get(piece) in self.hold for piece in own)
        return ((pull > 0) - (pull < 0)) * (-1 if self.avoid else 1)

    def direction(self, table: Table) -> int:
        """Which way its track must go to pass the test, or to stay clear of failing it."""
        if self.at_most is None:
            return 1
        if self.at_least is None:
            return -1
        value = table.track(self.track or "")
        return (value < self.at_least) - (value > self.at_most)

    def _holds(self, seat: str, table: Table) -> bool:
        if self.track:
            value = table.track(self.track)
            floor = value if self.at_least is None else self.at_least
            ceiling = value if self.at_most is None else self.at_most
            return floor <= value <= ceiling and all(value > table.track(t) for t in self.above)
        if self.fact:
            return any(self.fact.casefold() in fact.text.casefold() for fact in table.facts)
        if self.piece:
            return self.piece in table.pieces and table.pieces[self.piece].place in self.at
        owners = ({piece.owner for piece in table.pieces_at(place)} - {None} for place in self.hold)
        return all(there == {seat} for there in owners)


_WORDS: TypeAdapter[str] = TypeAdapter(Prose)


def _words_or_data(given: Any, _: object) -> str | Objective:
    """A union would complain of a slip twice, once for each of its kinds."""
    is_data = isinstance(given, dict | Objective)
    return Objective.model_validate(given) if is_data else _WORDS.validate_python(given)


Stated = Annotated[Prose | Objective, WrapValidator(_words_or_data)]


def share_met(objectives: Collection[Objective], seat: str, table: Table) -> float:
    """By weight, from 0 to 1."""
    met = sum(each.weight for each in objectives if each.is_met(seat, table))
    return met / (sum(each.weight for each in objectives) or 1)
