"""One seat's pages for one game, and the pieces that keep them up to date."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from domain.seats import OBSERVER, SCRIBE, UMPIRE, WHITE_CELL
from domain.secrecy import Viewer
from domain.values import Name
from projections.drawing.layout import Layout
from projections.drawing.terrain import draw_terrain
from projections.views.mailbox import Wanted
from projections.views.phrases import words_for
from service.access.caller import Caller
from service.api.callers import After, App, At, Looking, Seated, Shown
from service.api.game_routes import MAX_PAGE
from service.application import Whitecell
from service.games.reading import Moment
from service.runtime.wall_clock import now
from service.web.control_forms import control_forms
from service.web.frames import Framer
from service.web.panels import panels_for
from service.web.people_panel import news_of_people, standing_of
from service.web.rendering import page, part
from service.web.tools import moment_forms, names_for_forms, tools_for

REEL_EVENTS = 250

routes = APIRouter()


@routes.get("")
def table(app: App, caller: Seated, viewer: Looking, credentials: Shown) -> HTMLResponse:
    runs_the_game = credentials.runs(caller.game)
    return _table_page("table.html", app, caller, viewer, runs_the_game=runs_the_game)


@routes.get("/projector")
def projector(app: App, caller: Seated) -> HTMLResponse:
    viewer = caller.viewer if caller.viewer.debrief else Viewer(OBSERVER)
    return _table_page("projector.html", app, caller, viewer)


@routes.get("/live")
def live(
    app: App, caller: Seated, viewer: Looking, request: Request, after: After = 0, held: Name = ""
) -> dict[str, Any]:
    """What has changed since the frame that the page has `held`, with the log since `after`."""
    game, reading = caller.game, app.reading
    view = reading.view(game, viewer)
    framer = _framer(app, caller, viewer, view.version)
    told_to = min(view.version, after + MAX_PAGE)
    is_own_view = viewer.seat == caller.seat
    mail = app.mail.messages(game, viewer, Wanted(limit=1), None)

    def answers_for(seat: str) -> bool:
        return is_own_view and caller.seat in (seat, UMPIRE, SCRIBE)

    return {
        **view.model_dump(include={"version", "started", "ended", "turn", "phase", "dice"}),
        "debrief": caller.viewer.debrief,
        "isCarriedOn": view.ended and bool(app.seating.carried_on_as(game)),
        **request.app.state.differences.since((game, viewer.seat), held, framer.frame(view)),
        "log": part("log", reading.stories.lines(game, viewer, after, told_to), framer.words),
        "toldTo": told_to,
        "retracted": reading.stories.retracted(game, viewer, view.version),
        "pieces": {piece.id: {"name": piece.name, "place": piece.place} for piece in view.pieces},
        "cards": {card.id: card.text for card in view.cards},
        "prompts": [prompt for prompt in view.prompts if answers_for(prompt.seat)],
        "actions": [action for action in view.actions if answers_for(action.seat)],
        "tools": tools_for(caller, reading.tools(caller)) if is_own_view else [],
        "unread": sum(mail.unread.values()),
        "waiting": mail.waiting,
        "now": now(),
        **news_of_people(app, caller),
    }


@routes.get("/reel")
def reel(app: App, caller: Seated, viewer: Looking, after: After = 0) -> dict[str, Any]:
    """A frame for each line of the log in a run of events, so that the slider needn't wait."""
    game, reading = caller.game, app.reading
    upto = min(after + REEL_EVENTS, reading.version(game))
    lines = list(reading.stories.lines(game, viewer, after, upto))
    stops = [line.n for line in lines]
    changes = [after, *(line.n for line in lines if line.retracts_to is not None)]
    framer = _framer(app, caller, viewer, upto)
    retracted = [(n, reading.stories.retracted(game, viewer, n)) for n in changes]
    return framer.reel(reading.views(game, viewer, stops) if stops else ()) | {
        "retracted": retracted
    }


@routes.get("/point")
def point(app: App, caller: Seated, at: At = None) -> dict[str, int]:
    """Where a retraction to `at` would really go, for its preview."""
    asked = app.reading.locate(caller.game, Moment(at))
    return {"point": app.reading.nearest_point(caller.game, asked)}


def _framer(app: Whitecell, caller: Caller, viewer: Viewer, upto: int) -> Framer:
    game, reading = caller.game, app.reading
    scenario, tracks = reading.scenario(game, viewer), reading.tracks(game, viewer, upto)
    wording = ruleset.wording if (ruleset := reading.ruleset(game)) else None
    return Framer(scenario, tracks, caller.seat, sees_truth=viewer.sees_everything, wording=wording)


def _table_page(
    template: str, app: Whitecell, caller: Caller, viewer: Viewer, **more: Any
) -> HTMLResponse:
    scenario = app.reading.scenario(caller.game, viewer)
    layout = Layout(scenario.map)
    setup = {
        "game": caller.game,
        "seat": caller.seat,
        "lookingAs": None if viewer == caller.viewer else viewer.seat,
        "debrief": caller.viewer.debrief,
        "reelEvents": REEL_EVENTS,
        "hasChosenSeed": app.reading.has_chosen_seed(caller.game),
        "forms": moment_forms() | (control_forms(scenario) if caller.seat in WHITE_CELL else {}),
        "member": caller.member and app.members.view(caller.game, caller.member).model_dump(),
        "may": caller.may,
        "standing": standing_of(caller),
        **names_for_forms(scenario),
    }
    return page(
        template,
        caller=caller,
        viewer=viewer,
        scenario=scenario,
        summary=app.games(caller.game)[0],
        words=words_for(scenario),
        layout=layout,
        terrain=draw_terrain(layout),
        panels=panels_for(caller, scenario),
        has_notifications=caller.member and app.carriers.are_set_up,
        has_accounts=caller.member and app.accounts.provider,
        has_notebook=caller.seat in WHITE_CELL,
        setup=setup,
        **more,
    )
