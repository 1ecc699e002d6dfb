"""Routes by which a member asks to be told, by e-mail or chat, when the game waits for them."""

from fastapi import APIRouter

from service.api.callers import App, Seated
from service.notifications.preferences import NotificationSettings, Preferences

routes = APIRouter(prefix="/me/notifications", tags=["Members"])


@routes.get("")
def notification_settings(app: App, caller: Seated) -> NotificationSettings:
    """The member's own, and what this server can send."""
    return app.subscribers.settings_of(caller)


@routes.put("", status_code=204)
def ask_for_notifications(app: App, caller: Seated, preferences: Preferences) -> None:
    app.subscribers.subscribe(caller, preferences)


@routes.delete("", status_code=204)
def stop_notifications(app: App, caller: Seated) -> None:
    """Their addresses are forgotten."""
    app.subscribers.unsubscribe(caller)
