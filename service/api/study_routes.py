"""Routes for planning a study, and for its plays and links."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field, StrictBool
from starlette.datastructures import FormData

from domain.errors import Malformed
from domain.scenario import Scenario
from domain.studies.plan import Plan
from domain.values import Model, Name
from scenarios.loading.assembly import MAX_TOTAL_BYTES
from scenarios.loading.plans import read_plan
from service.access.accounts import Account
from service.api.answers import Reply, answering
from service.api.callers import MAKERS_ONLY, App, Credentials, Maker, Shown
from service.api.idempotency import Once
from service.api.limits import accepts
from service.api.problems import documented
from service.api.scenario_routes import examined
from service.api.study_callers import AnalystsStudy, require_running
from service.api.uploads import FILE, FILES, TEXT, SentForm, documented_form, files_in, text_in
from service.demo import demo_study
from service.store.idempotency import Claim
from service.studies.plays import Exclusion, NewPlays, PlaysStarted
from service.studies.progress import PlayProgress, Study, StudySummary
from service.studies.questionnaires import PaperAnswer

routes = APIRouter(prefix="/v1", tags=["Studies"], responses=documented(409))

Edition = Annotated[int, Query(description="That you revised. If there is a later one, it is kept")]

_PROOF = "The umpire's, of that game. The admin and the game's owner need none"


class NewStudy(Model):
    plan: Plan
    token: Name = Field(default="", description=_PROOF)


class Joining(Model):
    treatment: Name
    token: Name = Field(default="", description=_PROOF)


class Settlement(Model):
    forecast: Name = Field(description="QUESTIONNAIRE/FIELD")
    happened: StrictBool


class StudyLink(Model):
    holder: str
    token: str | None = Field(description="None if it has been revoked")


@routes.get("/studies")
def list_studies(app: App, maker: Maker) -> list[StudySummary]:
    """A facilitator is shown only their own."""
    studies = app.accounts.studies(maker) if maker else app.register.studies()
    return [app.study_progress.summary(study) for study in studies]


@routes.post("/studies", status_code=201)
def register_a_study(credentials: Shown, maker: Maker, new: NewStudy, once: Once) -> Study:
    """Its plan goes into the register. Its scenario is a shipped one, or a stored game's."""
    return _registered(credentials, maker, new, None, once.claim(maker, new))


@routes.post(
    "/uploads/studies",
    status_code=201,
    openapi_extra=documented_form("plan", plan=FILE, files=FILES, token=TEXT),
)
@accepts(MAX_TOTAL_BYTES)
def register_from_files(credentials: Shown, maker: Maker, form: SentForm, once: Once) -> Study:
    """`plan` is YAML or JSON. `files` are its scenario's, if that is your own."""
    new = NewStudy(plan=_plan_in(form), token=text_in(form, "token"))
    files = files_in(form, "files")
    own = credentials.app.workers.wait_for(examined, files).playable() if files else None
    return _registered(credentials, maker, new, own, once.claim(maker, form))


@routes.post("/demo-studies", dependencies=[MAKERS_ONLY], **answering(Study))
async def make_the_demo_study(app: App, maker: Maker, reply: Reply, once: Once) -> Response:
    """Played by bots, with one planted effect and one null one."""
    return await reply.following(demo_study(app, maker, once.claim(maker, "demo")))


@routes.get("/studies/{study}")
def study(app: App, study: AnalystsStudy) -> Study:
    return app.study_progress.study(study)


@routes.put("/studies/{study}/plan")
def revise(app: App, study: AnalystsStudy, plan: Plan, edition: Edition) -> Study:
    """Once play has begun, it can only be added to. What is added is marked so."""
    app.workers.wait_for(app.planning.revise, study, plan, edition)
    return app.study_progress.study(study)


@routes.put("/studies/{study}/plan-file", openapi_extra=documented_form("plan", plan=FILE))
def revise_from_a_file(app: App, study: AnalystsStudy, form: SentForm, edition: Edition) -> Study:
    return revise(app, study, _plan_in(form), edition)


@routes.get("/studies/{study}/plays")
def plays(app: App, study: AnalystsStudy) -> list[PlayProgress]:
    return app.study_progress.plays(study)


@routes.post("/studies/{study}/plays", **answering(PlaysStarted))
async def start_plays(
    app: App, study: AnalystsStudy, asked: NewPlays, reply: Reply, once: Once
) -> Response:
    """Each gets the next treatment that the plan's seed gives."""
    claim = once.claim_of(study, "analyst", asked)
    return await reply.following(app.plays.start(study, asked, claim))


@routes.put("/studies/{study}/plays/{game}", status_code=204)
def take_a_game_in(credentials: Shown, study: AnalystsStudy, game: Name, joining: Joining) -> None:
    """A game that is here already, or has been imported. It is marked as not assigned."""
    require_running(credentials, game, joining.token)
    credentials.app.plays.take_in(study, game, joining.treatment)


@routes.put("/studies/{study}/plays/{game}/exclusion", status_code=204)
def leave_out(app: App, study: AnalystsStudy, game: Name, why: Exclusion) -> None:
    app.plays.leave_out(study, game, why)


@routes.delete("/studies/{study}/plays/{game}/exclusion", status_code=204)
def put_back(app: App, study: AnalystsStudy, game: Name) -> None:
    app.plays.put_back(study, game)


@routes.put("/studies/{study}/plays/{game}/settlement", status_code=204)
def settle_a_forecast(app: App, study: AnalystsStudy, game: Name, said: Settlement) -> None:
    app.plays.settle(study, game, said.forecast, happened=said.happened)


@routes.put("/studies/{study}/plays/{game}/questionnaires/{questionnaire}", status_code=204)
def enter_from_paper(
    app: App, study: AnalystsStudy, game: Name, questionnaire: Name, paper: PaperAnswer
) -> None:
    app.questionnaires.enter(study, game, questionnaire, paper)


@routes.get("/studies/{study}/links")
def links(app: App, study: AnalystsStudy) -> list[StudyLink]:
    return [StudyLink(holder=who, token=token) for who, token in app.study_links.of(study).items()]


@routes.post("/studies/{study}/links", status_code=201)
def add_a_coder(app: App, study: AnalystsStudy, once: Once) -> StudyLink:
    coder = app.study_links.add_coder(study, once.claim_of(study, "analyst"))
    return StudyLink(holder=coder, token=app.study_links.of(study)[coder])


@routes.put("/studies/{study}/links/{holder}")
def replace_a_link(app: App, study: AnalystsStudy, holder: Name) -> StudyLink:
    app.study_links.replace(study, holder)
    return StudyLink(holder=holder, token=app.study_links.of(study)[holder])


@routes.delete("/studies/{study}/links/{holder}", status_code=204)
def revoke_a_link(app: App, study: AnalystsStudy, holder: Name) -> None:
    app.study_links.replace(study, holder, revokes=True)


def _registered(
    credentials: Credentials,
    maker: Account | None,
    new: NewStudy,
    own: Scenario | None,
    claim: Claim | None,
) -> Study:
    app = credentials.app
    if new.plan.branch:
        require_running(credentials, new.plan.branch.game, new.token)
    study = app.workers.wait_for(app.planning.register, new.plan, own, claim)
    app.accounts.note_study(maker, study)
    return app.study_progress.study(study)


def _plan_in(form: FormData) -> Plan:
    if len(files := files_in(form, "plan")) != 1:
        raise Malformed("Choose one file to send as the 'plan'.")
    return read_plan(files[0])
