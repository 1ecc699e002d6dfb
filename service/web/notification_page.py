"""The form on which a member asks to be told when the game waits for them."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from service.api.callers import App, Seated
from service.notifications.notices import HEADLINES
from service.web.rendering import page

routes = APIRouter()

_WARNINGS = {10: "10 minutes", 60: "An hour", 4 * 60: "4 hours", 24 * 60: "A day"}


@routes.get("/notifications")
def notifications(app: App, caller: Seated) -> HTMLResponse:
    settings = app.subscribers.settings_of(caller)
    chosen = settings.preferences.warning_minutes
    return page(
        "notifications.html",
        caller=caller,
        scenario=app.reading.scenario(caller.game, caller.viewer),
        settings=settings,
        headlines=HEADLINES,
        warnings={chosen: f"{chosen} minutes"} | _WARNINGS,
    )
