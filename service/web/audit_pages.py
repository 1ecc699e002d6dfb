"""The audit summary of an uploaded record, or of a seat's own copy, and the form to import one."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool

from domain.errors import Malformed, Stale
from domain.record.findings import Audit
from domain.seats import ANALYST
from projections.reports.audit_summary import senders_and_odds
from service.access.caller import Caller
from service.api.callers import ADMIN_ONLY, App, Seated
from service.api.limits import accepts
from service.api.problems import status_of
from service.api.record_uploads import MAX_RECORD_BYTES, uploaded
from service.web.rendering import page

routes = APIRouter(dependencies=[ADMIN_ONLY])
seat_routes = APIRouter()


@routes.get("/audit")
def form(app: App) -> HTMLResponse:
    return _page(app)


@routes.post("/audit")
@accepts(MAX_RECORD_BYTES)
async def audit(app: App, request: Request) -> HTMLResponse:
    return await _audit_upload(app, request)


@routes.post("/import")
@accepts(MAX_RECORD_BYTES)
async def bring_in(app: App, request: Request) -> Response:
    try:
        async with uploaded(request) as upload:
            arrival = await app.workers.do(upload.given_to, app.importing.record)
    except (Malformed, Stale) as refusal:
        return _page(app, refusal=refusal)
    return RedirectResponse(f"/games/{arrival.id}/{ANALYST}", status_code=303)


@seat_routes.get("/audit")
async def own_copy(app: App, caller: Seated) -> HTMLResponse:
    found = await app.workers.do(app.auditing.copy, caller.game, caller.viewer)
    return await run_in_threadpool(_page, app, caller, found, is_own_copy=True)


@seat_routes.post("/audit")
@accepts(MAX_RECORD_BYTES)
async def audit_from_a_seat(app: App, caller: Seated, request: Request) -> HTMLResponse:
    return await _audit_upload(app, request, caller)


async def _audit_upload(app: App, request: Request, caller: Caller | None = None) -> HTMLResponse:
    try:
        async with uploaded(request) as upload:
            found = await app.workers.do(upload.given_to, app.auditing.record)
    except Malformed as refusal:
        return _page(app, caller, refusal=refusal)
    return await run_in_threadpool(_page, app, caller, found)


def _page(
    app: App,
    caller: Caller | None = None,
    audit: Audit | None = None,
    *,
    refusal: Malformed | Stale | None = None,
    is_own_copy: bool = False,
) -> HTMLResponse:
    return page(
        "audit.html",
        status=status_of(refusal)[0] if refusal else 200,
        chair=f"/games/{caller.game}/{caller.seat}" if caller else "",
        scenario=caller and app.reading.scenario(caller.game, caller.viewer),
        audit=audit,
        senders_and_odds=senders_and_odds(audit) if audit else (),
        refusal=refusal,
        is_own_copy=is_own_copy,
        own_key=app.key,
    )
