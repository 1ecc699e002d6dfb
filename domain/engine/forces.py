"""What a ruleset's force builder makes of a roster: a roster sheet, or every reason why not."""

from pydantic import Field

from domain.values import Data, Model


class Objection(Model):
    path: tuple[str | int, ...] = Field(description="Where in the roster")
    rule: str
    message: str


class UnitLine(Model):
    """One or more pieces that are alike."""

    count: int
    name: str
    kind: str
    figures: Data = Field(description="Such as men, armour and strike")
    notes: str = Field(description="The figures, in words")


class FormationSheet(Model):
    id: str
    name: str
    source: str = Field(description="Whose it is, such as company or brigade")
    units: tuple[UnitLine, ...]


class RosterSheet(Model):
    legal: bool
    problems: tuple[Objection, ...] = ()
    name: str = ""
    summary: str = ""
    formations: tuple[FormationSheet, ...] = ()
    totals: dict[str, int] = {}
    cards: tuple[str, ...] = Field(default=(), description="What the force puts in the deck")
