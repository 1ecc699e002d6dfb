"""The list of studies, and the pages that plan one, show its plan and revise it."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends
from fastapi.responses import HTMLResponse

from domain.errors import Forbidden
from domain.patches import settings
from domain.scenario import Scenario
from domain.seats import ANALYST
from domain.secrecy import Viewer
from domain.studies.plan import BranchPoint
from domain.values import Data, Name
from scenarios.loading.loader import shipped_ids, shipped_scenario
from service.api.callers import MAKERS_ONLY, App, At, Maker, Shown
from service.api.study_callers import AnalystsStudy
from service.api.study_routes import list_studies
from service.web.rendering import page
from service.web.studies.layout import name_of, own_games, study_page
from service.web.studies.plan_form import PlanForm, measure_of
from service.web.studies.questionnaire_form import question_names
from service.web.tools import names_for_forms

routes = APIRouter(prefix="/studies")

Answer = Annotated[Data, Body()]


def _beginning(
    _: Maker, credentials: Shown, scenario: Name = "", game: Name = "", at: At = None
) -> tuple[Scenario, dict[str, Any]]:
    """A new study's scenario, and the part of its plan that says where its plays start."""
    if not game:
        return shipped_scenario(scenario), {"scenario": scenario}
    if not credentials.runs(game):
        raise Forbidden("That is not one of your games.")
    reading = credentials.app.reading
    point = BranchPoint(game=game, at=reading.version(game) if at is None else at)
    return reading.scenario(game, Viewer(ANALYST)), {"branch": point}


Beginning = Annotated[tuple[Scenario, dict[str, Any]], Depends(_beginning)]


@routes.get("")
def studies(app: App, maker: Maker, credentials: Shown) -> HTMLResponse:
    return page(
        "studies/list.html",
        studies=sorted(list_studies(app, maker), key=lambda each: each.registered, reverse=True),
        scenarios={name: shipped_scenario(name).name for name in shipped_ids()},
        games={game.id: name_of(app, game) for game in own_games(credentials)},
    )


@routes.get("/new", dependencies=[MAKERS_ONLY])
def new_study(beginning: Beginning) -> HTMLResponse:
    scenario, start = beginning
    form = PlanForm(scenario)
    setup = {"schema": form.schema(), "value": form.value(), **names_for_forms(scenario)}
    return page("studies/new.html", scenario=scenario, branch=start.get("branch"), setup=setup)


@routes.post("/drafts")
def plan_from_the_form(beginning: Beginning, answer: Answer) -> dict[str, Any]:
    """The page then registers it through the API."""
    scenario, start = beginning
    return PlanForm(scenario).plan(answer, start).as_data()


@routes.get("/{study}/plan")
def plan(app: App, credentials: Shown, study: AnalystsStudy) -> HTMLResponse:
    ledger = app.studies.ledger(study)
    forms = ledger.plan.forms_with(ledger.scenario)
    names = {key: each.name for key, each in ledger.plan.code_by_id.items()}
    return study_page(
        "plan",
        credentials,
        study,
        planned=ledger.as_first_played(by_bots=False),
        history=app.study_progress.study(study).history,
        forms=forms,
        names=names | question_names(ledger.plan.questionnaires, forms),
        settings=settings,
        measure_of=measure_of,
    )


@routes.get("/{study}/revise")
def revise(app: App, credentials: Shown, study: AnalystsStudy) -> HTMLResponse:
    ledger = app.studies.ledger(study)
    form = PlanForm(ledger.scenario, ledger.plan, has_begun=bool(ledger.plays))
    edition = ledger.edition
    setup = {"schema": form.schema(), "value": form.value(), "study": study, "edition": edition}
    setup |= names_for_forms(ledger.scenario)
    return study_page("revise", credentials, study, setup=setup)


@routes.post("/{study}/drafts")
def revision_from_the_form(app: App, study: AnalystsStudy, answer: Answer) -> dict[str, Any]:
    ledger = app.studies.ledger(study)
    start = ledger.plan.model_dump(include={"scenario", "branch", "seed"})
    return PlanForm(ledger.scenario, ledger.plan).plan(answer, start).as_data()
