"""The form for what a treatment changes. Each row reads as a patch to the scenario."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

import yaml

from domain.engine.board_fields import any_place
from domain.engine.fields import Choice, Field, Number, Text, spoken
from domain.engine.forms import Form, Hinted, Members, Omissible, OneOf
from domain.errors import Malformed
from domain.patches import at_key
from domain.rulesets import latest_ruleset
from domain.scenario import Scenario
from domain.values import MAX_NAME, merged
from scenarios.formats.files import File
from service.web.new_game import any_seats, options_form
from service.web.studies.form_parts import FAR, id_for, rows_of

Patch = dict[str, Any]


class ChangeForm:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._row: Field[Patch] = OneOf("Change", dict(self._kinds()))
        rows = rows_of("What it changes", "a change", self._row)
        self.field: Field[Patch] = Omissible(rows.to(_together), {})

    def rows(self, changes: Patch) -> list[Any]:
        """Whatever no other kind of row can say is shown as YAML, so nothing is lost."""
        rows, rest = [], list[Patch]()
        for row, patch in _parts(changes):
            if row and self._row.accepts(row) and _keys(self._row.read(row)) == _keys(patch):
                rows.append(row)
            else:
                rest.append(patch)
        written = yaml.safe_dump(_together(rest), allow_unicode=True, sort_keys=False)
        return [*rows, {"yaml": written}] if rest else rows

    def _kinds(self) -> Iterator[tuple[str, Field[Patch]]]:
        scenario = self._scenario
        briefs = {
            seat.id: _setting(_prose(seat.name), seat.brief, "seats", seat.id, "brief")
            for seat in scenario.players.values()
        }
        yield "brief", OneOf("A seat's brief", briefs)
        yield "briefing", _setting(_prose("What everybody is told"), scenario.briefing, "briefing")
        if starts := dict(self._starts()):
            yield "start", OneOf("Where a track starts", starts)
        yield from self._pieces()
        yield from self._injects()
        options = latest_ruleset(scenario.ruleset).options(scenario)
        if rules := dict(_rules(*options_form("", options))):
            yield "rule", OneOf("A rule", rules)
        other = Text("Anything else, in YAML", "marking: SECRET", has_paragraphs=True)
        yield "yaml", other.to(_read)

    def _starts(self) -> Iterator[tuple[str, Field[Patch]]]:
        for track in self._scenario.tracks:
            least = -FAR if track.min is None else track.min
            number = Number(track.name, least, FAR if track.max is None else track.max)
            yield track.id, _setting(number, track.start, "tracks", track.id, "start")

    def _pieces(self) -> Iterator[tuple[str, Field[Patch]]]:
        scenario = self._scenario
        names = {each.id: each.name or spoken(each.id) for each in scenario.pieces}

        def added(**piece: Any) -> Patch:
            return {"pieces": {id_for(piece["name"], names): _given(piece)}}

        def moved(piece: str, place: str) -> Patch:
            return {"pieces": {piece: {"place": place}}}

        kinds = sorted({each.kind for each in scenario.pieces})
        place = any_place("Where", scenario.map)
        new = Form(
            added,
            "Add a piece",
            name=Text("Its name", longest=MAX_NAME),
            kind=Choice("Kind", kinds) if kinds else Text("Kind", "infantry", MAX_NAME),
            owner=Omissible(Choice("Whose", scenario.player_names), None),
            place=Omissible(place, None),
        )
        yield "add-piece", new
        if names:
            piece, dropped = Choice("Piece", names), Choice("Take a piece out", names)
            yield "move-piece", Form(moved, "Move a piece", piece=piece, place=place)
            yield "drop-piece", dropped.to(lambda it: {"pieces": {it: None}})

    def _injects(self) -> Iterator[tuple[str, Field[Patch]]]:
        names = {each.id: each.subject or spoken(each.id) for each in self._scenario.injects}

        def added(**inject: Any) -> Patch:
            return {"injects": {id_for(inject["subject"], names): _given(inject)}}

        new = Form(
            added,
            "Add an inject",
            subject=Text("Subject", "A leak", MAX_NAME),
            text=_prose("What it says"),
            turn=Number("It arrives in turn", 1, FAR),
            to=any_seats("Only to these seats", self._scenario.player_names),
        )
        yield "add-inject", new
        if names:
            choice = Choice("Take an inject out", names)
            yield "drop-inject", choice.to(lambda it: {"injects": {it: None}})


def _rules(
    form: Field[Any], values: Mapping[str, Any], *within: str
) -> Iterator[tuple[str, Field[Patch]]]:
    """Each of a new game's options by itself."""
    group = form.inner if isinstance(form, Hinted) else form
    assert isinstance(group, Members)
    for key, field in group.fields.items():
        if isinstance(values[key], dict):
            yield from _rules(field, values[key], *within, key)
        else:
            yield ".".join((*within, key)), _setting(field, values[key], "rules", *within, key)


def _setting(field: Field[Any], now: Any, *path: str) -> Field[Patch]:
    """It starts filled in with what the scenario has."""
    return Hinted(field, {"default": now}).to(lambda value: _at(path, value))


def _parts(changes: Patch) -> Iterator[tuple[Any, Patch]]:
    """Each part of the changes, after the row that might say it."""
    for section, changed in changes.items():
        if section == "rules" and isinstance(changed, dict) and changed:
            for key, value in _leaves(changed):
                yield {"rule": {key: value}}, at_key(f"rules.{key}", value)
        elif isinstance(changed, dict) and changed:
            for name, change in changed.items():
                yield _row_for(section, name, change), {section: {name: change}}
        else:
            yield {"briefing": changed} if section == "briefing" else None, {section: changed}


def _row_for(section: str, name: str, change: Any) -> Any:
    match section, change:
        case "seats", {"brief": brief}:
            return {"brief": {name: brief}}
        case "tracks", {"start": start}:
            return {"start": {name: start}}
        case "pieces" | "injects", None:
            return {f"drop-{section.removesuffix('s')}": name}
        case ("pieces", {"name": _}) | ("injects", {"subject": _}):
            return {f"add-{section.removesuffix('s')}": change}
        case "pieces", {"place": place}:
            return {"move-piece": {"piece": name, "place": place}}
    return None


def _leaves(patch: Patch, within: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in patch.items():
        if isinstance(value, dict) and value and not any("." in each for each in value):
            yield from _leaves(value, f"{within}{key}.")
        else:
            yield within + key, value


def _keys(patch: Any) -> Any:
    return {key: _keys(each) for key, each in patch.items()} if isinstance(patch, dict) else None


def _at(path: Sequence[str], value: Any) -> Patch:
    return {path[0]: _at(path[1:], value) if path[1:] else value}


def _together(patches: Sequence[Patch]) -> Patch:
    return reduce(merged, patches, {})


def _given(members: Patch) -> Patch:
    return {key: value for key, value in members.items() if value}


def _prose(label: str) -> Text:
    return Text(label, has_paragraphs=True)


def _read(written: str) -> Patch:
    changes = File("The YAML", written.encode()).yaml().data
    if not isinstance(changes, dict):
        raise Malformed("Write it as a scenario is written, such as 'marking: SECRET'.")
    return changes
