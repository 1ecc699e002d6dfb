"""What a scenario tells these rules."""

from collections.abc import Iterator

from pydantic import Field

from domain.engine.declared_forms import declared_form
from domain.engine.play import Play
from domain.errors import Malformed, Refusal
from domain.exercise import USUAL_SHEET, FormSetUp
from domain.scenario import Problem, Scenario, read_as, unknown
from domain.table import Piece, Table
from domain.values import Data, Id, Model, Name, Prose


class Options(Model):
    moves: int = Field(default=3, ge=1, description="The umpire may stop sooner, or go on")
    planning_minutes: int = Field(default=40, ge=1, title="Real minutes to plan each move")
    sheet: Id = Field(default=USUAL_SHEET.id, description="The scenario's form for a move")
    adjudicators: int = Field(default=3, ge=1, le=15, title="Adjudicators who vote")


class Situation(Model):
    """What the cells are told as a move begins."""

    at: Name = Field(default="", description="The game time that the clock jumps forward to")
    text: Prose = ""
    cells: dict[Id, Prose] = Field(default={}, description="What each alone is told")
    planning_minutes: int | None = Field(default=None, ge=1)


class Secrets(Model):
    situations: tuple[Situation, ...] = ()


class SeatSecrets(Model):
    plans: tuple[Data, ...] = Field(default=(), description="Move sheets for a bot to hand in")


Game = Play[Options]


def sheet_of(scenario: Scenario, options: Options) -> FormSetUp:
    return scenario.form_by_id[options.sheet]


def situation_of(game: Game) -> Situation:
    prepared = Secrets.model_validate(game.scenario.secrets).situations
    return prepared[game.table.turn - 1] if game.table.turn <= len(prepared) else Situation()


def check_scenario(scenario: Scenario, options: Options) -> Iterator[Problem]:
    yield from unknown(("rules", "sheet"), "form", [options.sheet], scenario.form_by_id)
    for index, seat in enumerate(scenario.seats):
        given, faults = read_as(SeatSecrets, seat.secrets, ("seats", index, "secrets"))
        yield from faults
        if given and options.sheet in scenario.form_by_id:
            refused = _refusals(sheet_of(scenario, options), seat.id, given.plans, scenario)
            yield from ((("seats", index, "secrets", "plans", *at), why) for at, why in refused)
    secrets, faults = read_as(Secrets, scenario.secrets, ("secrets",))
    yield from faults
    for index, situation in enumerate(secrets.situations if secrets else ()):
        where = ("secrets", "situations", index)
        yield from unknown(
            (*where, "cells"), "seat", situation.cells, [s.id for s in scenario.seats]
        )
        try:
            scenario.calendar.read(situation.at or "+0")
        except Malformed as refusal:
            yield (*where, "at"), refusal.message


def _refusals(
    sheet: FormSetUp, seat: str, plans: tuple[Data, ...], scenario: Scenario
) -> Iterator[Problem]:
    """Any piece may have come into sight by the time that a plan is handed in."""
    pieces = {p.id: Piece(p.id, p.kind, p.owner, p.place, p.name) for p in scenario.pieces}
    form = declared_form(sheet, seat, scenario, Table(pieces=pieces))
    for index, plan in enumerate(plans):
        try:
            form.read(plan)
        except Refusal as refusal:
            yield (index, *refusal.path), refusal.message
