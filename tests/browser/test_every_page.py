"""Every page of every scenario can be read, by anybody and on any screen."""

import pytest
from playwright.sync_api import expect

from scenarios.loading.loader import shipped_ids, shipped_scenario
from tests.browser.screens import LAPTOP, PHONE
from tests.server import ADMIN_TOKEN


def assert_is_usable(screen):
    assert screen.violations() == []
    assert not screen.overflows_sideways()


@pytest.mark.seeded
@pytest.mark.parametrize("scenario", shipped_ids())
def test_the_pages_of_a_game(scenario, server, join, soak):
    """The short form takes one of the three pages for each scenario, in rotation."""
    game = server.new_game(scenario)
    game.autoplay(40)
    player = next(iter(shipped_scenario(scenario).players))
    pages = [("umpire", LAPTOP), (player, PHONE), ("observer", LAPTOP)]
    for seat, size in pages if soak else [pages[list(shipped_ids()).index(scenario) % 3]]:
        screen = join(game, seat, size)
        if seat == "umpire":
            screen.tool("Rule, inject, or change the table").get_by_text("+ Add").click()
        assert_is_usable(screen)


def test_the_other_pages(server, devices):
    game = server.new_game()
    admin = devices(server, f"/join#{ADMIN_TOKEN}", PHONE)
    paths = [
        "/",
        "/join",
        "/join/nowhere",
        "/editor",
        "/gallery",
        "/docs",
        "/own",
        "/paper",
        "/search",
        "/audit",
    ]
    paths.append("/new/israel-hizbullah")
    for path in (
        *paths,
        *(f"/games/{game.id}/umpire/{each}" for each in ("seats", "briefs", "analysis", "beside")),
    ):
        assert admin.page.goto(server.url + path).ok
        assert_is_usable(admin)


def test_the_list_of_games_names_turns_as_each_game_does(server, admin):
    for scenario, turn in (("waterloo", "Round 1"), ("harbour-blackout", "Morning")):
        game = server.new_game(scenario)
        game.answer("umpire", True)
        admin.page.reload()
        expect(admin(".game", has_text=game.id[:6]).locator(".tag")).to_contain_text(turn)
