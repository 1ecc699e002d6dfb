"""Input past a limit, or that no database could hold, and whatever else Schemathesis thinks of."""

import json
from contextlib import ExitStack

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.specs.openapi import checks

from service.api import subscriptions
from service.api.app import create_api
from tests.server import ADMIN_TOKEN

NOTE = {"type": "note", "text": "Hello"}
DOCUMENT = create_api(None, subscriptions.Subscriptions()).openapi()
# The demo takes no input, and plays 36 games for each request.
PATHS = {path: each for path, each in DOCUMENT["paths"].items() if path != "/v1/demo-studies"}
OPERATIONS = [(method, path) for path, methods in PATHS.items() for method in methods]
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def nested(depth):
    return [nested(depth - 1)] if depth else []


@pytest.fixture
def game(server):
    return server.new_game()


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("path", "body", "status", "said"),
    [
        ("/commands", NOTE | {"text": "x" * 500_000}, 413, "500,000 bytes"),
        ("/commands", NOTE | {"text": "x" * 10_001}, 422, "10000"),
        ("/commands", {"type": "answer", "prompt": 1, "value": nested(33)}, 422, "32 deep"),
        ("/commands", {"type": "autoplay", "answers": 10_001}, 422, "10000"),
        ("/simulations", {"runs": 100_001}, 422, "100000"),
        ("/events?limit=10001", None, 422, "10000"),
        *(
            case
            for text, said in (("a\0b", "NUL"), ("a\ud800b", "surrogate"))
            for case in (
                ("/commands", NOTE | {"text": text}, 422, said),
                ("/commands", NOTE | {"person": text}, 422, said),
                ("/commands", {"type": "answer", "prompt": 1, "value": {text: 1}}, 422, said),
                ("/branches", {"at": 1, "name": text}, 422, said),
                ("/notebook/bookmarks", {"event": 1, "tags": [text]}, 422, said),
            )
        ),
        ("/search?text=a%00b", None, 422, "NUL"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refusal_names_the_limit_and_stores_nothing(game, path, body, status, said):
    before = game.view()["version"]
    sent = {"content": json.dumps(body)} if body else {}
    reply = game.call("umpire", "POST" if body else "GET", path, **sent)
    assert (reply.status_code, game.view()["version"]) == (status, before)
    assert said in reply.json()["detail"]


def test_one_stream_too_many_is_refused_and_other_seats_are_not(game):
    with ExitStack() as stack:
        for _ in range(subscriptions.MAX_STREAMS_A_SEAT):
            stack.enter_context(game.stream("observer", 10**6))
        refused = game.call("observer", "GET", "/stream")
        assert (refused.status_code, "Retry-After" in refused.headers) == (429, True)
        stack.enter_context(game.stream("french"))


@pytest.mark.seeded
@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_schemathesis_finds_no_fault_and_no_reply_that_is_not_documented(
    server, method, path, soak
):
    game = server.new_game("strait-crisis", options={"turns": 1})
    game.autoplay(10_000 if path.endswith("stream") else 12)
    operation = schemathesis.openapi.from_dict(DOCUMENT)[path][method]
    modes = [operation.as_strategy(mode) for mode in schemathesis.GenerationMode]

    @settings(
        max_examples=100 if soak else 2,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(modes[0] | modes[1])
    def check(case):
        aim_at(game, case)
        token = game.tokens["umpire"] if "{id}" in path else ADMIN_TOKEN
        sent = {"base_url": server.url, "headers": {"Authorization": f"Bearer {token}"}}
        case.call_and_validate(checks=CHECKS, timeout=60, **sent)

    check()


def aim_at(game, case):
    """At a real game, and with no more work in it than a test has time for."""
    known = {"id": game.id, "scenario": "strait-crisis"}
    case.path_parameters |= {name: known[name] for name in case.path_parameters if name in known}
    if case.path.endswith("stream"):
        case.query.pop("after", None)
        case.headers.pop("last-event-id", None)
    if isinstance(case.body, dict) and case.path.endswith(("simulations", "turning-points")):
        for name, most in (("runs", 1), ("points", 2), ("swings", 0)):
            is_wanted = name == "runs" or case.path.endswith("points")
            if is_wanted and type(asked := case.body.get(name, most)) is int:
                case.body[name] = min(asked, most)
