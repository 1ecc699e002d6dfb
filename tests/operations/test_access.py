"""Every route against every kind of caller. The routes come from the app, so none can be missed."""

import re

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from domain.errors import Forbidden
from domain.secrecy import Viewer
from service.access.caller import Caller
from service.access.policy import require_permission
from service.api import throttle
from service.api.app import create_api
from service.api.subscriptions import Subscriptions
from service.errors import TooMany
from service.web.site import CHAIR, add_pages
from tests.members.cells import Room
from tests.server import ADMIN_TOKEN, Server

GAME = "/v1/games/{id}"
STUDY = "/v1/studies/{study}"
PLAN = {
    "name": "A study",
    "scenario": "waterloo",
    "plays": 2,
    "treatments": [{"id": "a", "name": "A"}],
}

ADMIN = {"admin"}
# A seat's own token is in lower case. A member is named by their role, and the Liaison is an
# umpire who is limited to one cell.
UMPIRES = {"umpire", "Umpire"}
CONTROL = {*UMPIRES, "Liaison", "scribe"}
WHITE_CELL = {*CONTROL, "analyst", "auditor"}
LEADS = {"north", "Chief"}
CELL = {*LEADS, "Planner", "Visitor", "Rapporteur"}
SEATS = {*WHITE_CELL, *CELL, "observer"}
MEMBERS = {name for name in SEATS if name.istitle()}
OUTSIDERS = {"nobody", "a wrong token", "another game", "its branch", "its parent", "Removed"}
OUTSIDERS |= {"another study", "a coder who has gone"}
ANALYSTS = ADMIN | {"the study's analyst"}
ANYBODY = ANALYSTS | {"a coder"} | SEATS | OUTSIDERS | {"Waiting", "an invitation"}
INVITING = {"an invitation", "north", "umpire", "scribe", "analyst", "auditor"}

ALLOWED = {
    "GET /healthz /readyz": ANYBODY,
    # These are the same for everybody, and hold nothing of any game.
    "GET / /join /join/{id} /docs /openapi.json /static/document.css": ANYBODY,
    "GET /sign-in /sign-in/done": ANYBODY,
    "POST /sign-out": ANYBODY,
    "POST /join": ANYBODY,  # The token is in its body.
    "GET /metrics /v1/games /v1/key /v1/scenarios /v1/scenario-schema /v1/search": ADMIN,
    "GET /audit /search /editor /gallery /own /paper /new/{scenario} /open/{id} /games/{id}": ADMIN,
    "GET /pictures/{scenario}": ADMIN,
    "POST /editor/check": ADMIN,
    "PUT /v1/erasure": ADMIN,
    "GET /v1/register": ADMIN,
    "POST /v1/games /v1/audits /v1/imports /v1/odds /audit /import /room": ADMIN,
    "POST /v1/uploads/checks /v1/uploads/games /v1/uploads/paper-games /own/preview": ADMIN,
    "POST /v1/scenarios/{scenario}/forces /v1/scenarios/{scenario}/simulations": ADMIN,
    "GET ~ ~/events ~/story ~/stream ~/record ~/scenario ~/tracks ~/arguments ~/board": SEATS,
    "GET ~/phases ~/luck ~/search ~/report ~/tables ~/tables/{table} ~/picture": SEATS,
    "POST ~/odds ~/calculator ~/comparisons": SEATS,
    "GET ~/facts ~/messages ~/files/{sha256} ~/bundle ~/members ~/missed": SEATS,
    "GET ~/me @/changes @/pulse @/waiting": SEATS | {"Waiting"},
    "GET ~/history ~/keys": SEATS,
    "POST ~/commands/signed": SEATS,
    "PUT ~/keys ~/pledges/{hash} ~/numbers/{number}": SEATS,
    "POST @/onward": SEATS | {"Waiting"},
    "GET ~/invitation": INVITING,
    "POST ~/members": INVITING,
    "PUT ~/me/device-code ~/consent ~/questionnaires/{questionnaire}": MEMBERS,
    "GET ~/questionnaires @/questionnaires": MEMBERS,
    "GET /studies /studies/new": ADMIN,
    "POST /studies/drafts": ADMIN,
    "GET POST /studies/{study}/join": ANYBODY,  # The token is in its body.
    "POST /studies/{study}/leave": ANYBODY,
    "GET /studies/{study} /studies/{study}/coding": ANALYSTS | {"a coder"},
    "GET /studies/{study}/progress /studies/{study}/codes /studies/{study}/paper": ANALYSTS,
    "GET /studies/{study}/plan /studies/{study}/revise": ANALYSTS,
    "GET /studies/{study}/findings /studies/{study}/links": ANALYSTS,
    "POST /studies/{study}/drafts": ANALYSTS,
    "GET POST /v1/studies": ADMIN,
    "POST /v1/uploads/studies /v1/demo-studies": ADMIN,
    "GET $ $/plays $/links $/findings $/files/{name}": ANALYSTS,
    "POST $/plays $/links $/sample-size": ANALYSTS,
    "PUT $/plan $/plan-file $/plays/{game}/settlement": ANALYSTS,
    "PUT $/plays/{game} $/plays/{game}/questionnaires/{questionnaire}": ANALYSTS,
    "PUT DELETE $/plays/{game}/exclusion $/links/{holder}": ANALYSTS,
    "GET $/coding $/coding/{game}": ANALYSTS | {"a coder"},
    "PUT $/coding/{game}/{event}": ANALYSTS | {"a coder"},
    "GET PUT DELETE ~/me/notifications": MEMBERS,
    "GET @/notifications": MEMBERS,
    "GET POST @/account": MEMBERS,
    "POST ~/commands": UMPIRES | LEADS | {"scribe"},
    "PUT ~/files": CONTROL | LEADS | {"Planner"},
    "GET ~/drafts/{draft}": CELL | CONTROL - {"scribe"},
    "PATCH ~/drafts/{draft}": LEADS | {"Planner"} | CONTROL - {"scribe"},
    "PATCH ~/members/{member}": WHITE_CELL | LEADS,
    "PUT ~/seats/{seat}/approval": UMPIRES,
    "GET ~/claims": CONTROL,
    "PUT DELETE ~/claims/{item}": {"Umpire", "Liaison"},
    "GET ~/effects ~/injects ~/what-ifs": WHITE_CELL,
    "POST ~/previews": UMPIRES | {"Liaison", "scribe"},
    "POST ~/simulations ~/turning-points ~/alternatives": WHITE_CELL,
    "GET POST ~/kept-simulations": WHITE_CELL,
    "GET DELETE ~/kept-simulations/{simulation}": WHITE_CELL,
    "POST ~/branches ~/what-ifs": WHITE_CELL - {"Liaison"},
    "PUT ~/notebook/questions": WHITE_CELL,
    "GET ~/notebook": WHITE_CELL | {"Rapporteur"},
    "POST ~/notebook/bookmarks": WHITE_CELL | {"Rapporteur"},
    "DELETE ~/notebook/bookmarks/{bookmark}": WHITE_CELL | {"Rapporteur"},
    "PUT ~/bots ~/debrief": UMPIRES,
    "POST ~/continuation": UMPIRES,
    "GET ~/seats": UMPIRES | ADMIN,
    "POST DELETE ~/seats/{seat}/token": UMPIRES | ADMIN,
    "GET @ @/projector @/live @/reel @/point @/analysis @/audit": SEATS,
    "GET @/family @/beside @/still @/mail @/people": SEATS,
    "GET @/timeline": WHITE_CELL,
    "POST @/device": {name for name in SEATS if name.istitle()},
    "POST @/audit @/loan": SEATS,
    "GET @/seats @/briefs": UMPIRES,
}
"""`~` is a game in the API, `$` a study, and `@` a seat's page, which has the API beneath it."""

# Well formed, so that the role is what is judged, but with as little work to do as may be.
BODIES = {
    "commands": {"type": "note", "text": "Hello"},
    "signed": {"key": "none", "statement": "", "signature": "none"},
    "previews": {"type": "note", "text": "Hello"},
    "approval": {"is_required": False},
    "branches": {"at": 0},
    "simulations": {"runs": 1, "at": 0},
    "turning-points": {},
    "what-ifs": {"at": 1},
    "alternatives": {"at": 1},
    "kept-simulations": {"turning_points": {}},
    "bookmarks": {"event": 1},
    "bots": {"seats": []},
}


def routes_of_the_app():
    api = create_api(None, Subscriptions())
    add_pages(api, None)
    routes = (route for route in iter_route_contexts(api.routes) if route.methods)
    return sorted((each, route.path) for route in routes for each in route.methods - {"HEAD"})


def allowed_for(method, path):
    short = path.replace(f"{CHAIR}/api", "~").replace(GAME, "~").replace(CHAIR, "@")
    short = short.replace(STUDY, "$")
    found = [roles for key, roles in ALLOWED.items() if {method, short} <= set(key.split())]
    assert found, f"Say who may use {method} {path}"
    return found[0]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """A game with a parent and a branch. Nothing has been played, so bots have little to do."""
    with Server(tmp_path_factory.mktemp("access")) as server:
        parent, other = Room.opened_on(server), server.new_game()
        game = Room(parent.branch(parent.view()["version"]))
        for role in ("Chief", "Planner", "Visitor", "Rapporteur"):
            game.join(role, "north", role.lower())
        game.join("Waiting", "north", "chief")
        for name, seat in {"Umpire": "umpire", "Liaison": "umpire", "Removed": "south"}.items():
            game.join(name, seat)
        game.change("umpire", "Liaison", cells=["north"])
        game.change("umpire", "Removed", status="removed")
        branch = game.branch(game.view()["version"])
        outsiders = {"nobody": None, "a wrong token": "wrong", "admin": ADMIN_TOKEN}
        outsiders["another game"] = other.tokens["umpire"]
        outsiders["an invitation"] = game.invitations["umpire"]
        outsiders["its branch"] = branch.tokens["umpire"]
        outsiders["its parent"] = parent.tokens["umpire"]
        game.study, other = (
            server.call("POST", "/v1/studies", json={"plan": PLAN}).json()["id"] for _ in "ab"
        )
        links = f"/v1/studies/{game.study}/links"
        for name in ("a coder", "a coder who has gone"):
            outsiders[name] = server.call("POST", links).json()["token"]
        server.call("DELETE", f"{links}/coder-2")
        outsiders["the study's analyst"] = server.call("GET", links).json()[0]["token"]
        outsiders["another study"] = server.call("GET", f"/v1/studies/{other}/links").json()[0][
            "token"
        ]
        yield game, game.tokens | outsiders


@pytest.mark.parametrize(("method", "path"), routes_of_the_app())
def test_who_may_use_a_route(table, method, path):
    game, tokens = table
    names = {"id": game.id, "scenario": "waterloo", "seat": "east", "chair": "umpire"}
    names |= {"table": "rolls", "bookmark": 1, "simulation": 1, "sha256": "0" * 64, "draft": "move"}
    names |= {"member": "nobody", "item": "prompt-1", "hash": "0", "number": "0"}
    names |= {"study": game.study, "game": "none", "holder": "nobody", "name": "nothing.csv"}
    names |= {"event": 1, "questionnaire": "none"}
    body = BODIES.get(path.rpartition("/")[2], {})
    # Each case comes from an address of its own, or the wrong tokens would be throttled.
    sender = {"X-Forwarded-For": f"{method}-{path}".replace(",", "")}

    def is_let_in(role):
        headers = sender | ({"Authorization": f"Bearer {tokens[role]}"} if tokens[role] else {})
        sent = {"headers": headers, "json": body, "params": {"at": 1}}
        with game.server.http.stream(method, path.format(**names), **sent) as reply:
            assert reply.status_code < 500
            return reply.status_code not in (401, 403)

    # Beneath a seat's page, the API's own routes are only mounted again.
    tried = {"nobody", "Visitor", "another game"} if "/api" in path else ANYBODY
    tried = tried - ADMIN if path == "/v1/demo-studies" else tried  # It is long work.
    assert set(filter(is_let_in, tried)) == allowed_for(method, path) & tried


def test_the_table_names_no_route_that_has_gone():
    paths = " ".join(path for _, path in routes_of_the_app()).replace(GAME, "~").replace(CHAIR, "@")
    named = re.findall(r"[~@$/]\S*", " ".join(ALLOWED))
    assert set(named) <= set(paths.replace(STUDY, "$").split())


def test_a_route_that_nobody_has_listed_is_refused_to_the_umpire_too():
    with pytest.raises(Forbidden):
        require_permission(Caller("game", Viewer("umpire")), "GET", "/something-new")


def test_wrong_tokens_are_throttled_but_the_room_plays_on(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as guesser:
        game = server.new_game()
        replies = [guesser.post("/join", json={"token": f"guess-{n}"}) for n in range(60)]
        assert [reply.status_code for reply in replies[: throttle.FREE_TRIES]] == [401] * 30
        assert 429 in {reply.status_code for reply in replies if "Retry-After" in reply.headers}
        assert game.view("french")["seat"] == "french"


def test_a_throttled_address_learns_nothing_from_a_lucky_guess_and_is_forgiven_in_time():
    now = 0
    gate = throttle.Throttle(lambda: now)
    for _ in range(throttle.FREE_TRIES):
        gate.count_failure("there")
    with pytest.raises(TooMany):
        gate.let_in("there", "admin")
    gate.let_in("elsewhere", "admin")
    now += throttle.SECONDS_A_TRY
    gate.let_in("there", "admin")
