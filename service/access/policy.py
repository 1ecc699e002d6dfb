"""Who may call each of a game's routes. A route that is not listed here is refused to everybody."""

from collections.abc import Callable
from typing import NamedTuple

from domain.errors import Forbidden
from domain.seats import ANALYST, AUDITOR, OBSERVER, SCRIBE, STAFF, UMPIRE, WHITE_CELL
from service.access.caller import Caller


class Who(NamedTuple):
    words: str
    includes: Callable[[Caller], bool]


ANYBODY = Who("anybody", lambda caller: True)
SEATED = Who("those who have been let in", lambda caller: True)
SIGHTED = Who("a seat that sees everything", lambda caller: caller.viewer.sees_everything)
BRANCHERS = Who(
    "the white cell, or a player once the debrief is open,",
    lambda caller: caller.viewer.sees_everything and caller.seat != OBSERVER and not caller.cells,
)
THE_WHITE_CELL = Who("the white cell", lambda caller: caller.seat in WHITE_CELL)
NOTE_TAKERS = Who(
    "the white cell and rapporteurs",
    lambda caller: caller.seat in WHITE_CELL or caller.may == "record",
)
CONTROL = Who("control", lambda caller: caller.seat in (UMPIRE, SCRIBE))
THE_UMPIRE = Who(
    "an umpire of the whole game", lambda caller: caller.seat == UMPIRE and caller.cells is None
)
WRITERS = Who(
    "those who write for a cell or for control",
    lambda caller: (
        caller.seat not in (ANALYST, AUDITOR, OBSERVER) and caller.may in ("release", "draft")
    ),
)
IN_A_CELL = Who(
    "a cell or control", lambda caller: caller.seat not in STAFF or caller.seat == UMPIRE
)
DRAFTERS = Who(
    "those who draft", lambda caller: IN_A_CELL.includes(caller) and WRITERS.includes(caller)
)
LEADS = Who("a cell's lead and the umpire", lambda caller: caller.leads and caller.seat != OBSERVER)
MEMBERS = Who("a member", lambda caller: caller.member is not None)

_ROUTES = {
    ANYBODY: "GET /me, GET /changes, GET /pulse, GET /waiting, POST /onward, POST /join",
    SEATED: """
        GET, GET /events, GET /story, GET /stream, GET /scenario, GET /tracks, GET /arguments,
        GET /facts, GET /board, GET /phases, GET /messages, GET /files/{sha256}, GET /record,
        POST /commands/signed, GET /history, GET /keys, PUT /keys,
        PUT /pledges/{hash}, PUT /numbers/{number},
        GET /bundle, POST /commands, GET /members, GET /missed,
        POST /calculator, POST /odds, GET /luck, POST /comparisons, GET /search, GET /report,
        GET /tables, GET /tables/{table}, GET /picture,
        GET /family, GET /beside, GET /still, POST /loan,
        GET /projector, GET /live, GET /reel, GET /point, GET /analysis, GET /audit, POST /audit,
        GET /mail, GET /people
    """,
    SIGHTED: """
        POST /previews, GET /effects, GET /injects, POST /simulations, POST /turning-points,
        GET /what-ifs, POST /alternatives, GET /kept-simulations, POST /kept-simulations,
        GET /kept-simulations/{simulation}, DELETE /kept-simulations/{simulation}, GET /timeline
    """,
    BRANCHERS: "POST /branches, POST /what-ifs",
    THE_WHITE_CELL: "PUT /notebook/questions",
    NOTE_TAKERS: "GET /notebook, POST /notebook/bookmarks, DELETE /notebook/bookmarks/{bookmark}",
    CONTROL: "GET /claims, PUT /claims/{item}, DELETE /claims/{item}",
    THE_UMPIRE: """
        GET /seats, POST /seats/{seat}/token, DELETE /seats/{seat}/token, GET /briefs, PUT /bots,
        PUT /debrief, POST /continuation
    """,
    WRITERS: "PUT /files",
    DRAFTERS: "PATCH /drafts/{draft}",
    IN_A_CELL: "GET /drafts/{draft}",
    LEADS: "PATCH /members/{member}, PUT /seats/{seat}/approval",
    MEMBERS: """
        PUT /me/device-code, GET /me/notifications, PUT /me/notifications, DELETE /me/notifications,
        GET /questionnaires, PUT /questionnaires/{questionnaire}, PUT /consent,
        GET /notifications, GET /account, POST /account, POST /device
    """,
}

POLICY = {route.strip(): who for who, routes in _ROUTES.items() for route in routes.split(",")}
"""By method and path, beneath a game in the API or beneath a seat's pages."""


def require_permission(caller: Caller, method: str, path: str) -> None:
    who = POLICY.get(f"{method} {path}".strip())
    if who is None:
        raise Forbidden("Nobody has been given the right to this route.")
    if who is not ANYBODY and caller.is_waiting:
        raise Forbidden("You are waiting for your cell's lead, or control, to let you in.")
    if not who.includes(caller):
        raise Forbidden(f"Only {who.words} may do this.")
