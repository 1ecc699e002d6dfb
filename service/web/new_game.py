"""The form for a new game, with whatever options its ruleset has."""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from domain.engine.fields import Choice, Field, Flag, Number, Schema, Text, spoken
from domain.engine.forms import Hinted, Many, Members, Omissible
from domain.engine.ruleset import STYLES
from domain.rulesets import latest_ruleset
from domain.scenario import Scenario
from domain.seats import UMPIRE
from domain.simulation.search import SEARCH
from domain.values import MAX_NAME

DICE = {
    "shared": "Rolled with the players' devices",
    "seed": "Rolled by whitecell alone",
    "table": "Real dice, entered at the table",
}

_DEEPEST = 2
_LARGEST = 10**6
_TITLES = {"house": "House rules"}


def new_game_form(scenario: Scenario) -> tuple[Schema, dict[str, Any]]:
    """Its schema, and what it starts filled in with."""
    seats = {seat.id: seat.name for seat in scenario.seats}
    optional = {seat.id: seat.name for seat in scenario.seats if seat.optional}
    fields: dict[str, Field[Any]] = {
        "name": Omissible(Text("Name of this game", "Tuesday's run", MAX_NAME), ""),
        "dice": Choice("Dice", DICE),
        "bots": any_seats("Seats that bots play", seats | {UMPIRE: "The umpire"}),
        "styles": styles_form("How the bots play", scenario.player_names),
    }
    if optional:
        fields["seats"] = any_seats("Optional seats to include", optional)
    fields["questions"] = Omissible(Many("Research questions", Text("Question")), ())
    rules = latest_ruleset(scenario.ruleset).rules.model_validate(scenario.rules)
    options, chosen = options_form("Options", rules)
    if chosen:
        fields["options"] = Omissible(folded(options), {})
    return Members(**fields).schema(), {"dice": "shared", "options": chosen}


def styles_form(label: str, players: Mapping[str, str]) -> Field[Any]:
    names = {style: spoken(style) for style in STYLES} | {SEARCH: "Plays ahead (slower)"}
    styles = {seat: Omissible(Choice(name, names), None) for seat, name in players.items()}
    return Omissible(folded(Members(label, **styles)), {})


def any_seats(label: str, seats: dict[str, str]) -> Field[Any]:
    return Omissible(Many(label, Choice("Seat", seats), distinct=True), ())


def options_form(label: str, rules: BaseModel, depth: int = 1) -> tuple[Field[Any], dict[str, Any]]:
    """The switches and numbers. Tables and lists are changed in the scenario's file."""
    fields: dict[str, Field[Any]] = {}
    groups: dict[str, Field[Any]] = {}
    chosen: dict[str, Any] = {}
    for name, about in type(rules).model_fields.items():
        key, value = about.alias or name, getattr(rules, name)
        title = about.title or _TITLES.get(name) or spoken(name)
        if isinstance(value, BaseModel) and depth < _DEEPEST:
            group, value = options_form(title, value, depth + 1)
            if value:
                groups[key], chosen[key] = group, value
        elif field := _field_for(title, about.annotation, value):
            fields[key], chosen[key] = Hinted(field, {"description": about.description}), value
    form = Members(label, **fields, **groups)
    return folded(form) if depth > 1 else form, chosen


def folded(form: Field[Any]) -> Field[Any]:
    """Shown only once its title is clicked."""
    return Hinted(form, {"x-folded": True})


def _field_for(title: str, annotation: Any, value: Any) -> Field[Any] | None:
    if isinstance(value, bool):
        return Flag(title)
    if isinstance(value, int):
        return Number(title, -_LARGEST, _LARGEST)
    if isinstance(value, str) and get_origin(annotation) is Literal:
        return Choice(title, get_args(annotation))
    return None
