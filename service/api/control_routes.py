"""Routes for messages, injects and attachments. Commands change them."""

from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from domain.attachments import MAX_FILE_BYTES, MEDIA_TYPES, Attachment, Sha256
from domain.values import MAX_INTEGER, Model, Name
from projections.views.inject_list import InjectView
from projections.views.mailbox import Wanted
from service.api.callers import App, At, Looking, Seated
from service.api.downloads import downloading, long_download
from service.api.limits import accepts
from service.api.problems import documented
from service.api.uploads import FILE
from service.games.mail import Messages
from service.games.reading import Moment

routes = APIRouter(tags=["Control"])

_ANY_FILE = {"application/octet-stream": {"schema": FILE}}


class Injects(Model):
    injects: list[InjectView]


@routes.get("/messages")
def messages(
    app: App, caller: Seated, viewer: Looking, wanted: Annotated[Wanted, Depends()], at: At = None
) -> Messages:
    """Those that the caller may read, with the state of each request and review."""
    upto = None if at is None else app.reading.locate(caller.game, Moment(at))
    return app.mail.messages(caller.game, viewer, wanted, upto)


@routes.get("/injects")
def injects(app: App, caller: Seated, viewer: Looking, at: At = None) -> Injects:
    """Control's timeline."""
    return Injects(injects=app.reading.injects(caller.game, viewer, at))


@routes.put(
    "/files", responses=documented(409), openapi_extra={"requestBody": {"content": _ANY_FILE}}
)
@accepts(MAX_FILE_BYTES)
async def upload(app: App, caller: Seated, request: Request, name: Name) -> Attachment:
    """Put the reply among a message's `attachments`. The same file is stored only once."""
    return await run_in_threadpool(app.attachments.upload, caller, name, await request.body())


@routes.get("/files/{sha256}", response_class=Response, responses={200: {"content": _ANY_FILE}})
def attachment(
    app: App,
    caller: Seated,
    viewer: Looking,
    sha256: Sha256,
    event: Annotated[
        int | None,
        Query(ge=1, le=MAX_INTEGER, description="That names it, unless the scenario does"),
    ] = None,
) -> Response:
    found, content = app.attachments.download(caller.game, viewer, sha256, event)
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(found.name, safe='')}"}
    return Response(content, media_type=MEDIA_TYPES[found.ending], headers=saved_as)


@routes.get("/bundle", **downloading("zip"))
async def bundle(app: App, caller: Seated, viewer: Looking) -> Response:
    """The caller's copy of the record, with the attachments that it names."""
    write = partial(app.attachments.write_bundle, caller.game, viewer)
    return await long_download(app.workers, write, caller.game, "zip")
