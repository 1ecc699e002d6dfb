"""A JSON Schema of a scenario's file, for editors. It allows the shorthand that the loader does."""

from typing import Any

from pydantic.json_schema import models_json_schema

from domain.rulesets import latest_ruleset, ruleset_ids
from domain.scenario import Scenario
from domain.values import Model

Schema = dict[str, Any]

_TEXT = {"type": "string"}
_TEXTS = {"type": ["string", "array"], "items": _TEXT}
_FROM_A_FILE = {
    "type": "object",
    "properties": {
        "file": _TEXT | {"description": "CSV, .xlsx or, for places, GeoJSON"},
        "sheet": _TEXT,
        "columns": {"type": "object", "description": "For each key, the header that it has"},
        "ignore": _TEXTS | {"description": "Headers of columns that are not traits"},
    },
    "required": ["file"],
    "additionalProperties": False,
}
_OF_THE_FILE = {
    "$schema": _TEXT,
    "include": _TEXTS | {"description": "Files beside this one that hold more of its keys"},
    "extends": _TEXT | {"description": "A shipped id or a path. This says only what differs"},
    "without": _TEXTS | {"description": "What to leave out of that, such as pieces.guard"},
}
_LINKS = {
    "type": "array",
    "items": {"type": "array", "minItems": 2},
    "description": "Routes. Each place on one is adjacent to the next, both ways",
}
_REGION = {
    "type": ["string", "array", "object"],
    "description": "Countries or seas by name, or a box of degrees: west, south, east and north",
}
_LISTS = {
    "Scenario": ("seats", "pieces", "tracks", "decks", "injects"),
    "Deck": ("cards",),
    "Board": ("places",),
}
_SEATS = (
    ("PieceSetUp", "seen_by"),
    ("TrackSetUp", "seen_by"),
    ("Inject", "to"),
    ("Channel", "seats"),
)


def scenario_schema() -> Schema:
    rules = {name: latest_ruleset(name).rules for name in ruleset_ids()}
    described: list[type[Model]] = [Scenario, *rules.values()]
    references, schema = models_json_schema([(model, "validation") for model in described])
    models = _loosened(schema["$defs"])
    for model, keys in _LISTS.items():
        for key in keys:
            listed = models[model]["properties"][key]
            listed["items"] = {"anyOf": [listed["items"], _FROM_A_FILE]}
            models[model]["properties"][key] = {"anyOf": [listed, _TEXT, _FROM_A_FILE]}
    for model, key in _SEATS:
        models[model]["properties"][key] = _TEXTS | {"description": "Seats, or all"}
    for model in ("Scenario", "Seat", "Inject"):
        models[model]["properties"]["attachments"] = _TEXTS | {"description": "Names of files"}
    inject = models["Inject"]["properties"]
    inject["when"] = {"anyOf": [inject["when"], _TEXT]}
    del models["Scenario"]["properties"]["files"], models["Attachment"]
    models["Board"]["properties"]["links"] = _LINKS
    models["Board"]["properties"]["region"] = _REGION
    place = models["Place"]["properties"]
    place["at"] = {"anyOf": [place["at"], _TEXT]}
    scenario: Schema = models.pop("Scenario")
    scenario["properties"] |= _OF_THE_FILE | {"ruleset": {"enum": list(rules)}}
    by_ruleset = [
        {
            "if": {"properties": {"ruleset": {"const": name}}, "required": ["ruleset"]},
            "then": {"properties": {"rules": references[model, "validation"]}},
        }
        for name, model in rules.items()
    ]
    draft = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return draft | scenario | {"allOf": by_ruleset, "$defs": models}


def _loosened(schema: Any) -> Any:
    """Any key may come from another file, a name may stand for an id, and `1815` may be text."""
    if isinstance(schema, list):
        return [_loosened(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    is_a_schema = isinstance(schema.get("type"), str)
    kept = (key for key in schema if not (is_a_schema and key in ("required", "pattern")))
    loose = {key: _loosened(schema[key]) for key in kept}
    if schema.get("type") == "string" and "enum" not in schema:
        loose["type"] = ["string", "number"]
    return loose
