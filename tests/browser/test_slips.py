"""A slip of the hand makes no move, and tells nobody anything."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import BARE_POINT, PHONE, play_until, press


def commands(game):
    return [each["data"]["input"] for each in game.events() if each["type"] == "CommandGiven"]


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_twice(screen, point):
    """Slowly enough for the next form to have come in between."""
    screen.page.mouse.click(*point)
    screen.page.wait_for_timeout(300)
    screen.page.mouse.click(*point)
    screen.page.wait_for_timeout(500)  # Long enough for a second command to be stored.


def test_a_double_click_on_pass_passes_for_one_seat(server, join):
    game = server.new_game("strait-crisis")
    play_until(game, "argue")
    umpire, before = join(game, "umpire"), len(commands(game))
    click_twice(umpire, middle_of(umpire.prompt("argue").get_by_role("button", name="Pass")))
    assert len(commands(game)) == before + 1


def test_a_double_click_on_a_hex_strikes_it_and_declares_no_attack(server, join):
    game = server.new_game("fight-for-libya")
    for _ in range(20):
        strike, version = play_until(game, "air-strike"), game.view()["version"]
        game.autoplay(1)
        struck, [following] = commands(game)[-1].get("value"), game.view()["prompts"]
        if following["kind"] == "attack" and struck in following["schema"]["anyOf"][0]["enum"]:
            break
    else:
        pytest.fail("No air strike fell on a hex that could then be attacked")
    game.send("umpire", type="retract", to=version, reason="Let a person do it")
    team, before = join(game, strike["seat"]), len(commands(game))
    team.prompt("air-strike")
    click_twice(team, team(f'[data-place="{struck}"]').evaluate(BARE_POINT))
    assert [each["value"] for each in commands(game)[before:]] == [struck]


def test_a_key_held_down_answers_once(server, join):
    game = server.new_game("strait-crisis")
    play_until(game, "weigh")
    umpire = join(game, "umpire")
    umpire.prompt("weigh").get_by_role("button", name="Send").focus()
    umpire.page.keyboard.down("Enter")
    expect(umpire.prompt("throw").get_by_role("button")).to_be_focused()
    umpire.page.keyboard.down("Enter")
    umpire.page.wait_for_timeout(300)
    assert game.prompt("umpire")["kind"] == "throw"


def test_pass_asks_before_it_drops_a_typed_argument(server, join):
    game = server.new_game()
    play_until(game, "argue")
    team, before = join(game, "french", PHONE), commands(game)
    card = team.prompt("argue")
    card.get_by_label("What happens next?").fill("The guns open fire")
    click_twice(team, middle_of(card.get_by_role("button", name="Pass")))
    assert commands(game) == before
    press(card, "Keep it")
    expect(card.get_by_label("What happens next?")).to_have_value("The guns open fire")

    press(card, "Pass")
    press(card, "Drop it: Pass")
    expect(team("#log")).to_contain_text("France passes")
    expect(team(".closed")).to_have_count(0)


def test_finishing_orders_asks_before_it_drops_the_chosen_card(server, join):
    game = server.new_game("operation-unthinkable")
    while "play-card" not in str((prompt := play_until(game, "order"))["schema"]):
        game.autoplay(1)
    card, before = join(game, prompt["seat"]).prompt("order"), commands(game)
    card.locator('[value="play-card"]').check()
    card.locator(".one-of > div input").first.check()
    press(card, "Finish giving orders")
    expect(card.get_by_role("alert")).to_contain_text("would drop what you have entered")
    assert commands(game) == before


@pytest.mark.parametrize(
    ("scenario", "kind", "tab", "name", "answer"),
    [
        ("fight-for-libya", "move", None, "End movement", None),
        ("operation-unthinkable", "keep-cards", None, "Discard the whole hand", []),
        ("waterloo", "move", None, "No moves", []),
        ("israel-hizbullah", "move", None, "Do nothing", {}),
        ("israel-hizbullah", "military-action", "move", "with nothing chosen", {"move": {}}),
    ],
)
def test_an_empty_form_gives_nothing_up(scenario, kind, tab, name, answer, server, join):
    game = server.new_game(scenario)
    team = join(game, play_until(game, kind)["seat"])
    card, before = team.prompt(kind), commands(game)
    if tab:
        card.locator(f'[value="{tab}"]').check()
    press(card, "Send")
    expect(card.get_by_role("alert")).to_contain_text(name, timeout=3000)
    assert commands(game) == before

    with team.page.expect_response(re.compile("/commands")) as sent:
        press(card, name)
    assert (sent.value.ok, sent.value.request.post_data_json["value"]) == (True, answer)


def test_a_tap_on_a_stack_leaves_the_map_where_it_was(server, join):
    game = server.new_game("fight-for-libya")
    team = join(game, play_until(game, "move")["seat"], PHONE)
    card, before = team.prompt("move"), commands(game)
    stack = team('.counter.offered[data-pieces*=" "]').first
    finger, was = middle_of(stack), stack.bounding_box()
    for picked in (1, 2):
        team.page.touchscreen.tap(*finger)
        expect(card.locator(".chip")).to_have_count(picked, timeout=3000)
        assert stack.bounding_box()["y"] == pytest.approx(was["y"], abs=3)
    assert commands(game) == before


@pytest.mark.parametrize(
    ("title", "box"),
    [
        ("Send a message", "Message"),
        ("Rule, inject, or change the table", "Reason"),
        ("Inject an event", "What happens?"),
    ],
)
def test_the_sender_chooses_who_reads_it_and_the_button_says_who(title, box, server, join):
    game = server.new_game("strait-crisis")
    play_until(game, "argue")
    umpire, before = join(game, "umpire"), commands(game)
    panel = umpire.panel(title)
    send = panel.locator("button.primary")
    panel.get_by_label(box).fill("For your eyes")
    send.click()
    expect(panel.get_by_role("alert")).to_have_text("Choose who will read it.", timeout=3000)
    assert commands(game) == before

    panel.get_by_label("Everybody").check()
    expect(send).to_have_text("Send to everybody")
    panel.get_by_label("Norvane").check()
    expect(send).to_have_text("Send to Norvane only")
    send.click()
    expect(umpire("#log")).to_contain_text("For your eyes")
    told = {seat for seat in game.tokens if "For your eyes" in str(game.events(seat))}
    assert told & {"norvane", "calissa", "observer"} == {"norvane"}

    expect(panel.locator(":checked")).to_have_count(0)
    panel.get_by_label(box).fill("For the room")
    panel.get_by_label("Everybody").check()
    send.click()
    expect(umpire("#log")).to_contain_text("For the room")
    assert "For the room" in str(game.events("observer"))
