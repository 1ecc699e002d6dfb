"""Turns a ruleset's wording and an event's ids into a sentence."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from string import Formatter
from typing import Any
from unicodedata import combining, normalize

from domain.engine.fields import spoken
from domain.events import GameEnded, Modifier, Resolved
from domain.memo import until_it_changes
from domain.scenario import Scenario
from domain.seats import UMPIRE
from domain.state import BRIEFING, Prompt
from domain.table import Table
from domain.wording import Template, Wording
from projections.views.places import mid_sentence, place_in_words

_SENSED = "With {sensor}, it needs {chance} or less and rolls {score}."
_ENGINE_WORDING = Wording(
    turn="Turn {turn}",
    traits={"sidc": ""},
    phases={BRIEFING: "Briefing"},
    prompts={
        "start": "Start play when everybody is ready.",
        "roll": "Roll {count}d{sides} ({purpose:purpose}), and enter what comes up.",
        "draw": "{seat:seat} draws a card from {deck:deck}. Enter it.",
        "release-contacts": "The sensors have been rolled. Release what each side is told.",
        "throw-freely": ("{purpose}", "{argument:argument}:", "Roll {call}."),
    },
    actions={
        "free-roll": "Roll any dice",
        "sweep": "Roll the sensors now",
        "grant-contacts": "Give a side contacts",
        "plant-contact": "Plant a false contact",
        "degrade-contacts": "Degrade or change contacts",
        "drop-contacts": "Take contacts off the map",
        "pass-contacts": "Pass contacts to an ally",
        "mark-map": "Mark up the map",
        "erase-marks": "Erase marks",
    },
    outcomes={
        "detection.found": ("{seat:seat} finds {piece:piece}.", _SENSED),
        "detection.missed": ("{seat:seat} misses {piece:piece}.", _SENSED),
        "detection.out-of-reach": "{seat:seat} has no sensor that reaches {piece:piece}.",
        "pass-contacts": "{seat:seat} passes {contacts:piece} to {to:seat}.",
        "free-roll.stated": "The umpire will roll {call}: {purpose}",
        "free-roll": ("{purpose}", "Rolled {score}", "against {against}", "({call}): {outcome}."),
    },
    rules={
        "detection": "House rule: sensors",
        "pass-contacts": "House rule: contacts",
        "mark-map": "House rule: marks on a side's map",
        "enrol": "Devices' keys",
        "free-roll": "The umpire's own roll",
        "form": "The scenario's form",
    },
)

DICE_AGAIN = {"same": "the same dice", "fresh": "fresh dice"}
_NAMED = ("seat", "piece", "place", "track", "deck", "argument")
_LONGEST_QUOTE = 120


def percent(chance: float | Fraction | str) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    value = float(Fraction(chance))
    if 0 < value < 0.001:
        return "under 0.1%"
    if 0.999 < value < 1:
        return "over 99.9%"
    return f"{value:.1%}" if 0 < min(value, 1 - value) < 0.02 else f"{value:.0%}"


def listed(names: Sequence[str]) -> str:
    """Names that differ only in a closing number are said once: "Militia 3, 4 and 5"."""
    runs: list[list[str]] = []
    stem_before = None
    for name, repeats in groupby(names):
        if (count := len(list(repeats))) > 1:
            name = f"{name} ×{count}"
        stem, _, number = name.rpartition(" ")
        is_numbered = bool(stem) and number.isdigit()
        if is_numbered and stem == stem_before:
            runs[-1].append(number)
        else:
            runs.append([name])
        stem_before = stem if is_numbered else None
    has_numbers = any(run[1:] for run in runs)
    return _with_and([*map(_with_and, runs)], ", and " if has_numbers else " and ")


def rating_in_words(rating: str) -> str:
    """A rating is a word, a chance, or what the reasons for and against come to."""
    if rating == "+0":
        return "evenly balanced"
    if rating[:1] in ("+", "−"):
        return f"{rating[1:]} {'in favour' if rating[0] == '+' else 'against'}"
    return spoken(rating).lower()


def quoted(text: str) -> str:
    """The start of somebody's words, as they were typed."""
    text = text.rstrip(".")
    return f"“{text[:_LONGEST_QUOTE]}{'…' if len(text) > _LONGEST_QUOTE else ''}”"


def folded(text: str) -> str:
    """Without case or accents, for searching."""
    if text.isascii():
        return text.lower().strip()
    return "".join(c for c in normalize("NFKD", text.casefold()) if not combining(c)).strip()


def _with_and(items: Sequence[str], last: str = " and ") -> str:
    return last.join(filter(None, (", ".join(items[:-1]), *items[-1:])))


@until_it_changes
def _labels_at_the_start(scenario: Scenario) -> dict[str, str]:
    return {piece.id: piece.name or piece.id for piece in scenario.pieces}


class Phrasebook:
    """Give it the scenario and the table as the reader may see them, and it can't say more."""

    def __init__(self, wording: Wording, scenario: Scenario, table: Table) -> None:
        self.wording = _ENGINE_WORDING | wording
        self.scenario = scenario
        self.pieces = {**_labels_at_the_start(scenario), **table.piece_labels}
        self.pieces |= {
            each.id: self.explained(each.label, each.truth) for each in table.contacts.values()
        }
        self.arguments = {a.id: a.action for a in (*table.settled, *table.arguments.values())}
        self.faces = {card.id: card.face for card in table.cards.values()}

    def say(self, template: Template, values: Mapping[str, Any]) -> str:
        given = {name: value for name, value in values.items() if value is not None}
        parts = (template,) if isinstance(template, str) else template
        said = ""
        for part in filter(lambda part: self._fits(part, given), parts):
            said += " " if said and not part.startswith((",", ":")) else ""
            for words, name, kind in _parsed(part):
                said += words
                value = self.format_field(given[name], kind.rstrip("?")) if name else ""
                is_opening = kind in _NAMED and (not said or said.endswith((". ", "! ", "“")))
                said += f"The {value[4:]}" if is_opening and value.startswith("the ") else value
        return said

    def turn(self, turn: int, about: Mapping[str, Any]) -> str:
        if turn == 0:
            return "Set-up"
        if name := "".join(self.scenario.turn_names[turn - 1 : turn]):
            return name
        return self.say(self.wording.turn, {**about, "turn": turn}) or f"Turn {turn}"

    def phase(self, phase: str, about: Mapping[str, Any]) -> str:
        return self._look_up(self.wording.phases, phase, about)

    def heading(self, turn: int, phase: str, about: Mapping[str, Any]) -> str:
        return f"{self.turn(turn, about)} · {self.phase(phase, about)}"

    def verdict(self, ending: GameEnded) -> str:
        result = self.say("Victory for {seat:seat}.", {"seat": ending.winner}) or "Nobody wins."
        by_umpire = "The umpire ends the game." if ending.rule == "umpire" else ""
        return " ".join(filter(None, (by_umpire, result, ending.reason)))

    def prompt(self, prompt: Prompt) -> str:
        return self._look_up(self.wording.prompts, prompt.kind, prompt.about)

    def action(self, action: str) -> str:
        return self._look_up(self.wording.actions, action, {})

    def modifier(self, modifier: Modifier) -> str:
        return self._look_up(self.wording.modifiers, modifier.source, modifier.about)

    def rule(self, rule: str) -> str:
        return self._look_up(self.wording.rules, rule, {})

    def marker(self, marker: str, value: Any) -> str:
        return self.say(self.wording.markers.get(marker, ""), {"value": value})

    def trait(self, trait: str, value: Any) -> str:
        plainly = "{trait:word}" if value is True else "{trait:word}: {value}"
        return self.say(self.wording.traits.get(trait, plainly), {"trait": trait, "value": value})

    def outcome(self, resolved: Resolved) -> str:
        """Empty if the wording has no sentence for it."""
        outcomes = self.wording.outcomes
        template = outcomes.get(f"{resolved.rule}.{resolved.outcome}", outcomes.get(resolved.rule))
        known = {"seat": resolved.seat, "argument": resolved.argument, "outcome": resolved.outcome}
        return self.say(template or "", {**known, **resolved.inputs})

    def seat(self, seat: str) -> str:
        names = {each.id: each.name for each in self.scenario.seats}
        return names.get(seat, f"The {seat}")

    def sender(self, sender: str) -> str:
        """A seat, control itself, or a character that control plays."""
        return "Control" if sender == UMPIRE else self.scenario.player_names.get(sender, sender)

    def piece(self, piece: str) -> str:
        return self.pieces.get(piece, piece)

    def explained(self, contact: str, truth: str | None) -> str:
        """Only the white cell's table and events have the truth in them."""
        return f"{contact} (really {self.piece(truth)})" if truth else contact

    def place(self, place: str | None) -> str:
        return place_in_words(self.scenario.map, place) if place else "off the map"

    def exact_place(self, place: str | None) -> str:
        """For a table or a comparison, where two spots near each other must not read alike."""
        return self.scenario.map.name_of(place) if place else "off the map"

    def track(self, track: str) -> str:
        set_up = self.scenario.track_by_id.get(track)
        return set_up.name if set_up else spoken(track)

    def deck(self, deck: str) -> str:
        return next((each.name for each in self.scenario.decks if each.id == deck), spoken(deck))

    def card(self, card: str) -> str:
        faces = self.scenario.face_by_id
        for face in (self.faces.get(card, card), card.rpartition(".")[0]):
            if face in faces:
                return faces[face].name
        face = self.faces.get(card, card)  # Rules may give a card that they make a name for a face.
        return self.pieces.get(face) or (spoken(face) if face == face.lower() else face)

    def argument(self, argument: int) -> str:
        action = self.arguments.get(argument)
        return quoted(action) if action else f"argument {argument}"

    def format_field(self, value: Any, format_spec: str) -> str:
        if "/" in format_spec:
            one, many = format_spec.split("/")
            return f"{self.format_field(value or 'no', '')} {one if value == 1 else many}"
        if isinstance(value, list | tuple):
            join = listed if format_spec in ("piece", "card") else _with_and
            return join([self.format_field(item, format_spec) for item in value]) or "none"
        match format_spec:
            case "card":
                return self.card(value)
            case kind if kind in _NAMED:
                return mid_sentence(str(getattr(self, kind)(value)))
            case "time":
                with suppress(ValueError):  # A ruling may put anything in a marker.
                    moment = datetime.fromisoformat(str(value))
                    return f"{moment:%H:%M} on {moment.day} {moment:%B} {moment.year}"
                return str(value)
            case "word":
                return str(value).replace("-", " ").replace("_", " ")
            case "purpose":
                return str(value).rpartition("/")[2].replace("-", " ")
            case "+":
                return f"{value:+}".replace("-", "−") if value else "0"
        return format(value, format_spec)

    def _look_up(self, section: Mapping[str, Template], key: str, values: Mapping[str, Any]) -> str:
        return self.say(section.get(key, ""), values) or spoken(key)

    def _fits(self, template: str, values: Mapping[str, Any]) -> bool:
        return all(
            values.get(name) if "?" in kind else name in values
            for _, name, kind in _parsed(template)
            if name
        )


@lru_cache(4096)
def _parsed(template: str) -> list[tuple[str, str | None, str]]:
    """Each run of plain words, with the name and kind of the field that follows it."""
    return [(words, name, kind or "") for words, name, kind, _ in Formatter().parse(template)]


def words_for(scenario: Scenario, wording: Wording | None = None) -> Phrasebook:
    """For naming what the scenario holds, at no moment of play."""
    return Phrasebook(wording or Wording(), scenario, Table())
