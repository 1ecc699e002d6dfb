"""Routes for the people at a game: members, notifications, claims and shared drafts."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from domain.scenario import Role
from domain.values import MAX_INTEGER, Model, Name
from projections.views.missed import Missed, missed
from service.api.callers import After, App, GameId, Seated, Shown
from service.api.idempotency import Once
from service.api.problems import documented
from service.games.drafts import DraftNews
from service.games.members import Changes, Invitation, Membership, MemberView, NewMember
from service.notifications.preferences import NotificationSettings, Preferences
from service.store.access import token_hash

routes = APIRouter(tags=["Members"])

_MOST_EVENTS_MISSED = 5_000


class Me(Model):
    seat: str
    member: MemberView | None = Field(description="None for a seat's own token")
    role: Role | None
    may: str = Field(description="release, draft, read or record")
    leads: bool
    has_questionnaires: bool = Field(description="Its game is a play of a study that asks things")


class Roster(Model):
    members: list[MemberView]
    needing_approval: list[str] = Field(description="Seats")


class Approval(Model):
    is_required: bool


class DeviceCode(Model):
    code: str = Field(description="It serves once as an invitation, within ten minutes")


class DraftUpdate(Model):
    update: str = Field(description="A Yjs update, in base64")


@routes.get("/invitation")
def invitation(credentials: Shown, game: GameId) -> Invitation:
    """What the invitation that is sent as the token is to."""
    return credentials.invited(game)


@routes.post("/members", status_code=201)
def join(app: App, credentials: Shown, game: GameId, new: NewMember, once: Once) -> Membership:
    """Send a seat's invitation as the token, or a member's device code."""
    code = credentials.bearer or ""
    claim = once.claim_of(game, token_hash(code), new)
    with credentials.counting_failures():
        return app.members.join(game, code, new, claim)


@routes.get("/me")
def me(app: App, caller: Seated) -> Me:
    member = app.members.view(caller.game, caller.member) if caller.member else None
    role = None if caller.is_waiting else caller.role
    is_asked = app.questionnaires.are_for(caller)
    return Me(
        seat=caller.seat,
        member=member,
        role=role,
        has_questionnaires=is_asked,
        may=caller.may,
        leads=caller.leads,
    )


@routes.put("/me/device-code")
def device_code(app: App, caller: Seated) -> DeviceCode:
    return DeviceCode(code=app.members.device_code(caller))


@routes.get("/missed")
def what_was_missed(
    app: App,
    caller: Seated,
    after: Annotated[
        int | None, Query(ge=0, le=MAX_INTEGER, description="By default, the member's last absence")
    ] = None,
) -> Missed:
    game, view = caller.game, app.reading.view(caller.game, caller.viewer)
    if after is None:
        after = (caller.member and app.presence.left_at(game, caller.member.id)) or view.version
    start = max(after, view.version - _MOST_EVENTS_MISSED)
    story = app.reading.stories.lines(game, caller.viewer, start, view.version)
    return missed(after, story, [each.text for each in view.prompts if each.seat == caller.seat])


@routes.get("/members")
def members(app: App, caller: Seated) -> Roster:
    return Roster(
        members=app.members.of(caller), needing_approval=app.members.needing_approval(caller)
    )


@routes.patch("/members/{member}", status_code=204, responses=documented(409))
def change_member(app: App, caller: Seated, member: Name, changes: Changes) -> None:
    """Let somebody in, move them, give them a role or some cells, or remove them."""
    app.members.change(caller, member, changes)


@routes.put("/seats/{seat}/approval", status_code=204)
def require_approval(app: App, caller: Seated, seat: Name, approval: Approval) -> None:
    app.members.require_approval(caller, seat, is_required=approval.is_required)


@routes.get("/claims")
def claims(app: App, caller: Seated) -> dict[str, MemberView]:
    """By item: `prompt-N`, `argument-N`, `message-N` or `inject-ID`."""
    return app.members.claims(caller.game)


@routes.put("/claims/{item}", status_code=204, responses=documented(409))
def claim(app: App, caller: Seated, item: Name, take_over: bool = False) -> None:
    """Another member's command about this item is then refused."""
    app.members.claim(caller, item, wants_it=True, takes_over=take_over)


@routes.delete("/claims/{item}", status_code=204, responses=documented(409))
def give_up_a_claim(app: App, caller: Seated, item: Name) -> None:
    app.members.claim(caller, item, wants_it=False)


@routes.get("/drafts/{draft}")
def draft(app: App, caller: Seated, draft: Name, after: After = 0) -> DraftNews:
    return app.drafts.read(caller, draft, after)


@routes.patch("/drafts/{draft}", status_code=204)
def change_draft(app: App, caller: Seated, draft: Name, sent: DraftUpdate) -> None:
    app.drafts.change(caller, draft, sent.update)


@routes.get("/me/notifications")
def notification_settings(app: App, caller: Seated) -> NotificationSettings:
    """The member's own, and what this server can send."""
    return app.subscribers.settings_of(caller)


@routes.put("/me/notifications", status_code=204)
def ask_for_notifications(app: App, caller: Seated, preferences: Preferences) -> None:
    app.subscribers.subscribe(caller, preferences)


@routes.delete("/me/notifications", status_code=204)
def stop_notifications(app: App, caller: Seated) -> None:
    """Their addresses are forgotten."""
    app.subscribers.unsubscribe(caller)
