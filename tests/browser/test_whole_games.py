"""Every shipped game is played to its end through its pages, with a finger and with a mouse."""

import re
from functools import cache
from itertools import islice

import pytest
from playwright.sync_api import expect

from scenarios.loading.loader import shipped_scenario
from service.application import Whitecell
from service.settings import Settings
from tests.browser.screens import LAPTOP, PHONE, scenarios
from tests.browser.typist import Typist

OPENING = 3
# These make the longest games shorter, and ask as many kinds of question.
SEEDS = {"israel-hizbullah": 6, "operation-unthinkable": 6, "six-day-war": 4}
HAS_REACHED = "(n) => document.querySelector('#moment').search.slice('?at='.length) >= n"


def chosen_by_bots(game):
    """Each prompt, with a reply. The bots read the store as another node, and send nothing."""
    with Whitecell(Settings(game.server.data)) as node:
        while True:
            with node.playing._live.held(game.id) as live:
                if live.game.state.ending:
                    return
                prompt = next(iter(live.game.state.prompts.values()))
                command = live.bots.command_for(prompt)
            yield prompt, command


def enter(screen, typist, game, seat, prompt, command):
    # A page is not told of what its seat can't see.
    screen.page.wait_for_function(HAS_REACHED, arg=game.events(seat, after=prompt.id - 1)[-1]["n"])
    view = game.view(seat)
    screen.put_away_the_news()
    if command.type == "act":
        offer = next(each for each in view["actions"] if each["id"] == command.action)
        card = screen.action(offer["text"])
    else:
        offer = next(each for each in view["prompts"] if each["id"] == prompt.id)
        card = screen.prompt(prompt.kind, id=prompt.id)
    with screen.page.expect_response(re.compile("/commands")) as sent:
        typist.answer(card, offer["schema"], command.value)
    assert sent.value.ok, (command, sent.value.text())


@pytest.mark.seeded
@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["touch", "pointer"])
@pytest.mark.parametrize("scenario", scenarios("harbour-blackout"))
def test_every_answer_is_entered(scenario, size, server, join, soak):
    """Each on its own seat's page. In the short form, the umpire enters the opening for all."""
    game = server.new_game(scenario, SEEDS.get(scenario, 1))
    typist, entered = Typist(game), 0

    @cache
    def screen_of(seat):
        screen = join(game, seat, size)
        screen.page.emulate_media(reduced_motion="reduce")  # Motion takes most of a page's time.
        screen.expects_refusals = True  # A preview can be overtaken. Each command is checked.
        return screen

    for prompt, command in islice(chosen_by_bots(game), None if soak else OPENING):
        seat = prompt.seat if soak else "umpire"
        enter(screen_of(seat), typist, game, seat, prompt, command)
        entered += 1

    print(f"{entered} answers were entered")
    assert entered >= OPENING
    if soak:
        verdict = game.view()["verdict"]
        for seat in ("umpire", *shipped_scenario(scenario).players):
            expect(screen_of(seat)(".verdict")).to_have_text(verdict)
