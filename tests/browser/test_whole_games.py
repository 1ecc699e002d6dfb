"""Every shipped game is played through its forms, with a finger and with a mouse."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, scenarios
from tests.browser.typist import Typist

OPENING = 2
TIMES_EACH = 2


@pytest.mark.seeded
@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["touch", "pointer"])
@pytest.mark.parametrize("scenario", scenarios("harbour-blackout"))
def test_every_kind_of_answer_is_entered(scenario, size, server, join, soak):
    """By the umpire, and then on the seat's own page. Bots give the other answers of that kind.

    The short form stops after the opening.
    """
    game = server.new_game(scenario)
    umpire = join(game, "umpire", size)
    typist = Typist(game, by_touch=size is PHONE)
    entered = Counter()
    with umpire.page.expect_response(re.compile("/commands")):
        typist.answer(umpire.prompt("start"), game.prompt("umpire")["schema"], True)

    while not (view := game.view())["ended"] and (soak or entered.total() < OPENING):
        events = game.autoplay(1)["events"]
        given = events[1]["data"]["input"]
        prompt = next((each for each in view["prompts"] if each["id"] == given.get("prompt")), None)
        if not prompt or entered[prompt["kind"]] >= TIMES_EACH or events[-1]["type"] == "GameEnded":
            continue
        taken_back = game.send("umpire", type="retract", to=view["version"], reason="By hand")
        is_own = soak and entered[prompt["kind"]] and prompt["seat"] != "umpire"
        screen = join(game, prompt["seat"], size) if is_own else umpire
        expect(screen("#moment")).to_contain_text(f"event {taken_back['version']}")
        screen.put_away_the_news()
        card = screen.prompt(prompt["kind"], id=prompt["id"])
        with screen.page.expect_response(re.compile("/commands")) as sent:
            typist.answer(card, prompt["schema"], given.get("value"))
        assert sent.value.ok, (given, sent.value.text())
        entered[prompt["kind"]] += 1
        if is_own:
            screen.page.close()

    assert entered.total() >= OPENING
    if soak:
        expect(umpire(".verdict")).to_have_text(view["verdict"])
