"""Routes about scenarios: the shipped ones, and a team's own. None opens a caller's path."""

from typing import Any

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from domain.engine.forces import RosterSheet
from domain.errors import Malformed, validating
from domain.rulesets import latest_ruleset
from domain.scenario import Scenario
from domain.values import Model
from projections.views.scenario_list import ScenarioSummary
from scenarios.formats.files import File
from scenarios.formats.nodes import Finding
from scenarios.loading.assembly import MAX_TOTAL_BYTES
from scenarios.loading.folders import uploaded
from scenarios.loading.loader import (
    Examined,
    customised,
    examine_source,
    shipped_ids,
    shipped_scenario,
)
from scenarios.loading.schema import scenario_schema
from service.api.callers import MAKERS_ONLY, App, Maker
from service.api.idempotency import Once
from service.api.limits import accepts
from service.api.models import GameOpened, GameSettings
from service.api.uploads import FILE, FILES, TEXT, SentForm, documented_form, files_in, text_in
from service.application import Whitecell
from service.games.paper_games import PaperArrival, import_paper

routes = APIRouter(prefix="/v1", tags=["Scenarios"], dependencies=[MAKERS_ONLY])


class ScenarioChecked(Model):
    scenario: ScenarioSummary | None
    problems: list[Finding]
    warnings: list[Finding]


@routes.get("/scenarios")
def list_scenarios() -> list[ScenarioSummary]:
    return [ScenarioSummary.of(shipped_scenario(name)) for name in shipped_ids()]


@routes.get("/scenario-schema")
def schema_for_editors() -> dict[str, Any]:
    return scenario_schema()


@routes.post("/scenarios/{scenario}/forces")
def build_force(scenario: str, roster: dict[str, Any]) -> RosterSheet:
    """A roster's order of battle. If it is not `legal`, `problems` holds every reason why."""
    shipped = shipped_scenario(scenario)
    return latest_ruleset(shipped.ruleset).roster_sheet(shipped, roster)


@routes.post("/uploads/checks", openapi_extra=documented_form("files", files=FILES))
@accepts(MAX_TOTAL_BYTES)
async def check_a_scenario(app: App, form: SentForm) -> ScenarioChecked:
    """`files` are a scenario's one file, its several files, or a zip. Nothing is stored."""
    files = await run_in_threadpool(scenario_files_in, form)
    scenario, problems, warnings = await app.workers.do(examined, files)
    summary = ScenarioSummary.of(scenario) if scenario else None
    return ScenarioChecked(scenario=summary, problems=problems, warnings=warnings)


@routes.post(
    "/uploads/games",
    status_code=201,
    openapi_extra=documented_form("files", files=FILES, settings=TEXT),
)
@accepts(MAX_TOTAL_BYTES)
def create_game_from_files(app: App, maker: Maker, form: SentForm, once: Once) -> GameOpened:
    """`settings` is JSON, as for `POST /v1/games` but with no `scenario`."""
    with validating():
        new = GameSettings.model_validate_json(text_in(form, "settings") or "{}")
    sent = app.workers.wait_for(examined, scenario_files_in(form)).playable()
    scenario = customised(sent, new.options, new.seats)
    opened = app.new_games.create(scenario, new.dice, new.terms(once.claim(maker, form)))
    app.accounts.note_owner(maker, opened.id)
    return GameOpened(id=opened.id, tokens=opened.tokens)


@routes.post(
    "/uploads/paper-games",
    status_code=201,
    openapi_extra=documented_form(
        "log", log=FILE, scenario=TEXT, files=FILES, columns=TEXT, sheet=TEXT, winner=TEXT
    ),
)
@accepts(MAX_TOTAL_BYTES)
def import_a_paper_game(app: App, maker: Maker, form: SentForm, once: Once) -> PaperArrival:
    """Its scenario is a shipped id, `files`, or neither. `columns` has a KEY=HEADER to a line."""
    logs = files_in(form, "log")
    if len(logs) != 1:
        raise Malformed("Choose one spreadsheet to send as the 'log'.")
    columns = list(filter(str.strip, text_in(form, "columns").splitlines()))
    sheet, winner = (text_in(form, name) or None for name in ("sheet", "winner"))
    about = _scenario_in(app, form), columns, sheet, winner, once.claim(maker, form)
    arrival = app.workers.wait_for(import_paper, app.new_games, logs[0], *about)
    app.accounts.note_owner(maker, arrival.id)
    return arrival


def scenario_files_in(form: FormData) -> list[File]:
    if not (files := files_in(form, "files")):
        raise Malformed("Choose the scenario's file, its files, or a zip of its folder.")
    return files


def examined(files: list[File]) -> Examined:
    return examine_source(uploaded(files))


def _scenario_in(app: Whitecell, form: FormData) -> Scenario | None:
    if files := files_in(form, "files"):
        return app.workers.wait_for(examined, files).playable()
    shipped = text_in(form, "scenario")
    return shipped_scenario(shipped) if shipped else None
