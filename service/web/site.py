"""Adds the pages to the API."""

import mimetypes
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from domain.errors import Refusal
from service.api.app import GAME_ROUTES
from service.api.problems import headers_of, response_to, status_of
from service.errors import Unauthenticated
from service.web import (
    analysis_pages,
    audit_pages,
    authoring_pages,
    changes,
    comparing,
    gallery,
    game_pages,
    handout_pages,
    home,
    inject_panel,
    joining,
    mail_panel,
    notification_page,
    people_panel,
    questionnaire_sheet,
    reference,
    signing_in,
)
from service.web.differences import Differences
from service.web.rendering import page
from service.web.room import Room
from service.web.security import BrowserGuard
from service.web.studies import link_pages, plan_pages, play_pages, result_pages

CHAIR = "/games/{id}/{chair}"
"""A seat's cookie is sent only beneath its own address, so one browser can hold several seats."""

SEAT_PAGES = (
    game_pages.routes,
    changes.routes,
    mail_panel.routes,
    inject_panel.routes,
    people_panel.routes,
    questionnaire_sheet.routes,
    comparing.routes,
    handout_pages.routes,
    joining.seat_routes,
    notification_page.routes,
    signing_in.seat_routes,
    analysis_pages.seat_routes,
    audit_pages.seat_routes,
)

# Python asks the system, and Windows often says that a script is plain text, which no browser runs.
_FILE_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def add_pages(api: FastAPI, room: Room) -> None:
    api.state.room = room
    api.state.differences = Differences()
    api.add_middleware(signing_in.with_sign_in_cookie, api)
    api.add_middleware(BrowserGuard)
    for pages in (
        home,
        analysis_pages,
        audit_pages,
        authoring_pages,
        gallery,
        joining,
        reference,
        signing_in,
        plan_pages,
        play_pages,
        result_pages,
        link_pages,
    ):
        api.include_router(pages.routes, include_in_schema=False)
    for suffix, media_type in _FILE_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    api.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for routes in SEAT_PAGES:
        api.include_router(routes, prefix=CHAIR, include_in_schema=False)
    for routes in GAME_ROUTES:
        api.include_router(routes, prefix=f"{CHAIR}/api", include_in_schema=False)

    @api.exception_handler(Refusal)
    def refused(request: Request, refusal: Refusal) -> Response:
        if _wants_a_page(request):
            may_help = (
                isinstance(refusal, Unauthenticated) and api.state.whitecell.accounts.provider
            )
            link = may_help and signing_in.sign_in_link(request)
            status = status_of(refusal)[0]
            shown = page("refused.html", status, message=refusal.message, sign_in_link=link)
            shown.headers.update(headers_of(refusal))
            return shown
        return response_to(refusal)

    for slip in (HTTPException, RequestValidationError):
        api.add_exception_handler(slip, partial(_wrong_address, api.exception_handlers[slip]))


async def _wrong_address(
    as_a_problem: Callable[..., Any], request: Request, error: Exception
) -> Response:
    problem: Response = await as_a_problem(request, error)
    if request.method != "GET" or not _wants_a_page(request):
        return problem
    message = "There is no page at this address. Check that the whole link was copied."
    return page("refused.html", problem.status_code, message=message, sign_in_link=None)


def _wants_a_page(request: Request) -> bool:
    accepts_one = "text/html" in request.headers.get("accept", "")
    return accepts_one and not request.url.path.startswith("/v1/")
