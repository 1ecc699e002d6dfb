"""The parts of a scenario that control runs a game with: channels, forms, injects and tables."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from domain.attachments import Attachments
from domain.dice_expressions import Throw
from domain.errors import Malformed
from domain.seats import ALL
from domain.values import Id, Json, Model, Name, Prose

SeatIds = Literal["all"] | tuple[Id, ...]


class Channel(Model):
    """`control` and `requests` run between one cell and control. Everybody reads `news`."""

    id: Id
    name: Name
    kind: Literal["control", "requests", "cells", "news"] = "cells"
    seats: SeatIds | None = Field(
        default=None, description="The cells that may write. By default all, or for news none"
    )
    through_control: bool = Field(default=False, description="Control reviews what a cell writes")
    form: Id | None = Field(default=None, description="A form that a cell's new message fills in")
    answer_within: int = Field(default=15, ge=1, description="Minutes to answer a request")

    def is_open_to(self, seat: str) -> bool:
        if self.seats is None:
            return self.kind != "news"
        return self.seats == ALL or seat in self.seats


USUAL_CHANNELS = (
    Channel(id="control", name="Control", kind="control"),
    Channel(id="requests", name="Requests for information", kind="requests"),
    Channel(id="cells", name="Between teams"),
    Channel(id="news", name="News", kind="news"),
)

FieldKind = Literal[
    "text", "paragraphs", "number", "flag", "choice", "choices", "piece", "pieces", "place",
    "route", "allocation", "list", "attachments", "scale", "forecast",
]  # fmt: skip


def _require_distinct(fields: tuple["FieldSetUp", ...]) -> None:
    if len({field.id for field in fields}) < len(fields):
        raise ValueError("Two of its fields have the same id")


class FieldSetUp(Model):
    id: Id
    name: Name
    kind: FieldKind = "text"
    optional: bool = False
    example: Name = ""
    options: tuple[Name, ...] = Field(default=(), description="Of a choice, allocation or scale")
    min: int = Field(default=0, description="Of a number, or of the items in a list")
    max: int | None = Field(default=None, description="Likewise")
    total: int = Field(default=100, ge=1, description="What an allocation shares out")
    any_piece: bool = Field(default=False, description="Any in sight, and not only the cell's own")
    fields: tuple["FieldSetUp", ...] = Field(default=(), description="Of each item of a list")

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        if (self.kind in ("choice", "choices", "allocation", "scale")) != bool(self.options):
            raise ValueError(
                "A choice, an allocation or a scale lists its 'options', and no other kind does"
            )
        if (self.kind == "list") != bool(self.fields):
            raise ValueError("A list has 'fields', and no other kind does")
        if self.max is not None and self.max < self.min + (self.kind != "number" and not self.min):
            raise ValueError("Its 'max' leaves no room for an answer")
        if self.kind != "number" and not 0 <= self.min <= 100:
            raise ValueError("A list holds from 0 to 100 items")
        _require_distinct(self.fields)
        return self


class FormSetUp(Model):
    id: Id
    name: Name
    fields: tuple[FieldSetUp, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _has_distinct_fields(self) -> Self:
        _require_distinct(self.fields)
        return self


USUAL_SHEET = FormSetUp(
    id="move",
    name="Move sheet",
    fields=(
        FieldSetUp(id="intent", name="What do you mean to achieve?", example="Keep the peace"),
        FieldSetUp(
            id="actions",
            name="Actions",
            kind="list",
            max=5,
            fields=(
                FieldSetUp(id="what", name="What do you do?", example="We send an envoy"),
                FieldSetUp(id="why", name="Why will it work?", optional=True),
            ),
        ),
    ),
)


class Threshold(Model):
    track: Id
    at_least: int | None = None
    at_most: int | None = None

    @model_validator(mode="after")
    def _has_one_threshold(self) -> Self:
        if (self.at_least is None) == (self.at_most is None):
            raise ValueError("Give either 'at_least' or 'at_most'")
        return self

    def is_met_by(self, value: int) -> bool:
        if self.at_least is not None:
            return value >= self.at_least
        return self.at_most is not None and value <= self.at_most


class Inject(Model):
    """It fires by itself once its time, turn and threshold are all met.

    With none of those, or with a `condition` in words, it waits for control.
    """

    id: Id
    at: Name = Field(default="", description="A game time, such as 09:15, H+0:45 or D+1 08:00")
    turn: int | None = Field(default=None, ge=1)
    when: Threshold | None = None
    condition: Prose = ""
    sender: Name = Field(default="", description="The character that it comes from")
    to: SeatIds = ALL
    channel: Id | None = Field(default=None, description="By default news, or control's own")
    method: Name = Field(default="", description="How it arrives, such as by phone")
    subject: Name = ""
    text: Prose = ""
    attachments: Attachments = ()
    effects: Json = Field(default=[], description="As in a ruling")
    expected: Prose = Field(default="", description="What the players should do about it")
    objective: Prose = ""
    notes: dict[Name, Prose] = Field(default={}, description="For control. No rule reads them")

    @property
    def fires_by_itself(self) -> bool:
        return bool(self.at or self.turn or self.when) and not self.condition


def _is_a_throw(written: str) -> str:
    try:
        return str(Throw.read(written))
    except Malformed as refusal:
        raise ValueError(refusal.message) from None


class ResultRow(Model):
    upto: int | None = Field(default=None, description="The last row takes all higher scores")
    result: Name
    success: bool = False


class ResultsTable(Model):
    id: Id
    name: Name
    dice: Annotated[str, AfterValidator(_is_a_throw)] = "2d6"
    rows: tuple[ResultRow, ...] = Field(min_length=2)

    @model_validator(mode="after")
    def _rises(self) -> Self:
        tops = [row.upto for row in self.rows[:-1] if row.upto is not None]
        if len(tops) < len(self.rows) - 1 or tops != sorted(set(tops)):
            raise ValueError(
                "Every row but the last needs an 'upto', each higher than the one before"
            )
        return self

    def row_for(self, score: int) -> ResultRow:
        rows = (row for row in self.rows if row.upto is not None and score <= row.upto)
        return next(rows, self.rows[-1])
