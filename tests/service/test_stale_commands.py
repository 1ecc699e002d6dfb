"""A command that was meant for an earlier moment is refused, and changes nothing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

ENVOY = {"action": "We send an envoy"}


@pytest.fixture
def game(server):
    game = server.new_game("strait-crisis")
    game.answer("umpire", True)
    game.answer("norvane", ENVOY)
    return game


def move_on(game):
    """To the next team's argument."""
    game.answer("umpire", {"method": "ruling"})
    game.answer("umpire", {"outcome": "failure", "reason": "No"})
    while (prompt := game.view()["prompts"][0])["kind"] != "argue":
        game.send("umpire", type="skip", prompt=prompt["id"], reason="On")
    game.answer(prompt["seat"], {"action": "We close the strait"})


def test_a_reason_does_not_land_on_the_next_argument(game):
    [offer] = [each for each in game.view("union")["actions"] if each["id"] == "speak-against"]
    assert offer["about_text"] == ENVOY["action"]
    late = {"type": "act", "action": "speak-against", "value": "Too slow"}
    seen = game.view("union")["version"]
    assert game.try_to("union", **late, about=offer["about"]).status_code == 200
    move_on(game)
    for guard in ({"about": offer["about"]}, {"seen": seen}):
        assert game.try_to("union", **late, **guard).status_code == 409
    assert game.view()["arguments"][0]["reasons"] == []


@pytest.mark.both_databases
def test_of_two_identical_retractions_one_is_stored(game):
    retract = {"type": "retract", "to": game.view()["version"], "reason": "A slip"}
    game.answer("umpire", {})
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda _: game.try_to("umpire", **retract), range(2)))
    assert sorted(reply.status_code for reply in replies) == [200, 409]

    move_on(game)
    version = game.view()["version"]
    assert game.try_to("umpire", **retract).status_code == 409
    assert game.view()["version"] == version
    assert game.try_to("umpire", **retract, seen=version).status_code == 200


@pytest.mark.parametrize(
    "command",
    [
        {"type": "end", "reason": "Time"},
        {"type": "autoplay", "answers": 1},
        {"type": "skip", "player": "umpire", "reason": "Slow"},
        {"type": "dice", "source": "table", "once": True},
    ],
    ids=lambda command: command["type"],
)
def test_the_umpires_commands_go_stale_with_play_but_not_with_talk(game, command):
    seen = game.view()["version"]
    game.answer("umpire", {})
    assert game.try_to("umpire", **command, seen=seen).status_code == 409
    seen = game.view()["version"]
    game.send("union", type="note", text="Lunch?")
    assert game.try_to("umpire", **command, seen=seen).status_code == 200


def test_a_preview_says_what_each_seat_would_be_told_and_stores_nothing(game):
    version = game.view()["version"]
    ruling = {"type": "ruling", "reason": "A tip-off", "audience": ["union"]}
    told = game.call("umpire", "POST", "/previews", json=ruling).json()["seats"]
    assert {each["seat"]: each["lines"] for each in told if each["lines"]} == {
        "union": ["The umpire rules: A tip-off"]
    }
    assert game.view()["version"] == version
    assert game.call("union", "POST", "/previews", json=ruling).status_code == 403
