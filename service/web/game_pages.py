"""One seat's pages for one game, and the pieces that keep them up to date."""

from typing import Any

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from domain.seats import OBSERVER, SCRIBE, UMPIRE, WHITE_CELL
from domain.secrecy import Viewer
from projections.drawing.terrain import draw_terrain
from service.api.callers import After, App, At, Looking, Seated, Shown
from service.api.game_routes import MAX_PAGE
from service.application import Whitecell
from service.reading import Moment
from service.seating import Caller
from service.web.frames import Framer
from service.web.rendering import page
from service.web.room import Room
from service.web.tools import moment_forms, names_for_forms, tools_for

REEL_EVENTS = 250

routes = APIRouter()


@routes.get("")
def table(app: App, caller: Seated, viewer: Looking) -> HTMLResponse:
    return _table_page("table.html", app, caller, viewer)


@routes.get("/projector")
def projector(app: App, caller: Seated) -> HTMLResponse:
    return _table_page("projector.html", app, caller, Viewer(OBSERVER))


@routes.get("/live")
def live(app: App, caller: Seated, viewer: Looking, after: After = 0) -> dict[str, Any]:
    """The game as it stands, with the log since `after`."""
    game, reading = caller.game, app.reading
    view = reading.view(game, viewer)
    scenario = reading.scenario(game, viewer)
    framer = Framer(scenario, reading.tracks(game, viewer, view.version))
    told_to = min(view.version, after + MAX_PAGE)
    is_own_view = viewer.seat == caller.seat

    def answers_for(seat: str) -> bool:
        return is_own_view and caller.seat in (seat, UMPIRE, SCRIBE)

    return {
        **view.model_dump(include={"version", "started", "ended"}),
        "frame": framer.frame(view),
        "log": framer.log(reading.story(game, viewer, after, told_to)),
        "toldTo": told_to,
        "retracted": reading.retracted(game, viewer, view.version),
        "pieces": {piece.id: {"name": piece.name, "place": piece.place} for piece in view.pieces},
        "prompts": [prompt for prompt in view.prompts if answers_for(prompt.seat)],
        "actions": [action for action in view.actions if answers_for(action.seat)],
        "tools": tools_for(caller.seat, view, scenario) if is_own_view else [],
    }


@routes.get("/reel")
def reel(app: App, caller: Seated, viewer: Looking, after: After = 0) -> dict[str, Any]:
    """A frame for each line of the log in a run of events, so that the slider needn't wait."""
    game, reading = caller.game, app.reading
    upto = min(after + REEL_EVENTS, reading.version(game))
    stops = [line.n for line in reading.story(game, viewer, after, upto)]
    framer = Framer(reading.scenario(game, viewer), reading.tracks(game, viewer, upto))
    return framer.reel(reading.views(game, viewer, stops) if stops else ())


@routes.get("/point")
def point(app: App, caller: Seated, at: At = None) -> dict[str, int]:
    """Where a retraction to `at` would really go, for its preview."""
    asked = app.reading.locate(caller.game, Moment(at))
    return {"point": app.reading.nearest_point(caller.game, asked)}


@routes.get("/seats")
def seats(app: App, caller: Seated, credentials: Shown, request: Request) -> HTMLResponse:
    return _handout("seats.html", app, caller, request, is_admin=credentials.is_admin)


@routes.get("/briefs")
def briefs(app: App, caller: Seated, request: Request) -> HTMLResponse:
    return _handout("briefs.html", app, caller, request)


def _table_page(template: str, app: Whitecell, caller: Caller, viewer: Viewer) -> HTMLResponse:
    scenario = app.reading.scenario(caller.game, viewer)
    framer = Framer(scenario, {})
    setup = {
        "game": caller.game,
        "seat": caller.seat,
        "lookingAs": None if viewer == caller.viewer else viewer.seat,
        "reelEvents": REEL_EVENTS,
        "hasChosenSeed": app.reading.has_chosen_seed(caller.game),
        "forms": moment_forms(),
        **names_for_forms(scenario),
    }
    return page(
        template,
        caller=caller,
        viewer=viewer,
        scenario=scenario,
        summary=app.games(caller.game)[0],
        words=framer.words,
        layout=framer.layout,
        terrain=draw_terrain(framer.layout),
        has_notebook=caller.seat in WHITE_CELL,
        setup=setup,
    )


def _handout(
    template: str, app: Whitecell, caller: Caller, request: Request, **more: Any
) -> HTMLResponse:
    caller.require_umpire("hand out the seats")
    room: Room = request.app.state.room
    asked_at = str(request.base_url).rstrip("/")
    address = room.address_for_others(asked_at, request.url.hostname or "")
    statuses = app.seating.seats(caller.game)
    links = {
        s.id: f"{address or asked_at}/join/{caller.game}#{s.token}" for s in statuses if s.token
    }
    scenario = app.reading.scenario(caller.game, caller.viewer)
    return page(
        template,
        caller=caller,
        scenario=scenario,
        words=Framer(scenario, {}).words,
        seats=statuses,
        links=links,
        qr=_qr_code,
        networks=None if address else room.networks(),
        **more,
    )


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link, error="m").svg_inline(omitsize=True, border=2, light="#fff"))
