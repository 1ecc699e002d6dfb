"""Control's timeline of injects."""

from fastapi import APIRouter

from domain.engine.commands.injects import RESPONSES
from domain.seats import SCRIBE, UMPIRE
from projections.views.phrases import words_for
from service.api.callers import App, At, Seated
from service.web.rendering import fragment

routes = APIRouter()


@routes.get("/timeline")
def timeline(app: App, caller: Seated, at: At = None) -> dict[str, str]:
    html = fragment(
        "drawn/injects.html",
        injects=app.reading.injects(caller.game, caller.viewer, at),
        version=app.reading.version(caller.game),
        responses=RESPONSES,
        words=words_for(app.reading.scenario(caller.game, caller.viewer)),
        plans=caller.seat == UMPIRE,
        marks=caller.seat in (UMPIRE, SCRIBE),
    )
    return {"html": html}
