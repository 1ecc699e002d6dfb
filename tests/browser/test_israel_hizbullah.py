"""The scripted game, typed in by an umpire and two teams while the projector shows it."""

import re

import pytest
from playwright.sync_api import expect

from scenarios.loading.loader import scenario_file
from scenarios.loading.scripts import read_script, scripts_beside
from tests.browser.screens import PHONE, press
from tests.browser.typist import Typist

SCRIPT = read_script(scripts_beside(scenario_file("israel-hizbullah"))["story"])


def request_for(step, view):
    """The step as a command, and what the page offers for it."""
    for prompt in view["prompts"]:
        if (prompt["seat"], prompt["kind"]) == (step.seat, step.verb):
            return {"type": "answer", "prompt": prompt["id"], "value": step.value}, prompt
    for action in view["actions"]:
        if (action["seat"], action["id"]) == (step.seat, step.verb):
            return {"type": "act", "action": step.verb, "value": step.value}, action
    return None, None


def enter(game, step, offer, screen):
    if "kind" in offer:
        expect(screen(f'.prompt[data-id="{offer["id"]}"]')).to_be_attached()
        card = screen.prompt(offer["kind"], offer["seat"])
    else:
        card = screen.tool(offer["text"])
    with screen.page.expect_response(re.compile("/commands")) as sent:
        Typist(game).answer(card, offer["schema"], step.value)
    assert sent.value.ok, (step, sent.value.text())


@pytest.mark.long
def test_a_prewar_and_a_wartime_turn(server, join):
    game = server.new_game("israel-hizbullah", dice="table")
    umpire, projector = join(game, "umpire"), join(game, "observer")
    teams = {"israel": join(game, "israel"), "hizbullah": join(game, "hizbullah", PHONE)}

    for step in SCRIPT.steps:
        view = game.view()
        if view["heading"].startswith("War turn 2"):
            break
        command, offer = request_for(step, view)
        if offer and view["turn"] in (2, 3):
            game.send(step.seat, **command)  # More prewar turns would show nothing new.
        elif offer:
            if (news := teams["hizbullah"]("#news")).is_visible():
                press(news, "Got it")
            screen = teams.get(step.seat, umpire)
            screen.catch_up(game)
            enter(game, step, offer, screen)
        elif step.verb == "retract":
            commands = [each["n"] for each in game.events() if each["type"] == "CommandGiven"]
            game.send("umpire", type="retract", to=commands[-1] - 1, reason=step.value["reason"])
        if view["turn"] == 3:
            expect(teams["hizbullah"]("#log")).to_contain_text("Hidden missile teams")
            for screen in (teams["israel"], projector):
                expect(screen("body")).not_to_contain_text("Hidden missile teams")

    for screen in (umpire, projector, *teams.values()):
        expect(screen("#heading")).to_contain_text("War turn 2")
        expect(screen.counter("armour-2")).to_have_attribute("data-at", "bint-jbeil")
        expect(screen.counter("armour-2").locator("title")).to_contain_text("1 hit taken")
    expect(teams["israel"]("#log")).to_contain_text("Damascus reports an accident at a fuel depot")
    expect(teams["israel"]("#log")).to_contain_text("Hizbullah unit 2: destroyed")


def test_the_card_in_play_is_shown_words_outlast_a_change_of_mind_and_the_south_zooms(server, join):
    game = server.new_game("israel-hizbullah", dice="table")
    game.answer("umpire", True)
    game.answer("umpire", "political-pressures")
    team = join(game, "israel")
    expect(team("#now .in-play")).to_contain_text("Political Pressures")

    card = team.prompt("prewar-action")
    card.get_by_label("Limited kinetic action").check()
    card.get_by_label("What do you do?").fill("We send a warning")
    card.get_by_label("Non-military action").check()
    expect(card.get_by_label("What do you do?")).to_have_value("We send a warning")

    team.show_the_whole_map()
    small = team.counter("armour-1").bounding_box()["width"]
    press(team.page, "The south")
    team.wait_until_still()
    assert team.counter("armour-1").bounding_box()["width"] > 1.8 * small
