"""Who is at the game, and a member's own comings and goings."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from domain.seats import OBSERVER, SCRIBE, STAFF, UMPIRE, WHITE_CELL
from domain.secrecy import Viewer
from projections.views.phrases import words_for
from service.access.caller import Caller
from service.api.callers import App, Seated
from service.application import Whitecell
from service.web.handout_pages import join_link, qr_code, way_in_for
from service.web.rendering import fragment, page

routes = APIRouter()


@routes.get("/people")
def people(app: App, caller: Seated) -> dict[str, str]:
    scenario = app.reading.scenario(caller.game, caller.viewer)
    seats = [seat for seat in (*scenario.players, *STAFF) if seat != OBSERVER]
    html = fragment(
        "drawn/people.html",
        caller=caller,
        words=words_for(scenario),
        seats=seats if caller.seat in WHITE_CELL else [caller.seat],
        members=app.members.of(caller),
        needing_approval=app.members.needing_approval(caller),
    )
    return {"html": html}


@routes.post("/device")
def another_device(app: App, caller: Seated, request: Request) -> dict[str, str]:
    way_in = way_in_for(request, may_open=False)
    link = join_link(way_in, caller.game, app.members.device_code(caller))
    return {"link": link, "qr": qr_code(link)}


@routes.get("/waiting")
def waiting(app: App, caller: Seated) -> HTMLResponse:
    """It shows no more than the invitation did."""
    public = app.reading.scenario(caller.game, Viewer(OBSERVER))
    setup = {"game": caller.game, "seat": caller.seat}
    return page("waiting.html", caller=caller, public=public, setup=setup)


def standing_of(caller: Caller) -> str:
    """A page is drawn for this, and is loaded again when it changes."""
    return repr((caller.identity, caller.role and caller.role.id, caller.leads, caller.cells))


def news_of_people(app: Whitecell, caller: Caller) -> dict[str, Any]:
    """Claims are offered only where there is a colleague to tread on."""
    is_control = caller.seat in (UMPIRE, SCRIBE)
    members = app.members.of(caller) if caller.leads or is_control else []
    colleagues = [
        each
        for each in members
        if each.seat in (UMPIRE, SCRIBE) and each.status == "in" and each.id != caller.identity
    ]
    knocking = [each for each in members if each.status == "waiting" and caller.manages(each.seat)]
    return {
        "standing": standing_of(caller),
        "knocking": len(knocking),
        "claims": app.members.claims(caller.game) if is_control and colleagues else None,
    }
