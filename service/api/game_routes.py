"""Routes for playing one game and looking back over it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import SkipValidation
from pydantic_core import to_json

from domain.engine.commands import AnyCommand, Command, read_command
from domain.errors import Illegal
from domain.events import Signed
from domain.scenario import Scenario
from domain.values import Name
from projections.views.game_view import GameView
from service.api import models
from service.api.callers import After, App, At, Credentials, GameId, Looking, Seated, Shown, When
from service.api.downloads import downloading, long_download
from service.api.idempotency import Key, Once
from service.api.models import EventModel
from service.api.problems import documented
from service.games.new_games import Terms
from service.games.previews import Preview
from service.games.reading import Moment

MAX_PAGE = 10_000


routes = APIRouter(tags=["Game"])


@routes.get("", response_model=GameView)
def view(app: App, caller: Seated, viewer: Looking, moment: When) -> Response:
    """What the caller sees: now, or at an event, a turn, a phase or a time."""
    seen = app.reading.view(caller.game, viewer, moment)
    return Response(seen.as_json(), media_type="application/json")


@routes.post("/commands", response_model=models.CommandAccepted, responses=documented(409))
async def command(
    credentials: Shown,
    game: GameId,
    given: Annotated[SkipValidation[AnyCommand], Body()],
    key: Key = None,
) -> Response:
    """Stored whole, signed and on disk before the reply. The same key gives the same reply."""
    # A trip to a thread costs as much as the rules do, so it is all done in one.
    return await run_in_threadpool(carry_out, credentials, game, lambda: read_command(given), key)


def carry_out(
    credentials: Credentials,
    game: str,
    read: Callable[[], Command],
    key: str | None,
    signed: Signed | None = None,
) -> Response:
    app, caller = credentials.app, credentials.admit(game)
    try:
        version, events, receipt = app.playing.command(caller, read(), key, signed)
    except Illegal as illegal:
        illegal.message += f" (Rule: {app.reading.rule_cited(game, illegal.rule)})"
        raise
    shown = [event.as_data() for event in events]
    reply = to_json({"version": version, "events": shown, "receipt": receipt})
    return Response(reply, media_type="application/json")


@routes.post("/previews", responses=documented(409))
def preview(
    app: App, caller: Seated, given: Annotated[SkipValidation[AnyCommand], Body()]
) -> Preview:
    """What each player and the projector would be told of a command, up to its first roll."""
    return app.previews.of(caller, read_command(given))


@routes.post("/branches", status_code=201, responses=documented(409))
def branch(app: App, caller: Seated, new: models.NewBranch, once: Once) -> models.BranchOpened:
    """A playable game that shares this one's first events."""
    terms = new.terms(once.claim(caller, new))
    game, tokens, at, parent, _ = app.new_games.branch(caller, new.at, new.dice, terms)
    return models.BranchOpened(id=game, tokens=tokens, at=at, moved=at != new.at, parent=parent)


@routes.post("/continuation", status_code=201, responses=documented(409))
def carry_on(
    app: App, caller: Seated, asked: models.Continuation | None = None, _: Key = None
) -> models.BranchOpened:
    """Take back the ending, in a branch that the same tokens open. A game has at most one."""
    [ended] = app.games(caller.game)
    notebook = partial(app.notebooks.carried_over, caller)
    opened = app.new_games.carry_on(
        caller, Terms(ended.name, asked.person if asked else None), notebook
    )
    game, tokens, at, parent, _outcome = opened
    return models.BranchOpened(id=game, tokens=tokens, at=at, moved=False, parent=parent)


@routes.get("/events")
def events(
    app: App,
    caller: Seated,
    viewer: Looking,
    after: After = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 1000,
) -> models.Events:
    """Those that the caller may see. Fewer than `limit` means that there are no more."""
    version = app.reading.version(caller.game)
    found = app.reading.events(caller.game, viewer, after, version, limit)
    return models.Events(events=[EventModel.of(event) for event in found], version=version)


@routes.get("/story")
def story(
    app: App, caller: Seated, viewer: Looking, after: After = 0, at: At = None
) -> models.Story:
    """The log in sentences, for at most 10,000 events at a time."""
    version = app.reading.locate(caller.game, Moment(at))
    upto = min(version, after + MAX_PAGE)
    retracted = app.reading.stories.retracted(caller.game, viewer, version)
    lines = list(app.reading.stories.lines(caller.game, viewer, after, upto))
    return models.Story(lines=lines, retracted=retracted, version=upto)


@routes.get("/scenario")
def scenario(app: App, caller: Seated, viewer: Looking) -> Scenario:
    """The game's own copy, with the briefs that the caller may read."""
    return app.reading.scenario(caller.game, viewer)


@routes.get("/tracks")
def tracks(app: App, caller: Seated, viewer: Looking, at: At = None) -> models.Tracks:
    """Each track's history, without what has been retracted."""
    return models.Tracks(tracks=app.reading.tracks(caller.game, viewer, at))


@routes.get("/arguments")
def arguments(app: App, caller: Seated, viewer: Looking, at: At = None) -> models.Arguments:
    return models.Arguments(arguments=app.reading.arguments(caller.game, viewer, at))


@routes.get("/facts")
def facts(app: App, caller: Seated, viewer: Looking, q: Name = "") -> models.Facts:
    """The latest 50 that stand and hold all the words of `q`, however old they are."""
    return models.Facts(facts=app.reading.facts(caller.game, viewer, q))


@routes.get("/board")
def board(app: App, caller: Seated, viewer: Looking) -> models.BoardNow:
    return models.BoardNow(pieces=app.reading.board(caller.game, viewer))


@routes.get("/phases")
def phases(app: App, caller: Seated) -> models.Phases:
    with app.reading.history(caller.game) as history:
        return models.Phases(phases=history.phases())


@routes.get("/effects", responses=documented(409))
def effects(app: App, caller: Seated) -> dict[str, Any]:
    """JSON Schema for the `effects` of a ruling, for the table as it stands."""
    return app.reading.ruling_schema(caller)


@routes.get("/record", **downloading("jsonl"))
async def record(app: App, caller: Seated, viewer: Looking) -> Response:
    """The caller's copy, for `whitecell verify`."""
    write = partial(app.reading.write_record, caller.game, viewer)
    return await long_download(app.workers, write, caller.game, "jsonl")
