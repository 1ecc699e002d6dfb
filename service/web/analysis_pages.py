"""The analyst's page for a game, and the admin's search. Both ask the API, and show its answers."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from projections.documents.html import STYLES
from scenarios.loading.loader import shipped_ids
from service.api.callers import ADMIN_ONLY, App, At, Seated
from service.web import analysis_forms
from service.web.comparing import relatives_of
from service.web.rendering import page
from service.web.tools import names_for_forms

routes = APIRouter()
seat_routes = APIRouter()


@routes.get("/static/document.css")
def document_styles() -> Response:
    return Response(STYLES, media_type="text/css")


@routes.get("/search", dependencies=[ADMIN_ONLY])
def search() -> HTMLResponse:
    return page("search.html", setup={"form": analysis_forms.search(shipped_ids())})


@seat_routes.get("/analysis")
def analysis(app: App, caller: Seated, at: At = None) -> HTMLResponse:
    scenario = app.reading.scenario(caller.game, caller.viewer)
    [summary] = app.games(caller.game)
    relatives = [game for game in relatives_of(app, caller) if game.id != caller.game]
    ruleset = app.reading.ruleset(caller.game)
    options = ruleset.options(scenario) if ruleset else None
    forms = analysis_forms.for_a_game(scenario, options, summary.version, relatives)
    setup = {"game": caller.game, "seat": caller.seat, "at": at, **forms}
    setup |= names_for_forms(scenario)
    name = summary.name or scenario.name
    return page("analysis.html", caller=caller, scenario=scenario, name=name, setup=setup)
