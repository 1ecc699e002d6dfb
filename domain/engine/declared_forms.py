"""The forms that a scenario declares, as fields for one seat and the table as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pydantic import TypeAdapter

from domain.attachments import MAX_ATTACHMENTS, MAX_FILE_BYTES, MEDIA_TYPES, Attachments
from domain.engine.board_fields import PieceChoice, any_place, route
from domain.engine.fields import Allocation, Choice, Field, Flag, Number, Schema, Settled, Text
from domain.engine.forms import Hinted, Many, Members, Omissible
from domain.errors import validating
from domain.exercise import FieldSetUp, FormSetUp
from domain.scenario import Scenario
from domain.secrecy import Viewer
from domain.table import Piece, Table

_LARGEST_NUMBER = 1_000_000_000
_ATTACHMENTS = TypeAdapter(Attachments)


@dataclass
class Files(Field[list[dict[str, Any]]]):
    """Attachments that have been uploaded already."""

    label: str = "Attachments"

    def read(self, value: Any) -> list[dict[str, Any]]:
        with validating():
            return [each.as_data() for each in _ATTACHMENTS.validate_python(value)]

    def schema(self) -> Schema:
        limits = {
            "maxItems": MAX_ATTACHMENTS,
            "x-bytes": MAX_FILE_BYTES,
            "x-endings": [*MEDIA_TYPES],
        }
        return {"type": "array", "title": self.label, "x-kind": "files", **limits}

    def sample(self, rng: Random) -> list[Any]:
        return []

    def plainest(self) -> list[Any]:
        return []


def declared_form(
    form: FormSetUp, seat: str, scenario: Scenario, table: Table
) -> Field[dict[str, Any]]:
    """Its answer is plain data, without the members that were left out."""
    return _Builder(seat, scenario, Viewer(seat).picture(table)).form(form.name, form.fields)


@dataclass
class _Builder:
    seat: str
    scenario: Scenario
    in_sight: list[Piece]

    def form(self, label: str, fields: Sequence[FieldSetUp]) -> Field[dict[str, Any]]:
        members = {each.id: self._member(each) for each in fields}
        return Members(label, **members).to(
            lambda given: {name: value for name, value in given.items() if value is not None}
        )

    def _member(self, given: FieldSetUp) -> Field[Any]:
        field = self._field(given)
        may_be_left_out = given.optional or given.kind in ("flag", "attachments")
        return Omissible(field, None) if may_be_left_out and field.is_asked else field

    def _field(self, given: FieldSetUp) -> Field[Any]:  # noqa: C901
        label, options = given.name, {each: each for each in given.options}
        match given.kind:
            case "text" | "paragraphs":
                return Text(label, given.example, has_paragraphs=given.kind == "paragraphs")
            case "number":
                return Number(label, given.min, _LARGEST_NUMBER if given.max is None else given.max)
            case "scale":
                points = {str(point): words for point, words in enumerate(given.options, 1)}
                return Hinted(
                    Number(label, 1, len(points)), {"x-kind": "scale", "x-labels": points}
                )
            case "forecast":
                return Hinted(Number(label, 0, 100), {"x-kind": "forecast"})
            case "flag":
                return Flag(label)
            case "choice":
                return Choice(label, options)
            case "choices":
                return self._some(given, Choice(label, options))
            case "piece" | "pieces":
                offered = (p for p in self.in_sight if given.any_piece or self._is_own(p))
                if not (piece := PieceChoice(label, offered)).options:
                    return Settled(None)
                return piece if given.kind == "piece" else self._some(given, piece)
            case "place":
                return any_place(label, self.scenario.map)
            case "route":
                return route(label, self.scenario.map)
            case "allocation":
                return Allocation(label, options, given.total, "form")
            case "attachments":
                return Files(label)
            case "list":
                return Many(label, self.form("", given.fields), max(given.min, 1), given.max or 100)

    def _is_own(self, piece: Piece) -> bool:
        return piece.owner == self.seat and not piece.id.startswith(f"{self.seat}-contact-")

    def _some(self, given: FieldSetUp, choice: Choice) -> Field[tuple[str, ...]]:
        least = min(max(given.min, 1), len(choice.options))
        return Many(given.name, choice, least, given.max or 100, distinct=True)
