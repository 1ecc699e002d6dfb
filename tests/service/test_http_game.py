"""Playing over HTTP, against a real uvicorn process."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from domain.record.checkpoints import VerifierKey
from domain.record.receipts import Receipt
from tests.server import ADMIN_TOKEN, Server
from tests.tabletop import audit

pytestmark = pytest.mark.both_databases(always=True)

ARGUMENT = {"action": "The guns open fire", "reasons": ["They are in range"]}


@pytest.fixture
def game(server):
    return server.new_game()


@pytest.fixture
def arguing(game):
    game.answer("umpire", True)
    game.answer("french", [])
    game.answer("allies", [])
    return game


def audit_of(game, seat="auditor", receipts=()):
    key = VerifierKey.parse(game.server.call("GET", "/v1/key").json()["key"])
    kept = [Receipt.model_validate(receipt) for receipt in receipts]
    return audit(game.record(seat), key=key, receipts=kept)


def test_a_game_survives_a_restart_and_is_branched_and_both_are_finished(settings):
    server = Server(settings)
    try:
        game = server.new_game()
        receipts = [game.send("french", type="entropy", text="Vive l'Empereur")["receipt"]]
        game.answer("umpire", True)
        game.answer("french", [{"pieces": ["guard"], "to": "valley"}])
        game.answer("allies", [])
        receipts.append(game.answer("french", ARGUMENT, person="Napoleon")["receipt"])
        early = game.view("allies")
        game.answer("umpire", "strong")
        receipts.append(game.autoplay(40)["receipt"])
        midway = game.view()

        server.stop(abruptly=True)
        server.start()

        assert game.view() == midway
        assert game.view("allies", at=early["version"]) == early
        branch = game.branch(early["version"])
        assert branch.view()["pieces"] == game.view(at=early["version"])["pieces"]
        branch.answer("umpire", "absurd")
        assert game.view()["prompts"] == midway["prompts"]

        for each in (game, branch):
            each.autoplay()
            assert each.view()["ended"]
        assert audit_of(game, receipts=receipts).verdict == "verified"
        assert audit_of(branch, receipts=receipts[:2]).verdict == "verified"
    finally:
        server.stop()


def test_a_new_game_has_a_token_for_each_seat(game):
    staff = {"umpire", "scribe", "analyst", "auditor", "observer"}
    assert set(game.tokens) == {"french", "allies"} | staff
    assert [game.view(seat)["seat"] for seat in game.tokens] == list(game.tokens)


REFUSALS = {
    "another's prompt": ("allies", {"type": "answer", "value": ARGUMENT}, 403, "for french"),
    "entering for others": (
        "allies",
        {"type": "note", "text": "x", "seat": "french"},
        403,
        "scribe",
    ),
    "a watcher": ("analyst", {"type": "answer", "value": ARGUMENT}, 403, "watches"),
    "a player's retraction": ("french", {"type": "retract", "to": 1, "reason": "x"}, 403, "umpire"),
    "a closed prompt": ("french", {"type": "answer", "prompt": 3}, 409, "not open"),
    "late entropy": ("french", {"type": "entropy", "text": "x"}, 409, "started"),
    "an action out of turn": ("french", {"type": "act", "action": "contest"}, 409, "Rating the"),
    "a missing member": ("french", {"type": "answer", "value": {"action": "x"}}, 422, "reasons"),
    "a misspelt member": ("french", {"type": "answer", "value": {"acton": "x"}}, 422, "'action'"),
    "a float": ("french", {"type": "answer", "value": 1.5}, 422, "whole"),
    "a NUL": ("french", {"type": "note", "text": "a\0b"}, 422, "NUL"),
    "an unknown type": ("french", {"type": "dance"}, 422, "dance"),
    "an unknown seat": (
        "french",
        {"type": "note", "text": "x", "audience": ["alies"]},
        422,
        "allies",
    ),
    "no reason": ("umpire", {"type": "end", "reason": " "}, 422, "reason"),
    "too long": ("french", {"type": "note", "text": "x" * 10_001}, 422, "10000"),
    "too large": ("french", {"type": "note", "text": "x" * 600_000}, 413, "500,000"),
    "before the start": ("umpire", {"type": "retract", "to": 1, "reason": "x"}, 409, "started"),
    "past the end": ("umpire", {"type": "retract", "to": 9999, "reason": "x"}, 422, "no event"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_names_its_cause_and_changes_nothing(arguing, case):
    seat, command, status, cause = REFUSALS[case]
    before = arguing.view()
    if command["type"] == "answer":
        command = {"prompt": before["prompts"][0]["id"]} | command
    reply = arguing.try_to(seat, **command)
    assert (reply.status_code, reply.json()["status"]) == (status, status)
    assert reply.headers["content-type"] == "application/problem+json"
    assert cause in reply.json()["detail"]
    assert arguing.view() == before
    arguing.answer("french", ARGUMENT)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff",
        b'{"type":"note","text":"\\ud800"}',
        b'{"\\ud800":1}',
        b"[" * 99_999,
    ],
)
def test_a_body_that_is_no_command_is_malformed(game, body):
    assert game.call("umpire", "POST", "/commands", content=body).status_code == 422


def test_a_forbidden_answer_names_the_rule_and_the_field(game):
    game.answer("umpire", True)
    orders = [{"pieces": ["picton"], "to": "valley"}]
    reply = game.try_to("french", type="answer", prompt=game.prompt("french")["id"], value=orders)
    problem = reply.json()
    assert (problem["status"], problem["rule"], problem["field"]) == (409, "movement", "value.0")


def test_tokens_are_checked(server, game):
    path, other = f"/v1/games/{game.id}", server.new_game()
    assert server.call("GET", path, None).status_code == 401
    assert server.call("GET", path, "wrong").status_code == 401
    assert server.call("GET", path, other.tokens["umpire"]).status_code == 401
    assert server.call("GET", path, ADMIN_TOKEN).status_code == 403
    assert server.call("GET", "/v1/games", game.tokens["umpire"]).status_code == 401


def test_a_token_can_be_revoked_and_replaced(game):
    assert game.call("french", "DELETE", "/seats/allies/token").status_code == 403
    with game.stream("allies", last_event_id=game.view()["version"]) as events:
        assert game.call("umpire", "DELETE", "/seats/allies/token").status_code == 204
        assert list(events) == []
    assert game.call("allies", "GET").status_code == 401
    game.tokens["allies"] = game.call("umpire", "POST", "/seats/allies/token").json()["token"]
    assert game.view("allies")["seat"] == "allies"


def test_the_scribe_enters_for_a_seat_and_both_names_are_kept(arguing):
    prompt = arguing.prompt("french")["id"]
    names = {"person": "Napoleon", "typist": "Berthier"}
    given, _, made, *_ = arguing.send(
        "scribe", type="answer", prompt=prompt, value=ARGUMENT, **names
    )["events"]
    assert given["data"].items() >= (names | {"seat": "french", "entered_by": "scribe"}).items()
    assert (made["data"]["seat"], made["data"]["person"]) == ("french", "Napoleon")


def test_the_same_key_gives_the_first_reply_and_changes_nothing(arguing):
    command = {"type": "answer", "prompt": arguing.prompt("french")["id"], "value": ARGUMENT}
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: arguing.send("french", "k", **command), range(4)))
    arguing.autoplay(5)
    version = arguing.view()["version"]
    assert [*replies, arguing.send("french", "k", **command)] == [replies[0]] * 5
    assert arguing.try_to("french", "k", type="note", text="Another").status_code == 422
    assert arguing.view()["version"] == version

    arguing.send("allies", "k", type="note", text="A key belongs to one seat")
    arguing.branch(version).send("french", "k", type="note", text="and to one game")


def test_two_teams_answer_at_once(game):
    game.answer("umpire", True)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda seat: game.answer(seat, []), ("french", "allies")))
    assert game.view()["phase"] == "arguments"


def test_each_seat_sees_only_its_own_secrets(arguing):
    arguing.send("allies", type="note", text="Hold on until dusk", audience=["umpire"])
    secrets = {"bulow": "allies", "You are Wellington": "allies", "until dusk": "allies"}
    secrets |= {"You are Napoleon": "french", "19000": "umpire", "for your eyes": "umpire"}
    routes = ("", "/events", "/record", "/story", "/scenario", "/board", "/arguments", "/tracks")
    for seat in ("french", "allies", "observer", "umpire"):
        everything = "".join(arguing.call(seat, "GET", route).text for route in routes)
        # Any run of digits can turn up in a hash.
        seen = {s for s in secrets if (f":{s}" if s.isdigit() else s) in everything}
        assert seen == {secret for secret, owner in secrets.items() if seat in (owner, "umpire")}


def test_only_those_who_see_everything_may_look_as_another_seat(arguing):
    assert arguing.view("analyst", **{"as": "french"}) == arguing.view("french")
    assert arguing.call("french", "GET", params={"as": "allies"}).status_code == 403
    assert arguing.call("french", "GET", "/effects").status_code == 403
    assert arguing.view("allies")["prompts"][0]["schema"] == {}


def test_the_debrief_opens_everything_once_the_game_is_over(arguing):
    assert arguing.call("umpire", "PUT", "/debrief").status_code == 409
    arguing.send("umpire", type="end", reason="Lunch")
    assert audit_of(arguing, "french").verdict == "incomplete"
    assert arguing.call("french", "PUT", "/debrief").status_code == 403
    assert arguing.call("umpire", "PUT", "/debrief").status_code == 204
    assert audit_of(arguing, "french").verdict == "verified"


def test_a_seed_stays_sealed_until_its_game_ends(game):
    def seeds(seat):
        return json.loads(game.record(seat).splitlines()[-1])["seeds"]

    game.autoplay(30)
    assert seeds("umpire") == []
    game.autoplay()
    assert (len(seeds("umpire")), seeds("french")) == (1, [])


def test_time_travel_by_turn_phase_and_clock(game):
    game.autoplay(20)
    then = game.view()
    game.autoplay(60)
    assert game.view(time=then["time"]) == then
    second = game.view(turn=2)
    assert (second["turn"], second["phase"], len(second["prompts"])) == (2, "movement", 2)
    assert game.view(turn=2, phase="arguments")["prompts"][0]["kind"] == "argue"
    for query in ({"at": 99_999}, {"turn": 99}, {"turn": 1, "phase": "x"}, {"time": "2001-01-01"}):
        assert game.call("umpire", "GET", params=query).status_code == 404
    assert game.call("umpire", "GET", params={"at": 1, "turn": 1}).status_code == 422


@pytest.mark.parametrize("dice", ["seed", "table"])
def test_there_is_a_view_at_every_event(server, dice):
    game = server.new_game(dice=dice)
    game.autoplay(14)
    assert any(event["type"] == "DiceRolled" for event in game.events("umpire"))
    last = game.send("umpire", type="end", reason="Lunch")["version"]
    assert [game.view(at=n)["version"] for n in range(last + 1)] == list(range(last + 1))


def test_the_stream_resumes_and_then_follows_play(arguing):
    seen = arguing.events("french")
    with arguing.stream("french", last_event_id=seen[-3]["n"]) as events:
        assert list(islice(events, 2)) == seen[-2:]
        arguing.send("allies", type="note", text="Between us", audience=[])
        arguing.send("umpire", type="end", reason="Lunch")
        assert [event["type"] for event in events] == ["CommandGiven", "GameEnded"]
    last = {"after": arguing.view()["version"]}
    assert arguing.call("french", "GET", "/stream", params=last).status_code == 204


def test_the_board_names_pieces_as_the_view_does(server):
    game = server.new_game("six-day-war")
    game.autoplay(40)
    shown = sorted(game.view()["pieces"], key=lambda piece: piece["id"])
    assert game.call("umpire", "GET", "/board").json()["pieces"] == shown


def test_seated_bots_answer_by_themselves(server):
    game = server.new_game(bots=["allies", "umpire"])
    assert [prompt["seat"] for prompt in game.view()["prompts"]] == ["french"]
    assert game.call("umpire", "PUT", "/bots", json={"seats": ["french"]}).status_code == 204
    assert game.view()["prompts"][0]["kind"] == "rate"


def test_only_the_white_cell_branches_a_live_game_and_everybody_is_told(arguing):
    at = arguing.view()["version"]
    assert arguing.call("french", "POST", "/branches", json={"at": at}).status_code == 403
    branch = arguing.branch(at)
    assert arguing.events("observer")[-1]["data"]["branch"] == branch.id
    assert "bulow" not in branch.call("french", "GET", "/events").text
    assert arguing.server.call("GET", f"/v1/games/{branch.id}", arguing.tokens["umpire"]).is_error


def test_a_player_branches_a_finished_game_only_once_its_secrets_are_open(arguing):
    at = arguing.view()["version"]
    arguing.autoplay()
    refused = arguing.call("french", "POST", "/branches", json={"at": at, "play": True})
    assert (refused.status_code, "debrief" in refused.text) == (403, True)
    arguing.call("umpire", "PUT", "/debrief")
    assert arguing.branch(at, "french").answer("french", ARGUMENT)["version"] > at


def test_every_reply_has_a_model_in_the_openapi_document(server):
    for path, methods in server.call("GET", "/openapi.json").json()["paths"].items():
        for operation in methods.values():
            for status, reply in operation["responses"].items():
                assert status == "204" or all(reply["content"].values()), (path, status)


def test_json_is_read_when_curl_calls_it_a_form(server):
    as_curl_does = {"Content-Type": "application/x-www-form-urlencoded"}
    sent = {"content": '{"scenario": "waterloo"}', "headers": as_curl_does}
    assert server.call("POST", "/v1/games", **sent).status_code == 201
