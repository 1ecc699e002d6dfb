"""On a bad network, a command lands on what it was meant for, once, or its words are kept."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, play_until, press

COMMANDS = re.compile("/api/commands")
FIRST = {"action": "The guns open fire", "reasons": ["They are in range"]}
SECOND = {"action": "The ferry sails", "reasons": ["The sea is calm"]}


@pytest.fixture
def debate(server):
    game = server.new_game("strait-crisis")
    game.autoplay(1)
    game.answer("norvane", FIRST)
    return game


def move_on(game):
    """To the debate on the next team's argument."""
    game.answer(play_until(game, "argue")["seat"], SECOND)


def given(game, kind):
    inputs = (each["data"]["input"] for each in game.events() if each["type"] == "CommandGiven")
    return [each for each in inputs if each["type"] == kind]


def bystander(game):
    """A seat that makes neither of the first two arguments."""
    offers = (each for each in game.view()["actions"] if each["id"] == "speak-against")
    return [each["seat"] for each in offers if each["seat"] != "umpire"][-1]


def speak_against(screen, game, words):
    [title] = {a["text"] for a in game.view()["actions"] if a["id"] == "speak-against"}
    panel = screen.tool(title)
    panel.get_by_role("textbox").fill(words)
    return panel


def lose_replies(screen, how_many):
    """The server gets each command, and the first few replies never come. Gives the keys sent."""
    keys = []

    def forward(route):
        keys.append(route.request.headers["idempotency-key"])
        reply = route.fetch()
        if len(keys) > how_many:
            route.fulfill(response=reply)

    screen.expects_refusals = True
    screen.page.route(COMMANDS, forward)
    return keys


def test_a_reason_sent_offline_never_lands_on_the_next_argument(debate, join):
    team = join(debate, bystander(debate), PHONE)
    team.expects_refusals = True
    panel = speak_against(team, debate, "The powder is wet")
    expect(panel).to_contain_text(FIRST["action"])
    team.page.context.set_offline(True)
    press(panel, "Send")
    move_on(debate)
    team.page.context.set_offline(False)

    expect(team(".closed")).to_contain_text("Not sent. Play has moved on")
    expect(team(".closed")).to_contain_text(FIRST["action"])
    expect(team(".closed textarea")).to_have_value("The powder is wet")
    assert "The powder is wet" not in str(debate.events())


def test_a_half_typed_reason_is_kept_apart_from_the_next_argument(debate, join):
    team = join(debate, bystander(debate), PHONE)
    speak_against(team, debate, "The powder is wet")
    move_on(debate)
    for _ in ("as it is", "after a reload"):
        expect(team("#now")).to_contain_text(SECOND["action"])
        panel = team.tool("Give a reason against")
        expect(panel).to_contain_text(SECOND["action"])
        expect(panel.get_by_role("textbox")).to_have_value("")
        expect(team(".closed textarea")).to_have_value("The powder is wet")
        team.page.reload()
        team.wait_until_drawn()
    press(team(".closed"), "Discard")
    assert "powder" not in team.page.evaluate("JSON.stringify(localStorage)")


def test_a_half_typed_argument_does_not_fill_in_the_next_turns(debate, join):
    seat = play_until(debate, "argue")["seat"]
    team = join(debate, seat)
    team.prompt("argue").get_by_role("textbox").first.fill("An old idea")
    debate.send("umpire", type="skip", player=seat, reason="Too slow")
    expect(team(".closed textarea")).to_have_value("An old idea")
    debate.autoplay(1)
    play_until(debate, "argue", seat)
    expect(team.prompt("argue").get_by_role("textbox").first).to_have_value("")


@pytest.mark.parametrize("reloads", [False, True])
def test_a_message_whose_reply_is_lost_is_recorded_once_and_leaves_its_form(reloads, debate, join):
    team = join(debate, "calissa")
    keys = lose_replies(team, 1)
    panel = team.tool("Send a message")
    panel.get_by_label("Message").first.fill("We have a plan")
    panel.get_by_label("Everybody").check()
    press(panel, "Send")
    expect(team("#log")).to_contain_text("We have a plan")
    if reloads:
        team.page.reload()
    expect(team.go_to("Messages").get_by_role("textbox", name="Message").first).to_have_value("")
    assert (len(keys), len(set(keys)), len(given(debate, "note"))) == (2, 1, 1)
    expect(team(".closed")).to_have_count(0)


def test_a_move_whose_reply_is_late_does_not_fill_in_the_next_one(server, join):
    game = server.new_game("fight-for-libya")
    prompt = play_until(game, "move")
    team = join(game, prompt["seat"])
    lose_replies(team, 1)
    team.prompt("move").get_by_label("Piece").select_option(index=1)
    team.prompt("move").get_by_label("To", exact=True).select_option(index=1)
    press(team.prompt("move"), "Send")
    expect(team(".prompt")).not_to_have_attribute("data-id", str(prompt["id"]))
    assert team.prompt("move").locator(".chip").count() == 0


def test_a_retraction_takes_back_no_more_than_the_umpire_was_shown(debate, join):
    umpire = join(debate, "umpire")
    umpire.expects_refusals = True
    press(umpire.page, "Take something back")
    dialog = umpire("#dialog")
    dialog.get_by_label("Reason").fill("Misheard")
    move_on(debate)
    umpire.catch_up(debate)
    press(dialog, "Retract")
    expect(dialog.locator("form").get_by_role("alert")).to_contain_text("Play has moved on")
    expect(dialog.locator(".preview")).to_contain_text(SECOND["action"])
    expect(dialog.get_by_label("Reason")).to_have_value("Misheard")
    assert given(debate, "retract") == []


def test_a_ruling_sent_offline_is_refused_once_play_has_moved_on(debate, join):
    umpire = join(debate, "umpire")
    umpire.expects_refusals = True
    panel = umpire.tool("Rule, inject, or change the table")
    panel.get_by_label("Reason").fill("Fog")
    panel.get_by_label("Everybody").check()
    umpire.page.context.set_offline(True)
    press(panel, "Send")
    debate.autoplay(40)
    umpire.page.context.set_offline(False)
    expect(panel.get_by_role("alert")).to_contain_text("Play has moved on")
    expect(panel.get_by_label("Reason")).to_have_value("Fog")
    assert given(debate, "ruling") == []
