"""The umpire sees what each seat will see, and can roll where nobody sees."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import play_until, press

ARGUMENT = {"action": "The guns open fire", "reasons": ["They are in range"]}


@pytest.fixture
def game(server):
    game = server.new_game("strait-crisis")
    game.autoplay(1)
    return game


def told_to(form, name):
    return form.locator(".told dl > div", has=form.page.locator("dt", has_text=name))


@pytest.mark.parametrize(
    ("title", "box"),
    [("Rule, inject, or change the table", "Reason"), ("Inject an event", "What happens?")],
)
def test_what_is_not_for_everybody_is_previewed_seat_by_seat(title, box, game, join):
    umpire, before = join(game, "umpire"), game.view()["version"]
    panel = umpire.tool(title)
    panel.get_by_label(box).fill("A spy reports")
    panel.get_by_label("Norvane").check()
    press(panel, "Send to Norvane only")
    expect(told_to(panel, "Norvane")).to_contain_text("A spy reports")
    expect(told_to(panel, "The projector").locator("dd")).to_have_text("Nothing")

    panel.get_by_label("Calissa").check()
    expect(panel.locator(".told")).to_have_count(0)
    panel.get_by_label(box).press("Control+Enter")
    expect(told_to(panel, "Calissa")).to_contain_text("A spy reports")
    assert game.view()["version"] == before
    press(panel, "Confirm")
    expect(umpire("#log")).to_contain_text("A spy reports")
    assert "A spy reports" in str(game.events("calissa"))


def test_the_umpire_rolls_once_in_private_and_enters_a_total(game, join):
    game.answer("norvane", ARGUMENT)
    play_until(game, "throw")
    umpire = join(game, "umpire")
    umpire.expects_refusals = True
    panel = umpire.tool("Roll in private")
    panel.get_by_label("The white cell").check()
    panel.get_by_label("For the next roll only").check()
    panel.get_by_label("With other dice").select_option("table")
    with umpire.page.expect_response("**/commands/signed?*"):
        press(panel, "Show the dice to the white cell only")
    umpire.prompt("throw").get_by_role("button").click()

    card = umpire.prompt("roll")
    total = card.get_by_label("Total")
    total.fill("13")
    expect(card.get_by_label("Face").first).to_be_disabled()
    total.press("Enter")
    expect(card.get_by_role("alert")).to_contain_text("from 2 to 12")
    total.fill("9")
    total.press("Enter")
    expect(card).to_have_count(0)

    def rolls(seat):
        return [each["data"] for each in game.events(seat) if each["type"] == "DiceRolled"]

    assert (rolls("umpire")[-1]["total"], rolls("umpire")[-1]["faces"]) == (9, [])
    assert rolls("umpire")[-1] not in rolls("norvane") + rolls("observer")
