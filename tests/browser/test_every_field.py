"""Every kind of field can be answered, and every kind of board clicked on."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import command_in, play_until
from tests.browser.typist import Typist, essence
from tests.server import ROOT

pytestmark = pytest.mark.long

PROMPTS = {
    "operation-unthinkable": {
        "allocate": {"allocation", "number"},
        "order": {"one-of", "choice"},
        "attack": {"form"},
    },
    "fight-for-libya": {
        "move": {"maybe", "move"},
        "air-strike": {"place"},
        "pick-defectors": {"list"},
    },
    "six-day-war": {"roster": {"maybe"}, "deploy": {"spot"}, "dynamic-leader": {"piece"}},
    "strait-crisis": {"argue": {"text", "list"}, "throw": {"confirm"}, "reroll": {"flag"}},
}


def test_those_are_all_the_kinds_that_a_page_knows():
    script = (
        (ROOT / "service/web/browser/forms/controls.ts").read_text().partition("const KINDS")[2]
    )
    known = set(re.findall(r'[{,]\s+"?([a-z-]+)"?(?=[:,])', script.partition("= {")[2])) - {
        "settled",
        "files",  # The seminar game attaches some.
        *("scale", "forecast"),  # A study asks these.
    }
    assert known == set().union(*(each for kinds in PROMPTS.values() for each in kinds.values()))


@pytest.mark.parametrize("scenario", PROMPTS)
def test_a_form_sends_just_what_a_bot_would_have(scenario, server, join):
    game = server.new_game(scenario)
    umpire = join(game, "umpire")
    for kind, fields in PROMPTS[scenario].items():
        prompt, before = play_until(game, kind), game.view()["version"]
        given = game.autoplay(1)["events"][1]["data"]["input"]
        game.send("umpire", type="retract", to=before, reason="Let a person do it")
        umpire.catch_up(game)

        typist = Typist(game)
        card = umpire.prompt(kind, prompt["seat"])
        with umpire.page.expect_response(re.compile("/commands")) as sent:
            typist.answer(card, prompt["schema"], given.get("value"))

        assert sent.value.ok, sent.value.text()
        typed = command_in(sent.value.request)
        assert essence(typed["value"]) == essence(given.get("value"))
        assert fields <= typist.kinds


def test_a_team_moves_by_clicking_on_the_hex_map(server, join):
    game = server.new_game("fight-for-libya")
    seat = play_until(game, "move")["seat"]
    routes = game.prompt(seat)["schema"]["anyOf"][0]["x-routes"]
    places = {piece["id"]: piece["place"] for piece in game.view()["pieces"]}
    team = join(game, seat)

    team.show_the_whole_map()
    counter = team(".counter.offered").first
    piece = counter.get_attribute("data-pieces").split()[0]
    counter.click()
    expect(team(".place.offered")).to_have_count(len(routes[piece]))
    to = next(place for place in routes[piece] if place not in places.values())
    team.click_place(to)
    expect(team.counter(piece)).to_have_attribute("data-at", to)


def test_a_team_moves_by_clicking_on_the_table(server, join):
    game = server.new_game("six-day-war")
    prompt = play_until(game, "order")
    team = join(game, prompt["seat"])
    team.prompt("order")
    team.show_the_whole_map()

    counter = team(".counter.offered").first
    piece = counter.get_attribute("data-pieces").split()[0]
    x, y = map(int, counter.get_attribute("data-at").split(","))
    counter.click()
    best, average = team("#guides > circle").nth(0), team("#guides > circle").nth(1)
    expect(best).to_have_attribute("cx", str(x))
    assert int(best.get_attribute("r")) > int(average.get_attribute("r")) > 0
    with team.page.expect_response(re.compile("/commands")):
        team.click_point(x + 200, y)
    moved = next(each["place"] for each in game.view()["pieces"] if each["id"] == piece)
    east, south = map(int, moved.split(","))
    assert (east > x, south) == (True, pytest.approx(y, abs=3))
