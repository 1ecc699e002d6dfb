"""Replying with an analyst's answer: as JSON, or as JSON Lines that tell of its progress first."""

from collections.abc import AsyncIterator, Callable, Iterable
from functools import partial
from typing import Annotated, Any, ParamSpec

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from pydantic_core import to_json

from domain.errors import Refusal
from projections.documents.blocks import Block, Moment
from projections.documents.html import as_html
from service.analysis.reports import Told
from service.errors import Unavailable
from service.jobs.playout_pool import Job, Progress, next_step

P = ParamSpec("P")

LINES = "application/jsonl"

_JSON = "application/json"
_ABOUT_THE_LINES = (
    f"With `Accept: {LINES}`: lines of `done` and `total`, and then one with the `result` and the"
    " same in `html`, or else with an `error`. To cancel, hang up."
)


def answering(model: type[BaseModel], status: int = 200) -> dict[str, Any]:
    """What a route that uses `Reply` tells the OpenAPI document."""
    lines = {"description": _ABOUT_THE_LINES, "content": {LINES: {"schema": {"type": "string"}}}}
    return {"response_model": model, "status_code": status, "responses": {status: lines}}


class _Reply:
    def __init__(self, request: Request) -> None:
        self._request = request
        self.is_in_lines = LINES in request.headers.get("accept", "")

    async def to(
        self, question: Callable[P, Told[Any]], *args: P.args, **named: P.kwargs
    ) -> Response:
        """It is worked out, and written out, by a worker."""
        written, kind = (_last_line, LINES) if self.is_in_lines else (_as_json, _JSON)
        workers = self._request.app.state.whitecell.workers
        body = await workers.do(_answered, partial(question, *args, **named), written)
        return Response(body, media_type=kind)

    async def following(
        self, job: Job[Any], whole: Callable[[Any], Response] | None = None
    ) -> Response:
        """`whole` makes the reply of what was found, if that is not to be JSON."""
        steps = self._steps(job)
        step = await anext(steps)  # Before the reply begins, so that a refusal has its status.
        if self.is_in_lines:
            return StreamingResponse(_lines(step, steps), media_type=LINES)
        async for step in steps:  # noqa: B007
            pass
        assert isinstance(step, Told)
        if whole:
            return whole(step.found)
        return Response(await run_in_threadpool(_as_json, step), media_type=_JSON)

    async def _steps(self, job: Job[Any]) -> AsyncIterator[Progress | Told[Any]]:
        try:
            while isinstance(step := await run_in_threadpool(next_step, job), Progress):
                if (
                    self._request.app.state.subscriptions.closed
                    or await self._request.is_disconnected()
                ):
                    raise Unavailable("It was cancelled, or the server is stopping.")
                yield step
        finally:
            job.close()
        yield step if isinstance(step, Told) else Told(step, ())


async def _reply(request: Request) -> _Reply:
    return _Reply(request)


Reply = Annotated[_Reply, Depends(_reply)]


async def _lines(
    step: Progress | Told[Any], steps: AsyncIterator[Progress | Told[Any]]
) -> AsyncIterator[bytes]:
    try:
        while isinstance(step, Progress):
            yield to_json({"done": step.done, "total": step.total}) + b"\n"
            step = await anext(steps)
        yield await run_in_threadpool(_last_line, step)
    except Refusal as refusal:
        yield to_json({"error": str(refusal)}) + b"\n"


def _answered(question: Callable[[], Told[Any]], written: Callable[[Told[Any]], bytes]) -> bytes:
    return written(question())


def _as_json(told: Told[Any]) -> bytes:
    return to_json(told.found, by_alias=True)


def _last_line(told: Told[Any]) -> bytes:
    html = in_html(told.document)
    return to_json({"result": told.found, "html": html}, by_alias=True) + b"\n"


def in_html(document: Iterable[Block]) -> str:
    return str(as_html(document, _link_to))


def _link_to(moment: Moment) -> str:
    return f"/games/{moment.game}?at={moment.n}"
