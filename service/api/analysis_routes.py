"""The analyst's routes: about one game, and for the admin, about any."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from domain.simulation.calculator import Calculation, Chances
from domain.values import MAX_INTEGER, Model, Name
from projections.reports import datasets
from projections.reports.alternatives import Alternatives
from projections.reports.comparison import Comparison
from projections.reports.gis import PictureFormat
from projections.reports.luck import Luck
from projections.reports.notes import Found, Wanted
from projections.reports.odds import Odds, describe_calculation
from projections.reports.simulation import Simulation
from projections.reports.turning_points import TurningPoints
from projections.reports.what_if import Changeable, WhatIfPlayed
from scenarios.loading.loader import customised, shipped_scenario
from service.access.caller import Caller
from service.analysis import questions as q
from service.analysis.counterfactuals import simulate_scenario
from service.analysis.kept_simulations import KeptSimulation, NewSimulation, SimulationSummary
from service.analysis.reports import ReportFormat, Told
from service.api.answers import Reply, answering, in_html
from service.api.callers import ADMIN_ONLY, LENT_COOKIE, App, At, Looking, Seated, Shown
from service.api.downloads import download, downloading
from service.api.idempotency import Once
from service.api.problems import documented
from service.jobs.playout_pool import Machines

routes = APIRouter(tags=["Analysis"], responses=documented(409))
admin = APIRouter(prefix="/v1", tags=["Analysis"], dependencies=[ADMIN_ONLY])


async def _reader(caller: Seated, viewer: Looking) -> Caller:
    return caller._replace(viewer=viewer)


Reader = Annotated[Caller, Depends(_reader)]
"""The caller, as whichever seat it is looking as."""


class OtherGame(Model):
    game: Name
    token: Name = Field(default="", description="One of its own. The admin's pages need none")


class SimulationBegun(Model):
    id: int


class ShownSimulation(KeptSimulation):
    html: str = Field(description="The result, or what there is of it so far")


@admin.post("/odds", **answering(Chances))
async def calculate(asked: Annotated[Calculation, Body()], reply: Reply) -> Response:
    """The odds of a throw that belongs to no game."""
    return await reply.to(_calculated, asked)


@routes.post("/calculator", **answering(Chances))
async def calculate_at_a_table(
    _: Seated, asked: Annotated[Calculation, Body()], reply: Reply
) -> Response:
    """The same as `/v1/odds`, for any seat."""
    return await calculate(asked, reply)


@routes.post("/odds", **answering(Odds))
async def odds(app: App, reader: Reader, asked: q.OddsQuestion, reply: Reply) -> Response:
    """Of a past adjudication, or of the one that is pending. Nothing is changed."""
    return await reply.to(app.odds.odds, reader.game, reader.viewer, asked)


@routes.get("/luck", **answering(Luck))
async def luck(app: App, reader: Reader, reply: Reply) -> Response:
    return await reply.to(app.reports.luck, reader.game, reader.viewer)


@admin.post("/scenarios/{scenario}/simulations", **answering(Simulation))
async def simulate_a_scenario(
    scenario: Name, asked: q.ScenarioSimulationQuestion, reply: Reply
) -> Response:
    chosen = customised(shipped_scenario(scenario), asked.options)
    return await reply.following(simulate_scenario(chosen, asked, Machines()))


@routes.post("/simulations", **answering(Simulation))
async def simulate(
    app: App, caller: Seated, asked: q.GameSimulationQuestion, reply: Reply
) -> Response:
    """To open a run, branch at the reply's `at` with the run's `seed`, and `play`."""
    return await reply.following(app.counterfactuals.simulate(caller, asked, Machines()))


@routes.post("/turning-points", **answering(TurningPoints))
async def turning_points(
    app: App, caller: Seated, asked: q.TurningPointsQuestion, reply: Reply
) -> Response:
    """Each side's chance of winning through the game, and its largest swings."""
    return await reply.following(app.counterfactuals.turning_points(caller, asked, Machines()))


@routes.post("/alternatives", **answering(Alternatives))
async def alternatives(
    app: App, caller: Seated, asked: q.AlternativesQuestion, reply: Reply
) -> Response:
    """What else a player could have answered, and how each answer would have gone."""
    return await reply.following(app.counterfactuals.alternatives(caller, asked, Machines()))


@routes.post("/kept-simulations", status_code=202)
def begin_a_kept_simulation(app: App, caller: Seated, new: NewSimulation) -> SimulationBegun:
    """One of the three long questions. It goes on after the reply, and is kept with the game."""
    return SimulationBegun(id=app.kept_simulations.begin(caller, new))


@routes.get("/kept-simulations")
def kept_simulations(app: App, caller: Seated) -> list[SimulationSummary]:
    """The latest first."""
    return app.kept_simulations.every(caller)


@routes.get("/kept-simulations/{simulation}")
def kept_simulation(app: App, caller: Seated, simulation: int) -> ShownSimulation:
    found, document = app.kept_simulations.read(caller, simulation)
    return ShownSimulation(**dict(found), html=in_html(document))


@routes.delete("/kept-simulations/{simulation}", status_code=204)
def cancel_a_kept_simulation(app: App, caller: Seated, simulation: int) -> None:
    """One that has finished is left as it is."""
    app.kept_simulations.cancel(caller, simulation)


@routes.get("/what-ifs")
async def changeable(
    app: App, caller: Seated, at: Annotated[int, Query(ge=0, le=MAX_INTEGER)]
) -> Changeable:
    """The answer or the roll behind an event, and the form that another must fit."""
    return await app.workers.do(app.counterfactuals.changeable, caller, at)


@routes.post("/what-ifs", **answering(WhatIfPlayed, 201))
async def what_if(
    app: App, caller: Seated, asked: q.WhatIfQuestion, once: Once, reply: Reply
) -> Response:
    """A branch with one answer or roll changed, and the later commands carried forward."""
    response = await reply.to(app.counterfactuals.what_if, caller, asked, once.claim(caller, asked))
    response.status_code = HTTPStatus.CREATED
    return response


@routes.post("/comparisons", **answering(Comparison))
async def compare(
    app: App, credentials: Shown, caller: Seated, other: OtherGame, reply: Reply
) -> Response:
    """With another game, usually a branch. Each is shown as its own token may see it."""
    if not other.token and await run_in_threadpool(credentials.runs, other.game):
        there = await run_in_threadpool(app.seating.seated_as, other.game, caller.seat)
    else:
        token = other.token or credentials.request.cookies.get(LENT_COOKIE, "none")
        there = await run_in_threadpool(credentials.showing(token).admit, other.game)
    return await reply.to(app.reports.compare, caller, there)


@admin.get("/search", **answering(Found))
async def search_every_game(
    app: App, asked: Annotated[q.SearchQuestion, Query()], reply: Reply
) -> Response:
    """The stories and notebooks, newest game first."""
    return await reply.to(app.reports.search_all, asked)


@routes.get("/search", **answering(Found))
async def search(
    app: App, caller: Seated, wanted: Annotated[Wanted, Query()], reply: Reply
) -> Response:
    return await reply.to(app.reports.search, caller, wanted)


@routes.get("/report", **downloading("html", "docx", "pptx"))
async def report(
    app: App,
    reader: Reader,
    form: Annotated[ReportFormat, Query(alias="format")] = "html",
    pseudonyms: bool = False,
) -> Response:
    """The after-action report, or as `pptx` the slides for an outbrief."""
    written = await app.workers.do(app.reports.report, reader, form, anonymous=pseudonyms)
    return download(written, reader.game, form)


@routes.get("/picture", **downloading("geojson", "kml"))
def picture(
    app: App,
    reader: Reader,
    form: Annotated[PictureFormat, Query(alias="format")] = "geojson",
    at: At = None,
) -> Response:
    """What stands on the seat's map, in latitude and longitude: pieces, contacts and marks."""
    written = app.reports.picture(reader, form, at)
    return download(written, f"{reader.game}-{reader.seat}", form)


@routes.get("/tables", **downloading("xlsx"))
async def workbook(app: App, reader: Reader, pseudonyms: bool = False) -> Response:
    """Every table, a sheet each."""
    written = await app.workers.do(app.reports.spreadsheet, reader, anonymous=pseudonyms)
    return download(written, reader.game, "xlsx")


@routes.get("/tables/{table}", **downloading("csv"))
async def table(
    app: App, reader: Reader, table: datasets.TableName, pseudonyms: bool = False
) -> Response:
    written = await app.workers.do(app.reports.spreadsheet, reader, table, anonymous=pseudonyms)
    return download(written, f"{reader.game}-{table}", "csv")


def _calculated(asked: Calculation) -> Told[Chances]:
    chances = asked.chances()
    return Told(chances, describe_calculation(asked, chances))
