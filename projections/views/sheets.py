"""A form that has been filled in, in words and as marks for the map."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import Field

from domain.attachments import Attachment
from domain.exercise import FieldSetUp
from domain.values import Model
from projections.views.phrases import Phrasebook, listed


class AnswerView(Model):
    label: str
    text: str = ""
    pieces: list[str] = []
    places: list[str] = Field(default=[], description="In order, if it `is_a_route`")
    is_a_route: bool = False
    attachments: list[Attachment] = []
    items: list[list["AnswerView"]] = Field(default=[], description="Of a list")


def answers_to(form: str, answers: Mapping[str, Any], words: Phrasebook) -> list[AnswerView]:
    return _answers(words.scenario.form_by_id[form].fields, answers, words)


def in_lines(answers: Sequence[AnswerView]) -> Iterator[str]:
    for answer in answers:
        if answer.text:
            yield f"{lead_in(answer.label)} {answer.text}"
        for number, item in enumerate(answer.items, 1):
            yield f"{answer.label} {number}. {' · '.join(in_lines(item))}"


def lead_in(label: str) -> str:
    return label if label.endswith(("?", ":")) else f"{label}:"


def _answers(
    fields: Sequence[FieldSetUp], answers: Mapping[str, Any], words: Phrasebook
) -> list[AnswerView]:
    given = (field for field in fields if field.id in answers)
    return [AnswerView(label=f.name, **_shown(f, answers[f.id], words)) for f in given]


def _shown(field: FieldSetUp, value: Any, words: Phrasebook) -> dict[str, Any]:
    several = value if isinstance(value, list) else [value]
    match field.kind:
        case "list":
            return {"items": [_answers(field.fields, item, words) for item in value]}
        case "piece" | "pieces":
            return {"text": listed([*map(words.piece, several)]), "pieces": several}
        case "place" | "route":
            text = " → ".join(map(words.place, several))
            return {"text": text, "places": several, "is_a_route": field.kind == "route"}
        case "attachments":
            return {"text": ", ".join(each["name"] for each in value), "attachments": value}
        case "allocation":
            return {"text": ", ".join(f"{share} {value[share]}" for share in field.options)}
        case "scale":
            return {"text": field.options[value - 1]}
        case "forecast":
            return {"text": f"{value}%"}
        case "flag":
            return {"text": "yes" if value else "no"}
    return {"text": ", ".join(map(str, several))}
