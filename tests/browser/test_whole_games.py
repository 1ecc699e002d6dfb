"""Every shipped game is played through its forms, with a mouse and with a finger."""

import re

import pytest
from playwright.sync_api import expect

from scenarios.loading.loader import shipped_ids
from tests.browser.screens import LAPTOP, PHONE
from tests.browser.typist import Typist

SHORT_FORM = 4


def inputs(events):
    return [each["data"]["input"] for each in events if each["type"] == "CommandGiven"]


@pytest.mark.seeded
@pytest.mark.parametrize("scenario", shipped_ids())
def test_by_touch(scenario, server, join, soak):
    enter_a_game_that_bots_played(scenario, PHONE, server, join, soak)


@pytest.mark.seeded
@pytest.mark.parametrize("scenario", shipped_ids())
def test_by_pointer(scenario, server, join, soak):
    enter_a_game_that_bots_played(scenario, LAPTOP, server, join, soak)


def enter_a_game_that_bots_played(scenario, size, server, join, soak):
    """The umpire enters it for every seat. The short form stops after the opening."""
    model, game = server.new_game(scenario), server.new_game(scenario)
    model.autoplay(10_000 if soak else SHORT_FORM)
    events = model.events()
    asked = {each["n"]: each["data"] for each in events if each["type"] == "PromptOpened"}
    commands = [each for each in inputs(events) if each["type"] in ("answer", "act")]
    umpire = join(game, "umpire", size)
    umpire.page.emulate_media(reduced_motion="reduce")
    typist = Typist(game.get("umpire", "/scenario")["map"].get("scale", 1), size is PHONE)

    for command in commands:
        view = game.view()
        if command["type"] == "act":
            game.send("umpire", **command | {"about": None})
            continue
        question = asked[command["prompt"]]
        [prompt] = (
            each
            for each in view["prompts"]
            if (each["seat"], each["kind"]) == (question["seat"], question["kind"])
        )
        expect(umpire(f'.prompt[data-id="{prompt["id"]}"]')).to_be_attached()
        card = umpire.prompt(prompt["kind"], prompt["seat"])
        with umpire.page.expect_response(re.compile("/commands")) as sent:
            typist.answer(card, prompt["schema"], command.get("value"))
        assert sent.value.ok, (command, sent.value.text())

    if soak:
        expect(umpire(".verdict")).to_have_text(model.view()["verdict"])
