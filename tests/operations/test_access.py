"""Every route against every kind of caller. The routes come from the app, so none can be missed."""

import re

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from service.api import throttle
from service.api.app import create_api
from service.api.subscriptions import Subscriptions
from service.errors import TooMany
from service.web.site import CHAIR, add_pages
from tests.server import ADMIN_TOKEN, Server

GAME = "/v1/games/{id}"

ADMIN = {"admin"}
WHITE_CELL = {"umpire", "scribe", "analyst", "auditor"}
SEATS = {*WHITE_CELL, "french", "observer"}
OUTSIDERS = {"nobody", "a wrong token", "another game", "its branch", "its parent"}
ANYBODY = ADMIN | SEATS | OUTSIDERS

ALLOWED = {
    "GET /healthz /readyz": ANYBODY,
    # These are the same for everybody, and hold nothing of any game.
    "GET / /join /join/{id} /docs /openapi.json /static/document.css": ANYBODY,
    "POST /join": ANYBODY,  # The token is in its body.
    "GET /metrics /v1/games /v1/key /v1/scenarios /v1/scenario-schema /v1/search": ADMIN,
    "GET /audit /search /editor /gallery /own /paper /new/{scenario} /open/{id} /games/{id}": ADMIN,
    "GET /pictures/{scenario}": ADMIN,
    "POST /editor/check": ADMIN,
    "POST /v1/games /v1/audits /v1/imports /v1/odds /audit /import /room": ADMIN,
    "POST /v1/uploads/checks /v1/uploads/games /v1/uploads/paper-games /own/preview": ADMIN,
    "POST /v1/scenarios/{scenario}/forces /v1/scenarios/{scenario}/simulations": ADMIN,
    "GET ~ ~/events ~/story ~/stream ~/record ~/scenario ~/tracks ~/arguments ~/board": SEATS,
    "GET ~/phases ~/luck ~/search ~/report ~/tables ~/tables/{table}": SEATS,
    "POST ~/odds ~/calculator ~/comparisons": SEATS,
    "POST ~/commands": {"umpire", "scribe", "french"},
    "GET ~/effects ~/notebook ~/what-ifs": WHITE_CELL,
    "POST ~/branches ~/simulations ~/turning-points ~/what-ifs ~/notebook/bookmarks": WHITE_CELL,
    "PUT ~/notebook/questions": WHITE_CELL,
    "DELETE ~/notebook/bookmarks/{bookmark}": WHITE_CELL,
    "PUT ~/bots ~/debrief": {"umpire"},
    "GET ~/seats": {"umpire", "admin"},
    "POST ~/seats/{seat}/token": {"umpire", "admin"},
    "DELETE ~/seats/{seat}/token": {"umpire", "admin"},
    "GET @ @/projector @/live @/reel @/point @/analysis @/audit": SEATS,
    "GET @/family @/beside @/still": SEATS,
    "POST @/audit @/loan": SEATS,
    "GET @/seats @/briefs": {"umpire"},
}
"""`~` is a game in the API, and `@` is a seat's page, beneath which the API is found again."""

# Well formed, so that the role is what is judged, but with as little work to do as may be.
BODIES = {
    "commands": {"type": "note", "text": "Hello"},
    "branches": {"at": 0},
    "simulations": {"runs": 1, "at": 0},
    "turning-points": {},
    "what-ifs": {"at": 1},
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
    found = [roles for key, roles in ALLOWED.items() if {method, short} <= set(key.split())]
    assert found, f"Say who may use {method} {path}"
    return found[0]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """A game with a parent and a branch. Nothing has been played, so bots have little to do."""
    with Server(tmp_path_factory.mktemp("access")) as server:
        parent, other = server.new_game(), server.new_game()
        parent.autoplay(1)
        game = parent.branch(parent.view()["version"])
        branch = game.branch(game.view()["version"])
        outsiders = {"nobody": None, "a wrong token": "wrong", "admin": ADMIN_TOKEN}
        outsiders["another game"] = other.tokens["umpire"]
        outsiders["its branch"] = branch.tokens["umpire"]
        outsiders["its parent"] = parent.tokens["umpire"]
        yield game, game.tokens | outsiders


@pytest.mark.parametrize(("method", "path"), routes_of_the_app())
def test_who_may_use_a_route(table, method, path):
    game, tokens = table
    names = {"id": game.id, "scenario": "waterloo", "seat": "allies", "chair": "umpire"}
    names |= {"table": "rolls", "bookmark": 1}
    body = BODIES.get(path.rpartition("/")[2], {})
    # Each case comes from an address of its own, or the wrong tokens would be throttled.
    sender = {"X-Forwarded-For": f"{method}-{path}".replace(",", "")}

    def is_let_in(role):
        headers = sender | ({"Authorization": f"Bearer {tokens[role]}"} if tokens[role] else {})
        sent = {"headers": headers, "json": body, "params": {"at": 1}}
        with game.server.http.stream(method, path.format(**names), **sent) as reply:
            assert reply.status_code < 500
            return reply.status_code not in (401, 403)

    assert set(filter(is_let_in, ANYBODY)) == allowed_for(method, path)


def test_the_table_names_no_route_that_has_gone():
    paths = " ".join(path for _, path in routes_of_the_app()).replace(GAME, "~").replace(CHAIR, "@")
    assert set(re.findall(r"[~@/]\S*", " ".join(ALLOWED))) <= set(paths.split())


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
