"""Each way in which a host might cheat is prevented, or named by `verify`."""

import hmac
import json
import time
from contextlib import nullcontext

import pytest

from domain.record.dice import chosen_seed
from domain.secrecy import Viewer
from service.store import backups
from tests.record import strangers_checker
from tests.rulesets.matrix.seminar import strait
from tests.server import Server
from tests.service import hosting
from tests.tabletop import audit, signed_record
from tests.trust.device import Device, tagged


def shared_game(server, scenario="strait-crisis"):
    game = server.new_game(scenario, dice="shared")
    game.answer("umpire", True)
    return game


def throw(game, dice="8d100", seen_by="all"):
    """Gives the events up to the call, or beyond it if no device is asked."""
    asked = {"purpose": "Luck", "roll": {"dice": dice}, "seen_by": seen_by}
    game.send("umpire", type="act", action="free-roll", value=asked)
    prompt = next(each["id"] for each in game.view()["prompts"] if each["kind"] == "throw-freely")
    return game.send("umpire", type="answer", prompt=prompt, value=True)["events"]


def last(game, kind, seat="umpire"):
    return [event["data"] for event in game.events(seat) if event["type"] == kind][-1]


def ended(game):
    game.send("umpire", type="end", reason="Enough")
    return game


def failures(found):
    return {check.name: check.detail for check in found.checks if check.result == "failed"}


def named(found, kind):
    return [seat for seat, each in found.seats.items() for one in each if one.kind == kind]


@pytest.mark.both_databases(always=True)
def test_a_roll_mixes_the_secret_with_the_numbers_and_can_be_checked_at_once(server):
    game = shared_game(server)
    devices = [Device(game, seat) for seat in ("norvane", "calissa")]
    for device in devices:
        device.pledge()
    called = throw(game)
    for device in devices:
        device.answer(called)
    revealed, rolled = last(game, "DiceRevealed", "union"), last(game, "DiceRolled", "union")
    assert sorted(revealed["numbers"]) == sorted(
        n for each in devices for n in each.numbers.values()
    )
    numbers = json.dumps(revealed["numbers"], separators=",:")
    key = hmac.digest(revealed["secret"].encode(), tagged("shared", numbers), "sha256")
    drawn = (hmac.digest(key, f'["{rolled["stream"]}",{i}]'.encode(), "sha256") for i in range(8))
    assert rolled["faces"] == [int.from_bytes(each) % 100 + 1 for each in drawn]
    devices[0].send(type="note", text="Well rolled")
    ended(game)
    assert server.call("POST", "/v1/audits", content=game.record()).json()["verdict"] == "verified"


def test_a_private_roll_asks_no_device_that_may_not_know_of_it(server):
    game = shared_game(server)
    for seat in ("norvane", "calissa", "umpire", "auditor"):
        Device(game, seat).pledge()
    [call] = [each for each in throw(game, seen_by=["norvane"]) if each["type"] == "DiceCalled"]
    assert sorted(each["seat"] for each in call["data"]["pledges"]) == ["auditor", "norvane"]
    assert (game.view("norvane")["rolling"], game.view("calissa")["rolling"]) == (True, False)


def test_play_goes_on_without_a_device_that_does_not_answer_and_the_record_says_so(server):
    game = shared_game(server)
    Device(game, "norvane").pledge()
    throw(game)
    give_up = time.monotonic() + 30
    while game.view()["rolling"] and time.monotonic() < give_up:
        time.sleep(0.1)
    assert last(game, "DiceRevealed")["numbers"] == [None]
    assert named(resigned(ended(game)), "missing number") == ["norvane"]


def test_a_retraction_a_branch_and_a_what_if_keep_the_faces_that_fell(server):
    game = shared_game(server)
    throw(game)
    [roll] = [event for event in game.events() if event["type"] == "DiceRolled"]
    point = (
        max(
            e["n"]
            for e in game.events()
            if e["type"] == "CommandGiven" and e["data"]["input"]["type"] == "answer"
        )
        - 1
    )
    branch = game.branch(point, dice="same")
    changed = game.call("analyst", "POST", "/what-ifs", json={"at": roll["n"], "value": [1] * 8})
    assert changed.status_code == 201, changed.text
    game.send("umpire", type="retract", to=point, reason="Try again")
    for each in (game, branch):
        prompt = next(p["id"] for p in each.view()["prompts"] if p["kind"] == "throw-freely")
        again = each.send("umpire", type="answer", prompt=prompt, value=True)["events"]
        assert [e["data"]["faces"] for e in again if e["type"] == "DiceRolled"] == [
            roll["data"]["faces"]
        ]
    assert resigned(ended(game)).verdict == "verified"


@pytest.mark.parametrize("scenario", ["israel-hizbullah", "six-day-war"])
def test_a_game_with_shared_dice_resumes_and_verifies(settings, app, scenario):
    game = app.new_games.create(
        hosting.shipped_scenario(scenario), "shared", hosting.Terms(seed=1)
    ).id
    for step in range(40):
        with type(app)(settings) if step % 10 == 9 else nullcontext(app) as node:
            view = node.reading.view(game, Viewer("umpire"))
            if view.ended:
                break
            hosting.send(node, game, type="skip", prompt=view.prompts[0].id, reason="On")
    else:
        hosting.send(app, game, type="end", reason="Enough")
    assert any(getattr(event.data, "shared", None) for event in hosting.events_of(app, game))
    assert hosting.audit_of(app, game).verdict == "verified"


def test_a_restored_copy_shows_nothing_of_the_next_roll_and_is_another_history(
    settings, new_settings, tmp_path
):
    with Server(settings) as server:
        game = shared_game(server)
        backups.back_up(settings, tmp_path / "copy")
        elsewhere = new_settings(tmp_path / "elsewhere")
        backups.restore(elsewhere, tmp_path / "copy", keep_links=True)
        with Server(elsewhere) as other:
            device, copy = Device(game, "norvane"), game.on(other)
            throw(game)
            receipt = device.send(type="note", text="I saw that roll")["receipt"]
            seen = device.signed({"type": "note", "text": "And now?"})
            throw(copy)
            assert last(copy, "DiceRolled")["faces"] != last(game, "DiceRolled")["faces"]
            assert copy.call("norvane", "POST", "/commands/signed", json=seen).status_code == 403
            ended(copy)
            sent = {
                "record": ("record", copy.record()),
                "receipts": ("receipt", json.dumps(receipt)),
            }
            assert other.call("POST", "/v1/audits", files=sent).json()["verdict"] == "failed"


@pytest.fixture
def played(server):
    game = shared_game(server)
    north, south = Device(game, "norvane"), Device(game, "calissa")
    north.pledge()
    for text in ("First", "Second"):
        north.send(type="note", text=text)
    south.send(type="note", text="Third")
    north.answer(throw(game))
    return game, north


def test_the_server_refuses_what_was_not_signed_for_this_moment(played):
    game, north = played
    note = {"type": "note", "text": "Mine"}
    genuine = north.signed(note)
    refused = {
        "altered": genuine | {"statement": genuine["statement"].replace("Mine", "Ours")},
        "another game": north.signed(note, game="0" * 16),
        "another history": north.signed(note, root="A" * 43 + "="),
        "out of turn": north.signed(note, previous=""),
        "with a name": north.signed(note | {"person": "Sam"}),
    }
    assert [north.post(each).status_code for each in refused.values()] == [403, 403, 409, 409, 422]
    assert game.call("calissa", "POST", "/commands/signed", json=genuine).status_code == 403
    assert [north.post(genuine).status_code for _ in range(2)] == [200, 409]


def test_a_command_sent_with_a_seats_token_is_named_as_unsigned(played):
    game, _ = played
    game.send("norvane", type="note", text="We surrender")
    ended(game)
    found = game.server.call("POST", "/v1/audits", content=game.record()).json()
    kinds = [each["kind"] for each in found["seats"]["norvane"]]
    assert (found["verdict"], kinds) == ("verified", ["unsigned command"])


def resigned(game, change=list):
    """The host has the server's key, so it can sign any history that it likes."""
    lines = [json.loads(line) for line in game.record().splitlines()[1:-1]]
    change(lines)
    events, salts = (
        [each["event"] for each in lines],
        [bytes.fromhex(each["salt"]) for each in lines],
    )
    return audit(signed_record(events, [chosen_seed(1)], game=game.id, salts=salts))


def commands_saying(lines, text):
    return [each for each in lines if text in json.dumps(each["event"]["data"])]


def reword(lines):
    for line in commands_saying(lines, "Third"):
        data = line["event"]["data"]
        data.get("input", data)["text"] = "We surrender"


def drop_the_first(lines):
    """Its place is taken by a note of the umpire's, so that no number moves."""
    given, note = (line["event"] for line in commands_saying(lines, "First"))
    given["data"] = {
        "seat": "umpire",
        "input": given["data"]["input"],
        "time": given["data"]["time"],
        "revision": 2,
    }
    note["data"]["seat"] = "umpire"


def show_another_history(lines):
    lines[1]["salt"] = "00" * 16


def choose_the_faces(lines):
    next(each for each in lines if each["event"]["type"] == "DiceRolled")["event"]["data"][
        "faces"
    ] = [100] * 8


def invent_a_number(lines):
    next(each for each in lines if each["event"]["type"] == "DiceRevealed")["event"]["data"][
        "numbers"
    ] = ["0" * 64]


@pytest.mark.parametrize(
    ("cheat", "check", "says"),
    [
        (reword, "commands", "not as it was signed"),
        (drop_the_first, "commands", "does not hold"),
        (show_another_history, "commands", "another history"),
        (choose_the_faces, "dice", "shows the dice"),
        (invent_a_number, "dice", "not the secret and the numbers"),
    ],
)
def test_a_history_that_the_host_has_rewritten_and_signed_again_fails(played, cheat, check, says):
    game, _ = played
    ended(game)
    assert resigned(game).verdict == "verified"
    assert says in failures(resigned(game, cheat))[check]


def test_a_checker_written_from_the_manual_checks_format_2(played):
    game = ended(played[0])
    draws = sum(event["type"] in ("DiceRolled", "CardDrawn") for event in game.events())
    assert strangers_checker.check(game.record(), game.get("auditor", "/history")["key"]) == draws


def test_the_summary_says_how_far_the_umpire_moved_the_odds_and_can_be_saved(whitecell, tmp_path):
    top = strait()
    top.do("norvane", "argue", {"action": "We sail", "reasons": ["Fair winds", "Brave crews"]})
    top.do("umpire", "weigh", {"for_1": 0, "other": -1})
    top.do("umpire", "throw", True)
    top.send("scribe", type="note", seat="calissa", text="We protest")
    (tmp_path / "game.jsonl").write_bytes(top.record())
    found = whitecell("verify", "game.jsonl", "--out", "summary.html", "--json").json
    # 2d6 makes 5 or more in 30 throws of 36, and 7 or more in 21.
    assert [(each["seat"], each["points"]) for each in found["swings"]] == [("norvane", -25)]
    assert [each["kind"] for each in found["seats"]["calissa"]] == ["entered message"]
    assert "83% became 58%" in (tmp_path / "summary.html").read_text()
