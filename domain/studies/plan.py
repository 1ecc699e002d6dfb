"""A study's plan: what is asked, what is varied, and what is measured."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, StringConstraints, model_validator

from domain.events import DiceSource
from domain.exercise import FieldSetUp, FormSetUp
from domain.scenario import Problem, Scenario, repeats, unknown
from domain.values import MAX_INTEGER, Data, Id, Model, Name, Prose, Sentence

MAX_PLAYS = 2_000

Title = Annotated[Name, StringConstraints(strip_whitespace=True, min_length=1)]

_MEASURES = ("track", "winner", "objectives", "fact", "count", "code", "answer", "forecast")
_NUMERIC_FIELDS = ("number", "scale", "forecast", "flag")


class BranchPoint(Model):
    game: Name
    at: Annotated[StrictInt, Field(ge=0, le=MAX_INTEGER)]


class Treatment(Model):
    id: Id
    name: Title
    changes: Data = Field(default={}, description="To the scenario. A list is changed by its ids")


_FIXED_IN_PLAY = {
    "treatments": "the treatments",
    "each_in_a_block": "the size of a block",
    "seed": "the seed",
    "dice": "the dice",
    "bots": "the seats that bots play",
    "consent": "the words of consent",
}


class Outcome(Model):
    """One number for each play. With `at_least` or `at_most`, it is 1 for yes and 0 for no."""

    id: Id
    name: Title
    track: Id | None = None
    take: Literal["last", "highest", "lowest"] = Field(default="last", description="Of a track")
    winner: Id | None = Field(default=None, description="Whether this seat won")
    objectives: Id | None = Field(default=None, description="The share that this seat met")
    fact: Sentence | None = Field(default=None, description="Whether a fact holds these words")
    count: Literal["turns", "arguments", "reasons", "moves", "messages"] | None = None
    code: Id | None = Field(default=None, description="How many things were given this code")
    answer: Name | None = Field(default=None, description="The mean, of QUESTIONNAIRE/FIELD")
    forecast: Name | None = Field(default=None, description="The mean Brier score, likewise")
    seat: Id | None = Field(default=None, description="Count only this seat's")
    at_least: StrictInt | None = None
    at_most: StrictInt | None = None

    @model_validator(mode="after")
    def _measures_one_thing(self) -> Self:
        if sum(getattr(self, each) is not None for each in _MEASURES) != 1:
            raise ValueError(f"Give one of {', '.join(_MEASURES)}")
        if self.take != "last" and not self.track:
            raise ValueError("'take' goes with a 'track'")
        if self.seat and (self.count == "turns" or not (self.count or self.is_from_people)):
            raise ValueError("'seat' goes with a count of things, a code, an answer or a forecast")
        return self

    @property
    def has_threshold(self) -> bool:
        return (self.at_least, self.at_most) != (None, None)

    @property
    def is_yes_or_no(self) -> bool:
        return bool(self.winner or self.fact or self.has_threshold)

    @property
    def is_a_share(self) -> bool:
        return self.is_yes_or_no or bool(self.objectives)

    @property
    def is_from_people(self) -> bool:
        """No bot gives it."""
        return bool(self.code or self.answer or self.forecast)


class Questionnaire(Model):
    id: Id
    form: Id = Field(description="One of the scenario's forms, or of the plan's")
    when: Literal["before", "during", "after"]
    turn: StrictInt | None = Field(default=None, ge=1, description="It opens as this turn begins")
    seats: tuple[Id, ...] | None = Field(default=None, description="By default, every player")
    events: dict[Id, Id] = Field(
        default={}, description="By forecast: the yes-or-no outcome that settles it"
    )

    @model_validator(mode="after")
    def _has_a_turn_if_it_needs_one(self) -> Self:
        if (self.when == "during") != (self.turn is not None):
            raise ValueError("One that is asked 'during' play names its 'turn', and no other does")
        if self.when == "after" and self.events:
            raise ValueError("After play, an outcome is known, and can't be forecast")
        return self


class Code(Model):
    id: Id
    name: Title
    definition: Sentence


class Plan(Model):
    name: Title
    questions: tuple[Sentence, ...] = Field(default=(), max_length=50)
    scenario: Name = Field(default="", description="A shipped id, or a file beside the plan")
    branch: BranchPoint | None = Field(default=None, description="Or a moment of a stored game")
    treatments: tuple[Treatment, ...] = Field(
        min_length=1, max_length=12, description="The others are compared with the first"
    )
    outcomes: tuple[Outcome, ...] = Field(default=(), max_length=50)
    plays: StrictInt = Field(ge=1, le=MAX_PLAYS, description="How many are intended, in all")
    each_in_a_block: StrictInt = Field(default=1, ge=1, le=10, description="Plays of a treatment")
    seed: StrictInt | None = Field(
        default=None, ge=0, le=MAX_INTEGER, description="For assignment. By default, a random one"
    )
    dice: DiceSource = Field(default="shared", description="Bots' plays use a seed")
    bots: tuple[Id, ...] = Field(default=(), description="Seats that bots take in every play")
    consent: Prose = Field(default="", description="What each player is asked to agree to")
    forms: tuple[FormSetUp, ...] = Field(default=(), description="Written as a scenario's are")
    questionnaires: tuple[Questionnaire, ...] = Field(default=(), max_length=50)
    codebook: tuple[Code, ...] = Field(default=(), max_length=200)

    @cached_property
    def treatment_by_id(self) -> dict[str, Treatment]:
        return {each.id: each for each in self.treatments}

    @cached_property
    def outcome_by_id(self) -> dict[str, Outcome]:
        return {each.id: each for each in self.outcomes}

    @cached_property
    def code_by_id(self) -> dict[str, Code]:
        return {each.id: each for each in self.codebook}

    @property
    def facts_sought(self) -> list[str]:
        return [each.fact for each in self.outcomes if each.fact]

    def forms_with(self, scenario: Scenario) -> dict[str, FormSetUp]:
        return scenario.form_by_id | {form.id: form for form in self.forms}

    def fields_asked(self, scenario: Scenario) -> dict[str, FieldSetUp]:
        """By QUESTIONNAIRE/FIELD."""
        forms = self.forms_with(scenario)
        return {
            f"{asked.id}/{field.id}": field
            for asked in self.questionnaires
            for field in (forms[asked.form].fields if asked.form in forms else ())
        }

    def forecasts_to_settle(self, scenario: Scenario) -> list[str]:
        """Those that no outcome settles, and that wait for an analyst's word."""
        linked = {f"{asked.id}/{field}" for asked in self.questionnaires for field in asked.events}
        fields = self.fields_asked(scenario).items()
        return [name for name, field in fields if field.kind == "forecast" and name not in linked]

    def problems(self, scenario: Scenario) -> Iterator[Problem]:
        """With the scenario of any one treatment."""
        for section in ("treatments", "outcomes", "forms", "questionnaires", "codebook"):
            yield from repeats((section,), (each.id for each in getattr(self, section)))
        seats, fields = [*scenario.players, "umpire"], self.fields_asked(scenario)
        yield from unknown(("bots",), "seat", self.bots, seats)
        numbers = [name for name in fields if fields[name].kind in _NUMERIC_FIELDS]
        forecasts = [name for name in fields if fields[name].kind == "forecast"]
        scored = [seat.id for seat in scenario.players.values() if seat.scored]
        for outcome in self.outcomes:
            for key, what, known in (
                ("track", "track", [*scenario.track_by_id]),
                ("winner", "player", [*scenario.players]),
                ("objectives", "seat with objectives that can be scored, called", scored),
                ("code", "code", [*self.code_by_id]),
                ("answer", "question with a number for its answer, called", numbers),
                ("forecast", "forecast", forecasts),
                ("seat", "seat", seats),
            ):
                named = filter(None, [getattr(outcome, key)])
                yield from unknown(("outcomes", outcome.id, key), what, named, known)
        events = [
            each.id for each in self.outcomes if each.is_yes_or_no and not each.is_from_people
        ]
        for asked in self.questionnaires:
            at = ("questionnaires", asked.id)
            yield from unknown((*at, "form"), "form", [asked.form], self.forms_with(scenario))
            yield from unknown((*at, "seats"), "seat", asked.seats or (), seats)
            named_fields = [f"{asked.id}/{field}" for field in asked.events]
            yield from unknown((*at, "events"), "forecast", named_fields, forecasts)
            yield from unknown((*at, "events"), "yes-or-no outcome", asked.events.values(), events)
        for name in (name for name, field in fields.items() if _takes_files(field)):
            yield ("questionnaires", name), "A questionnaire can't take attachments."

    def rewrites(self, earlier: "Plan") -> Iterator[str]:
        """What it changes that may only be added to, once play has begun."""
        for key, words in _FIXED_IN_PLAY.items():
            if getattr(self, key) != getattr(earlier, key):
                yield words
        yield from (f"'{each.name}'" for each in earlier.outcomes if each not in self.outcomes)
        dropped = {each.form for each in earlier.questionnaires if each not in self.questionnaires}
        asked = {each.form for each in earlier.questionnaires}
        changed = [form for form in earlier.forms if form not in self.forms]
        changed += [form for form in self.forms if form.id in asked and form not in earlier.forms]
        names = {form.id: form.name for form in (*self.forms, *earlier.forms)}
        for form in sorted(dropped.union(each.id for each in changed)):
            yield f"the questionnaire '{names.get(form, form)}'"
        codes = earlier.code_by_id.values()
        yield from (f"'{code.name}'" for code in codes if code.id not in self.code_by_id)


def _takes_files(field: FieldSetUp) -> bool:
    return field.kind == "attachments" or any(map(_takes_files, field.fields))
