"""The analyst's and the auditor's pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import play_until, press

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def game(server):
    return server.new_game("strait-crisis", seed=1, play=True, options={"turns": 1})


def first(game, kind):
    return next(event for event in game.events() if event["type"] == kind)


def test_the_analyst_asks_every_question(game, join):
    analyst = join(game, "analyst")
    page, roll = analyst.page, first(game, "DiceRolled")["n"]
    page.get_by_role("link", name="Analysis").click()
    expect(analyst("#luck")).to_contain_text("Successes expected")

    analyst("#odds input").fill(str(roll))
    press(analyst("#odds"), "Work them out")
    expect(analyst("#odds .answer")).to_contain_text(re.compile(r"Success\d+%\d+/\d+"))
    press(analyst("#calculator"), "Calculate")
    expect(analyst("#calculator .answer")).to_contain_text("Success58%7/12")

    analyst("#what-ifs input").fill(str(roll))
    press(analyst("#what-ifs"), "Show what it was")
    for index in (0, 1):
        analyst("#what-ifs .answer").get_by_role("spinbutton").nth(index).fill("1")
    press(analyst("#what-ifs"), "Branch with this change")
    expect(analyst("#what-ifs .answer")).to_contain_text(f"share their first {roll - 1} events")
    expect(analyst("#what-ifs figure")).to_have_count(2)

    analyst("#turning-points").get_by_label("Games from each point").fill("2")
    analyst("#turning-points").get_by_label("Points", exact=True).fill("3")
    press(analyst("#turning-points"), "Find them")
    expect(analyst("#turning-points select")).to_be_visible()
    page.reload()  # It goes on without the page.
    expect(analyst("#turning-points")).to_contain_text("Bots played", timeout=120_000)
    expect(analyst("#turning-points figure svg")).to_be_visible()
    assert analyst.violations() == []

    with page.expect_download() as saved:
        press(page, "Report, for Word")
    assert saved.value.path().read_bytes().startswith(b"PK")

    simulation = analyst("#simulations")
    simulation.get_by_label("Games").fill("100000")
    simulation.get_by_label("Stop once sure").fill("1")
    press(simulation, "Simulate")
    expect(simulation.locator("progress")).to_have_attribute("max", "100000")
    press(simulation, "Cancel")
    expect(simulation).to_contain_text("It was cancelled")
    press(simulation, "Start it again")
    expect(simulation.locator("progress")).to_have_attribute("max", "100000")
    press(simulation, "Cancel")
    expect(simulation).to_contain_text("It was cancelled")
    simulation.get_by_label("Games").fill("3")
    press(simulation, "Simulate")
    expect(simulation).to_contain_text("These results describe the bots", timeout=120_000)
    press(simulation, "Open it as a branch")
    expect(analyst("h1")).to_contain_text("Run 1 of the simulation")


def test_the_admin_compares_rule_options_and_searches(game, admin):
    admin.page.goto(f"{admin.server.url}/games/{game.id}/analyst/analysis")
    simulation = admin("#simulations")
    simulation.get_by_label("Games").fill("2")
    simulation.get_by_text("Try other rule options").click()
    simulation.get_by_label("Turns").fill("2")
    press(simulation, "Simulate")
    expect(simulation.get_by_role("heading", name="With turns = 2", exact=True)).to_be_visible(
        timeout=120_000
    )

    action = first(game, "ArgumentMade")
    admin.page.goto(f"{admin.server.url}/search")
    admin.page.get_by_label("Words").fill(action["data"]["action"][:40])
    admin.page.keyboard.press("Enter")
    admin("tr", has_text=game.id[:8]).get_by_role("link").first.click()
    expect(admin("#moment")).to_contain_text(f"Event {action['n']} of")


def test_the_audit_page_names_the_die_that_was_changed(game, admin):
    def check(record):
        file = {"name": "game.jsonl", "mimeType": "text/plain", "buffer": record}
        admin('input[name="record"]').set_input_files(file)
        admin.page.get_by_role("button", name="Check", exact=True).click()

    admin.page.get_by_role("link", name="Check a record").click()
    check(game.record())
    expect(admin("h1")).to_have_text("Verified")
    expect(admin("main")).to_contain_text("given by a bot")
    assert admin.violations() == []
    check(game.record().replace(b'"faces":[', b'"faces":[1,', 1))
    expect(admin(".verdict")).to_contain_text(
        f"first bad event is {first(game, 'DiceRolled')['n']}"
    )


def test_the_audit_page_says_who_sent_what_and_how_far_the_odds_were_moved(server, admin):
    game = server.new_game("strait-crisis")
    asked = play_until(game, "argue")
    argument = {"action": "We send an envoy", "reasons": ["Both want peace"]}
    game.send("umpire", type="answer", prompt=asked["id"], value=argument)
    game.answer("umpire", {"for_1": 2})
    game.answer("umpire", True)

    admin.page.goto(f"{server.url}/games/{game.id}/auditor/audit")
    senders, swings = admin(".tallies").all()
    own = senders.locator("tr", has_text=asked["seat"]).locator("td")
    expect(own).to_have_text(["0", "0", "1", "0", ""])
    # Two dice need 7. With +1 that is 26 ways in 36, and with +2 it is 30.
    expect(swings.locator("td")).to_contain_text(["72% became 83%", "+11"])
    assert admin.violations() == []
