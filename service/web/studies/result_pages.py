"""The pages on which a study's plays are coded and compared. Both ask the API for all they show."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from service.api.callers import Shown
from service.api.study_callers import AnalystsStudy, AtAStudy
from service.store.studies import ANALYSTS
from service.web.studies.layout import study_page

routes = APIRouter(prefix="/studies/{study}")


@routes.get("/coding")
def coding(credentials: Shown, caller: AtAStudy) -> HTMLResponse:
    reconciles = caller.holder == ANALYSTS
    setup = {"you": caller.holder, "reconciles": reconciles}
    return study_page("coding", credentials, caller.study, is_a_coder=not reconciles, setup=setup)


@routes.get("/findings")
def findings(credentials: Shown, study: AnalystsStudy) -> HTMLResponse:
    return study_page("findings", credentials, study)
