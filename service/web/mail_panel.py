"""The Messages panel: a list of threads, or one thread with its reply."""

from collections import defaultdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends

from domain.scenario import Scenario
from domain.seats import UMPIRE
from projections.views.mailbox import MessageView, Wanted
from projections.views.phrases import words_for
from service.access.caller import Caller
from service.api.callers import App, At, Looking, Seated
from service.games.reading import Moment
from service.web.control_forms import reply_form
from service.web.rendering import fragment

routes = APIRouter()


@routes.get("/mail")
def mail(
    app: App, caller: Seated, viewer: Looking, wanted: Annotated[Wanted, Depends()], at: At = None
) -> dict[str, Any]:
    upto = None if at is None else app.reading.locate(caller.game, Moment(at))
    found = app.mail.messages(caller.game, viewer, wanted, upto)
    scenario = app.reading.scenario(caller.game, viewer)
    threads = defaultdict[int, list[MessageView]](list)
    for message in found.messages:
        threads[message.thread].insert(0, message)
    acts = at is None and viewer == caller.viewer
    thread = threads.get(wanted.thread or 0, [])
    html = fragment(
        "drawn/thread.html" if wanted.thread else "drawn/threads.html",
        threads=threads,
        thread=thread,
        wanted=wanted,
        has_more=len(found.messages) == wanted.limit,
        seat=viewer.seat,
        chair=caller.seat,
        words=words_for(scenario),
        is_control=acts and caller.seat == UMPIRE,
    )
    # A thread is read for the whole cell, so somebody who only watches leaves it unread.
    takes_part = (
        acts and caller.seat in (*scenario.players, UMPIRE) and caller.may in ("release", "draft")
    )
    return {
        "html": html,
        "version": found.version,
        "isUnread": takes_part and any(message.is_unread for message in thread),
        "reply": _reply_to(thread, caller, scenario) if takes_part and thread else None,
    }


def _reply_to(
    thread: list[MessageView], caller: Caller, scenario: Scenario
) -> dict[str, Any] | None:
    first, last = thread[0], thread[-1]
    channel, is_controls = scenario.channel_by_id[first.channel], caller.seat == UMPIRE
    if channel.kind == "news" or not caller.may_write_on(channel.id):
        return None
    to = [first.sender] if first.sender in scenario.players else first.to
    return {
        "schema": reply_form(scenario, is_controls=is_controls, is_a_request=bool(first.request)),
        "value": {"to": to} if is_controls else None,
        # Control claims a request by its first message.
        "to": first.id if first.request and is_controls else last.id,
    }
