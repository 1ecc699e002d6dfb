"""Every route that creates something takes an idempotency key, and an ending can be undone."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.operations.test_access import PLAN
from tests.server import Hosted, Server

pytestmark = pytest.mark.both_databases

SCENARIO = b"name: Ours\nruleset: matrix\nseats: [{name: North}, {name: South}]\n"
LOG = b"Team,Argument,Roll,Outcome\nNorth,We march,2 + 2,Success\n"


def test_a_request_that_is_sent_again_makes_nothing_more(server, tmp_path):
    game, ended = server.new_game(), server.new_game()
    game.autoplay(30)
    ended.send("umpire", type="end", reason="Time")
    with Server(tmp_path) as elsewhere:
        record = elsewhere.new_game(play=True).record()
        key = elsewhere.call("GET", "/v1/key").json()["key"]
    roll = next(event for event in game.events() if event["type"] == "DiceRolled")
    study = server.call("POST", "/v1/studies", json={"plan": PLAN}).json()["id"]
    at_the_game = {
        "/branches": {"json": {"at": 150}},
        "/what-ifs": {"json": {"at": roll["n"], "value": roll["data"]["faces"]}},
        "/seats/{seat}/token": {},
        "/notebook/bookmarks": {"json": {"event": 1}},
        "/continuation": {},
        "/members": {"json": {"name": "Lead"}},
    }
    requests = {
        "/v1/games": {"json": {"scenario": "waterloo"}},
        "/v1/uploads/games": {"files": {"files": ("ours.yaml", SCENARIO)}},
        "/v1/uploads/paper-games": {"files": {"log": ("log.csv", LOG)}},
        "/v1/studies": {"json": {"plan": PLAN}},
        "/v1/uploads/studies": {"files": {"plan": ("plan.yaml", json.dumps(PLAN))}},
        "/v1/studies/{study}/links": {},
        "/v1/imports": {"content": record, "params": {"key": key}},
    } | {f"/v1/games/{{id}}{path}": sent for path, sent in at_the_game.items()}
    paths = server.call("GET", "/openapi.json").json()["paths"]
    creating = {path for path in paths if "201" in paths[path].get("post", {}).get("responses", ())}
    assert creating == set(requests)

    for path, sent in requests.items():
        of = ended if "continuation" in path else game
        token = {"token": of.tokens["umpire"]} if "{id}" in path else {}

        def send(_, path=path, sent=sent, token=token, of=of):
            url, headers = (
                path.format(id=of.id, study=study, seat="french"),
                {"Idempotency-Key": path},
            )
            reply = server.call("POST", url, headers=headers, **token, **sent)
            return reply.status_code, reply.json()

        with ThreadPoolExecutor() as pool:
            first, *others = [*pool.map(send, range(3)), send(3)]
        assert (first[0], others) == (201, [first] * 3), path

    other = server.call(
        "POST",
        "/v1/games",
        headers={"Idempotency-Key": "/v1/games"},
        json={"scenario": "waterloo", "name": "B"},
    )
    assert "already been used" in other.json()["detail"]


def carry_on(game):
    return Hosted(game.server, game.call("umpire", "POST", "/continuation"))


@pytest.mark.parametrize("answers", [0, 30])
def test_play_goes_on_from_just_before_an_ending_with_the_same_links(server, answers):
    game = server.new_game(name="Tuesday")
    if answers:
        game.autoplay(answers)
    game.call("umpire", "POST", "/notebook/bookmarks", json={"event": 1, "text": "Kept"})
    assert game.call("umpire", "POST", "/continuation").status_code == 409
    before = game.view()
    game.send("umpire", type="end", reason="A slip")
    assert game.call("french", "POST", "/continuation").status_code == 403

    going_on = carry_on(game)
    assert going_on.tokens == game.tokens
    assert going_on.view()["prompts"] == before["prompts"]
    assert going_on.get("umpire", "/notebook")["bookmarks"][0]["text"] == "Kept"
    assert game.call("umpire", "PUT", "/debrief").status_code == 409

    going_on.call("umpire", "DELETE", "/seats/french/token")
    assert [each.call("french", "GET").status_code for each in (game, going_on)] == [401, 401]
    going_on.autoplay()
    assert (
        server.call("POST", "/v1/audits", content=going_on.record()).json()["verdict"] == "verified"
    )


def test_an_ending_by_the_rules_is_taken_back_with_the_command_that_led_to_it(server):
    game = server.new_game()
    version = game.autoplay(30)["version"]
    game.autoplay()
    assert carry_on(game).opened["at"] == version
