"""Routes about records from anywhere."""

from functools import partial
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from domain.record.findings import Audit
from domain.record.register import WholeRegister
from service.api.callers import ADMIN_ONLY, App
from service.api.idempotency import Once
from service.api.limits import accepts
from service.api.models import ServerKey
from service.api.problems import documented
from service.api.record_uploads import DOCUMENTED_BODY, MAX_RECORD_BYTES, KeyInQuery, uploaded
from service.games.importing import Arrival

routes = APIRouter(prefix="/v1", tags=["Audit"], dependencies=[ADMIN_ONLY])


@routes.get("/key")
def verifier_key(app: App) -> ServerKey:
    """The public key that this installation's records are checked with."""
    return ServerKey(key=str(app.key))


@routes.get("/register", response_model_exclude_defaults=True)
def register(app: App) -> WholeRegister:
    """Every game that has started or ended here, for `whitecell register FILE`."""
    return app.register.whole()


@routes.post("/audits", openapi_extra=DOCUMENTED_BODY)
@accepts(MAX_RECORD_BYTES)
async def audit_record(app: App, request: Request, key: KeyInQuery = None) -> Audit:
    """The audit summary of a record, whatever its verdict. Nothing is stored."""
    async with uploaded(request, key) as upload:
        return await app.workers.do(upload.given_to, app.auditing.record)


@routes.post(
    "/imports",
    status_code=201,
    openapi_extra=DOCUMENTED_BODY,
    responses=documented(409) | {200: {"model": Arrival, "description": "It was already here"}},
)
@accepts(MAX_RECORD_BYTES)
async def import_record(
    app: App, request: Request, response: Response, once: Once, key: KeyInQuery = None
) -> Arrival:
    """Store the game of a verified record, to view, report on and branch."""
    async with uploaded(request, key) as upload:
        claim = once.claim(None, await run_in_threadpool(upload.digest))
        arrival = await app.workers.do(upload.given_to, partial(app.importing.record, claim=claim))
    if not arrival.is_new:
        response.status_code = HTTPStatus.OK
    return arrival
