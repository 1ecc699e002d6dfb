"""A study's links: handing them out, and turning one into a cookie."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from domain.values import Id, Name
from service.api.callers import STUDY_COOKIE, App, Shown
from service.api.study_callers import AnalystsStudy
from service.errors import Unauthenticated
from service.store.studies import ANALYSTS
from service.web.handout_pages import way_in_for
from service.web.joining import Link, remember
from service.web.rendering import page
from service.web.studies.layout import makes_studies, study_page

routes = APIRouter(prefix="/studies/{study}")


@routes.get("/links")
def links(app: App, credentials: Shown, study: AnalystsStudy, request: Request) -> HTMLResponse:
    way_in = way_in_for(request, may_open=credentials.is_admin)
    return study_page("links", credentials, study, tokens=app.study_links.of(study), way_in=way_in)


@routes.get("/join")
def joining() -> HTMLResponse:
    return page("studies/join.html")


@routes.post("/join")
def join(
    app: App, credentials: Shown, study: Name, link: Link, request: Request, response: Response
) -> dict[str, str]:
    with credentials.showing(link.token).counting_failures():
        if not (holder := app.study_links.holder_of(study, link.token)):
            raise Unauthenticated("It may have been replaced or revoked.")
    remember(request, response, STUDY_COOKIE + study, link.token, "/")
    return {"next": f"/studies/{study}" + ("" if holder == ANALYSTS else "/coding")}


@routes.post("/leave")
def leave(credentials: Shown, study: Id) -> Response:
    response = RedirectResponse("/studies" if makes_studies(credentials) else "/", 303)
    response.delete_cookie(STUDY_COOKIE + study)
    return response
