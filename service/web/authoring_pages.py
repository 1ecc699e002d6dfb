"""Pages for a team's own scenario, and for its games that were played on paper."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from domain.engine.fields import Number, Text
from domain.engine.forms import Many, Members, Omissible
from domain.values import MAX_NAME
from projections.drawing.board import draw_set_up
from scenarios.formats.files import File
from scenarios.loading.assembly import MAX_TOTAL_BYTES
from scenarios.loading.loader import shipped_ids, shipped_scenario
from scenarios.paper.columns import COLUMNS
from service.api.callers import MAKERS_ONLY, App
from service.api.limits import accepts
from service.api.scenario_routes import examined, scenario_files_in
from service.api.uploads import form_of
from service.web.new_game import new_game_form
from service.web.rendering import fragment, page

routes = APIRouter(dependencies=[MAKERS_ONLY])

_FAR = 10**6


@routes.get("/own")
def own_scenario() -> HTMLResponse:
    return page("own.html", setup={"form": _simple_game().schema()})


@routes.post("/own/preview")
@accepts(MAX_TOTAL_BYTES)
async def preview(app: App, request: Request) -> dict[str, Any]:
    async with form_of(request) as form:
        files = await run_in_threadpool(scenario_files_in, form)
    return await app.workers.do(_preview, files)


@routes.get("/editor")
def editor() -> HTMLResponse:
    return page("editor.html")


@routes.post("/editor/check")
@accepts(MAX_TOTAL_BYTES)
async def check_a_draft(app: App, request: Request) -> dict[str, Any]:
    async with form_of(request) as form:
        files = await run_in_threadpool(scenario_files_in, form)
    return await app.workers.do(_draft, files)


@routes.get("/paper")
def paper() -> HTMLResponse:
    return page("paper.html", scenarios=map(shipped_scenario, shipped_ids()), columns=COLUMNS)


def _preview(files: list[File]) -> dict[str, Any]:
    scenario, problems, warnings = examined(files)
    shown = {"scenario": scenario, "findings": [*problems, *warnings]}
    if scenario is None:
        return {"html": fragment("preview.html", **shown)}
    schema, value = new_game_form(scenario)
    html = fragment("preview.html", board=draw_set_up(scenario), **shown)
    return {"html": html, "schema": schema, "value": value}


def _draft(files: list[File]) -> dict[str, Any]:
    """For the editor: what is wrong with these files, and what they come to."""
    scenario, problems, warnings = examined(files)
    shown: dict[str, Any] = {"problems": problems, "warnings": warnings}
    if scenario:
        parts = {"name", "seats", "map", "pieces", "tracks"}
        shown["scenario"] = scenario.model_dump(include=parts, exclude={"map": {"picture"}})
        shown["board"] = draw_set_up(scenario)
    return shown


def _simple_game() -> Members:
    """Its answer is most of a scenario's file."""
    actor = Members(
        name=Text("Name", "The Delta", MAX_NAME),
        brief=Omissible(Text("Secret brief", has_paragraphs=True), ""),
        objectives=Omissible(Many("Objectives", Text("Objective")), ()),
    )
    track = Members(
        name=Text("Name", "Tension", MAX_NAME),
        start=Omissible(Number("Starts at", -_FAR, _FAR), 0),
        min=Omissible(Number("Lowest", -_FAR, _FAR), None),
        max=Omissible(Number("Highest", -_FAR, _FAR), None),
    )
    return Members(
        name=Text("Name of the scenario", "Trouble on the river", MAX_NAME),
        briefing=Omissible(Text("What everybody is told", has_paragraphs=True), ""),
        seats=Many("Actors, in turn order", actor, least=2),
        tracks=Omissible(Many("Tracks", track), ()),
    )
