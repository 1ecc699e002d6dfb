"""Every error as RFC 9457 problem details."""

import logging
from http import HTTPStatus
from typing import Any

from eventsourcing.persistence import PersistenceError
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import Field
from starlette.exceptions import HTTPException

from domain.errors import Forbidden, Illegal, Malformed, NotFound, Refusal, Stale, dotted, plainly
from domain.values import Model
from service.errors import Damaged, TooLarge, TooMany, Unauthenticated, Unavailable

MEDIA_TYPE = "application/problem+json"

_KINDS: dict[type[Refusal], tuple[int, str]] = {
    Unauthenticated: (401, "unauthenticated"),
    Forbidden: (403, "forbidden"),
    NotFound: (404, "not-found"),
    Illegal: (409, "illegal"),
    Stale: (409, "stale"),
    TooLarge: (413, "too-large"),
    Malformed: (422, "malformed"),
    TooMany: (429, "too-many"),
    Damaged: (500, "damaged"),
    Unavailable: (503, "unavailable"),
}

log = logging.getLogger(__name__)


class Problem(Model):
    type: str
    title: str
    status: int
    detail: str
    field: str | None = Field(default=None, description="The part of the input that is at fault")
    rule: str | None = Field(default=None, description="The rule that forbids it")


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
    return {s: {"description": HTTPStatus(s).phrase, "content": content} for s in statuses}


def status_of(refusal: Refusal) -> tuple[int, str]:
    return next(kind for cls, kind in _KINDS.items() if isinstance(refusal, cls))


def response_to(refusal: Refusal) -> JSONResponse:
    status, kind = status_of(refusal)
    rule = refusal.rule if isinstance(refusal, Illegal) else None
    response = _response(status, kind, str(refusal), field=dotted(refusal.path) or None, rule=rule)
    response.headers.update(headers_of(refusal))
    return response


def headers_of(refusal: Refusal) -> dict[str, str]:
    match refusal:
        case Unauthenticated():
            return {"WWW-Authenticate": "Bearer"}
        case TooMany():
            return {"Retry-After": str(refusal.wait)}
        case Unavailable():
            return {"Retry-After": "2"}
    return {}


def _response(status: int, kind: str, detail: str, **more: str | None) -> JSONResponse:
    problem = Problem(
        type=f"urn:whitecell:problem:{kind}",
        title=HTTPStatus(status).phrase,
        status=status,
        detail=detail,
        **more,
    )
    body = problem.model_dump(exclude_none=True)
    return JSONResponse(body, status, media_type=MEDIA_TYPE)


def explain_errors(api: FastAPI) -> None:
    @api.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> JSONResponse:
        return response_to(refusal)

    @api.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return response_to(Malformed(f"The body is not JSON: {first['ctx']['error']}."))
        refusal = Malformed(plainly(first["type"], first["msg"]))
        refusal.path = tuple(first["loc"][1:] or first["loc"])
        return response_to(refusal)

    @api.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        if error.status_code == HTTPStatus.BAD_REQUEST:
            return response_to(Malformed("The body is not JSON in UTF-8, or it nests too deeply."))
        if error.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return response_to(TooLarge(f"{error.detail}."))
        response = _response(error.status_code, "http", f"{error.detail}.")
        response.headers.update(error.headers or {})
        return response

    @api.exception_handler(PersistenceError)
    async def store_is_away(_: Request, error: PersistenceError) -> JSONResponse:
        log.warning("The store failed: %s", error)
        return response_to(Unavailable("The store can't be reached. Try again."))

    @api.exception_handler(Exception)
    async def fault(_: Request, error: Exception) -> JSONResponse:
        # Its message could hold a secret, so it goes nowhere. The log has its type and place.
        return _response(500, "fault", "Something went wrong on the server. Its log says where.")
