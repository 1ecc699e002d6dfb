"""Control's less common buttons, and the marking on every page of an exercise."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, play_until, press
from tests.browser.test_seminar_game import read, write

pytestmark = pytest.mark.long

MARKING = ["FICTIONAL – NOT SENSITIVE", "EXERCISE EXERCISE EXERCISE"]
IS_ON_TOP = """(marking) => {
  const { x, y, width, height } = marking.getBoundingClientRect();
  return marking.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def test_control_works_the_clock_holds_back_a_message_and_settles_by_each_method(server, join):
    game = server.new_game("harbour-blackout")
    play_until(game, "hand-in")
    control, undertow = join(game, "umpire"), join(game, "undertow", PHONE)
    expect(undertow("#news")).to_be_visible()
    assert undertow(".marking").evaluate(IS_ON_TOP)
    undertow.put_away_the_news()

    pause_and_jump(control, undertow)
    delay_and_stop(control, undertow)
    assert "Two million" not in str(game.events("the-port"))

    play_until(game, "adjudicate")
    control.prompt("adjudicate")
    settle_by_vote(control)
    settle_by_dice(control)
    assert control.violations() == []


def test_the_marking_heads_every_page_on_the_screen_and_on_paper(server, admin):
    game = server.new_game("harbour-blackout")
    pages = ("", "/projector", "/seats", "/briefs", "/analysis", "/beside", "/audit")
    for beneath in pages:
        assert admin.page.goto(f"{server.url}/games/{game.id}/umpire{beneath}").ok
        expect(admin("body")).not_to_have_attribute("inert", "")
        for media in ("print", "screen"):
            admin.page.emulate_media(media=media)
            admin.page.evaluate("scrollTo(0, document.body.scrollHeight)")
            expect(admin(".marking bdi")).to_have_text(MARKING)
            assert admin(".marking").evaluate(IS_ON_TOP), (beneath, media)


def pause_and_jump(control, cell):
    press(control("#clock"), "Pause the clock")
    expect(cell("#clock")).to_contain_text("Paused")
    press(control("#clock"), "Jump, or change the rate")
    control(".tool:visible").get_by_label("Jump to").fill("06:20")
    press(control(".tool:visible"), "Send")
    expect(cell("#game-time")).to_have_text("Tue 14 Jan 06:20")
    overdue = control.go_to("Injects").locator("#inject-102")
    expect(overdue).to_contain_text("once the clock runs")
    press(control("#clock"), "Start the clock")
    expect(overdue).to_contain_text("Fired")
    expect(cell("#clock")).not_to_contain_text("Paused")


def delay_and_stop(control, undertow):
    form = write(undertow, "Dark line", "Our terms")
    form.get_by_label("The Port").check()
    form.get_by_label("Message").fill("Two million by dusk")
    press(form, "Send")
    thread = read(control, "Our terms")
    press(thread, "Delay…")
    control("#dialog").get_by_label("Minutes").fill("20")
    press(control("#dialog"), "Delay the message")
    expect(thread).to_contain_text(re.compile(r"Delayed\s*(19:\d\d|20:00) left"))
    press(thread, "Stop…")
    control("#dialog").get_by_label("Tell the sender").check()
    press(control("#dialog"), "Stop the message")
    expect(read(undertow, "Our terms")).to_contain_text("Stopped")


def settling(control, action, method):
    press(control.go_to("Moves").locator(".written", has_text=action), "Settle")
    form = control(".tool:visible")
    form.get_by_label("Control's reasoning").fill("It could go either way")
    form.get_by_role("radio", name=method).check()
    return form


def in_hand(control, kind):
    """What a matter needs next comes to hand by itself, ahead of reviewing the results."""
    card = control(".prompt:not(.queued)")
    expect(card).to_have_attribute("data-kind", kind)
    return card


def leave_untold(control, outcome):
    card = in_hand(control, "stage")
    expect(card.locator("h2")).to_contain_text(outcome)
    card.locator(".for-empty").click()
    in_hand(control, "adjudicate")


def settle_by_vote(control):
    press(settling(control, "Volunteers knock", "A vote"), "Send")
    for left, ballot in ((3, "Against"), (2, "For"), (1, "Against")):
        expect(control('.prompt[data-kind="vote"]')).to_have_count(left)
        in_hand(control, "vote").get_by_role("button", name=ballot, exact=True).click()
    leave_untold(control, "failure")


def settle_by_dice(control):
    form = settling(control, "Police clear a way", "Odds")
    form.get_by_role("spinbutton").fill("70")
    press(form, "Send")
    roll = in_hand(control, "throw-freely")
    expect(roll).to_contain_text("“Police clear a way for fuel”: Roll 70% on a d100.")
    expect(control(".prospects")).to_contain_text("70% Success")
    press(roll, "Roll")
    leave_untold(control, re.compile("success|failure"))

    form = settling(control, "closes the breakers", "Roll on a table")
    form.get_by_label("Restoring supply").check()
    form.get_by_label("Modifier").fill("8")
    press(form, "Send")
    press(in_hand(control, "throw-freely"), "Roll")
    # The last row takes 10 and more, and two dice give at least 2.
    leave_untold(control, re.compile("two districts are back", re.IGNORECASE))
