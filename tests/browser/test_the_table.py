"""The map, the palette, and the ways that a page points at things."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, command_in, middle_of, play_until, press

ARGUMENT = {"action": "The guns open fire", "reasons": ["They are in range"]}


@pytest.fixture
def strait(server):
    game = server.new_game("strait-crisis")
    play_until(game, "argue")
    return game


@pytest.mark.both_browsers
def test_a_piece_is_dragged_to_a_legal_place_and_its_line_points_back_at_it(server, join):
    game = server.new_game("fight-for-libya")
    seat = play_until(game, "move")["seat"]
    routes = game.prompt(seat)["schema"]["anyOf"][0]["x-routes"]
    taken = {piece["place"] for piece in game.view()["pieces"]}
    team = join(game, seat)
    team.show_the_whole_map()
    counter = team(".counter.offered").first
    piece = counter.get_attribute("data-pieces").split()[0]
    to = next(place for place in routes[piece] if place not in taken)
    team.page.evaluate("document.querySelectorAll('.counter').forEach((each) => each.isOld = true)")

    team.drag(middle_of(counter), team.bare_point(to))
    expect(team.counter(piece)).to_have_attribute("data-at", to)
    expect(team("#trails line")).to_have_count(1)
    redrawn = team(".counter").evaluate_all("(all) => all.filter((each) => !each.isOld).length")
    assert redrawn <= 2

    team("#by-piece").select_option(piece)
    line = team("#log > .table:visible").last
    expect(line).to_contain_text(re.compile(r"to hex \d+ \([a-z-]+ of \w+"))
    line.hover()
    expect(team("#spotlight circle")).to_have_count(1)
    expect(team("#spotlight polygon")).to_have_count(2)


@pytest.mark.both_browsers
def test_a_stack_fans_out_into_standard_symbols(server, join):
    game = server.new_game("fight-for-libya")
    analyst = join(game, "analyst")
    analyst.wait_until_still()
    stack = analyst('.counter[data-pieces*=" "]').last
    place = stack.get_attribute("data-at")
    here = [each["name"] for each in game.view()["pieces"] if each["place"] == place]
    stack.click()
    assert sorted(each.text_content() for each in analyst("#fan bdi").all()) == sorted(here)
    expect(analyst("#fan .standard")).to_have_count(len(here))


def test_a_counter_shows_its_caption_only_when_that_can_be_read(server, join):
    game = server.new_game("fight-for-libya")
    play_until(game, "move", "rebels")
    rebels = join(game, "rebels", PHONE)
    expect(rebels(".counter.offered").first).to_be_visible()
    rebels.page.get_by_label("Show the whole map").click()
    rebels.wait_until_still()
    captions = rebels("#counters .caption").filter(visible=True)
    expect(captions).to_have_count(0)
    for _ in range(5):
        rebels.page.get_by_label("Zoom in").click()
        rebels.wait_until_still()
    expect(captions).not_to_have_count(0)


def test_a_new_line_in_the_story_restyles_little_else(server, join):
    game = server.new_game("fight-for-libya")
    game.autoplay(20)
    page = join(game, "analyst").page
    page.context.browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate("log.insertAdjacentHTML('beforeend', '<li><bdi></bdi></li>'), log.offsetTop")
    traced = json.loads(page.context.browser.stop_tracing())["traceEvents"]
    restyled = [each["args"] for each in traced if each["name"] == "UpdateLayoutTree"]
    assert min(filter(None, (each["elementCount"] for each in restyled))) < 40


def test_the_umpire_drags_any_piece_into_a_ruling(strait, join):
    umpire = join(strait, "umpire")
    piece = next(each["id"] for each in strait.view()["pieces"] if each["place"] == "cape-orn")
    umpire.drag(middle_of(umpire.counter(piece)), umpire.bare_point("salt-coast"))
    ruling = umpire("#tools .tool:visible")
    expect(ruling.locator(".item")).to_have_count(1)
    ruling.get_by_label("Reason").fill("It was set up wrongly")
    ruling.get_by_label("Everybody").check()
    press(ruling, "Send")
    expect(umpire.counter(piece)).to_have_attribute("data-at", "salt-coast")
    expect(ruling).to_have_count(0)


@pytest.mark.both_browsers
def test_three_keystrokes_take_an_argument_to_its_roll_and_the_room_sees_it(strait, join):
    projector, umpire = join(strait, "observer"), join(strait, "umpire")
    keys = umpire.page.keyboard
    expect(umpire.prompt("argue").get_by_role("textbox").nth(1)).to_be_focused()
    keys.type(ARGUMENT["action"])
    keys.press("Tab")
    keys.press("Tab")
    keys.type(ARGUMENT["reasons"][0])
    keys.press("Control+Enter")
    expect(umpire.prompt("weigh").locator(":focus")).to_have_count(1)
    keys.press("Control+Enter")
    expect(umpire.prompt("throw").locator(":focus")).to_have_count(1)
    expect(projector(".odds")).to_contain_text("Success")
    assert projector("#play").inner_text().count("They are in range") == 1
    keys.press("Enter")

    expect(projector("#beat .die")).to_have_count(2)
    shown = [each.get_attribute("aria-label") for each in projector("#beat .die").all()]
    rolled = [each["data"] for each in strait.events() if each["type"] == "DiceRolled"][-1]
    assert shown == [f"{face} on a d6" for face in rolled["faces"]]


def test_the_palette_finds_a_power_from_a_few_letters(strait, join):
    umpire = join(strait, "umpire")
    umpire.page.keyboard.press("Control+k")
    umpire.page.keyboard.type("skip")
    assert umpire.violations() == []
    umpire.page.keyboard.press("Enter")
    expect(umpire("#tools .tool:visible h2")).to_have_text("Skip a seat")
    expect(umpire("#tools :focus")).to_have_count(1)


@pytest.mark.both_browsers
def test_a_private_inject_covers_a_phone_until_it_is_read(strait, join):
    phone = join(strait, "calissa", PHONE)
    phone.go_to("Map")
    strait.send("umpire", type="ruling", reason="A spy reports", audience=["calissa"])
    for _ in ("as it comes", "after a reload"):
        expect(phone("#news")).to_contain_text("A spy reports")
        assert phone("#news").bounding_box()["height"] == PHONE["height"]
        phone.page.reload()
    press(phone("#news"), "Got it")
    strait.send("norvane", type="note", text="Hello all", audience="all")
    expect(phone('#rail [data-opens="panel-messages"] .count')).to_have_text("1")
    expect(phone("#news")).to_be_hidden()
    phone.go_to("Messages")
    expect(phone('#rail [data-opens="panel-messages"] .count')).to_be_hidden()


def test_points_are_dragged_into_a_bid(server, join):
    game = server.new_game("operation-unthinkable")
    while (prompt := play_until(game, "bid"))["schema"]["maximum"] < 2:
        game.autoplay(1)
    team = join(game, prompt["seat"])
    card = team.prompt("bid")
    bid = card.locator(".pile:not(.reserve)")
    team.drag(middle_of(card.locator(".reserve .point").first), middle_of(bid))
    card.locator(".reserve .point").first.click()
    expect(card.get_by_role("spinbutton")).to_have_value("2")
    with team.page.expect_request(re.compile("/commands")) as sent:
        press(card, "Send")
    assert command_in(sent.value)["value"] == 2


@pytest.mark.both_browsers
def test_an_analyst_compares_a_branch_with_its_parent_and_goes_back_to_it(server, join):
    game = server.new_game(name="The first run")
    game.autoplay(12)
    at = game.view()["version"]
    game.autoplay(20)
    analyst = join(game, "analyst")
    analyst.page.goto(f"{analyst.page.url}?at={at}")
    expect(analyst("#moment")).to_contain_text(f"Event {at} of")
    press(analyst.page, "Branch from here")
    press(analyst("#dialog"), "Branch")
    expect(analyst("#log")).to_contain_text("This branch leaves its parent")
    expect(analyst('#landmarks [data-icon="branch"]')).to_have_count(1)

    analyst.go_to("Branches").get_by_role("link", name="Compare").click()
    expect(analyst("#comparison")).to_contain_text("share their first")
    expect(analyst("#right .counter.differs").first).to_be_visible()
    analyst("#right .moment").click()
    expect(analyst("h1")).to_have_text("The first run")


def test_a_branchs_link_alone_opens_nothing_of_its_parent(strait, join):
    analyst = join(strait.branch(strait.view()["version"]), "analyst")
    analyst.expects_refusals = True
    analyst.go_to("Branches").get_by_role("link", name="Compare").click()
    expect(analyst("#comparison")).to_contain_text("no seat in that game")
    expect(analyst("#right .counter")).to_have_count(0)


def test_replacing_a_link_asks_first_and_the_old_one_says_what_to_do(strait, join, devices):
    umpire = join(strait, "umpire")
    umpire.page.get_by_role("link", name="Seats").click()
    card = umpire('.seat[data-seat="calissa"]')
    press(card, "New link")
    press(umpire("#dialog"), "Keep it")
    assert strait.call("calissa", "GET").status_code == 200
    press(card, "New link")
    press(umpire("#dialog"), "Replace the link")
    expect(card.get_by_role("status")).to_contain_text("The old link no longer works")

    phone = devices(strait.server, f"/join/{strait.id}", PHONE)
    phone.expects_refusals = True
    phone.page.goto(f"{phone.page.url}#{strait.tokens['calissa']}")
    expect(phone("main")).to_contain_text("Ask the umpire for a new one")
    expect(phone("body")).not_to_contain_text("Admin token")


def test_a_refused_option_is_explained_beside_its_field(admin):
    admin.expects_refusals = True
    admin.page.goto(f"{admin.server.url}/new/strait-crisis")
    admin.page.get_by_text("Options", exact=True).click()
    admin.page.get_by_label("Turns").fill("0")
    press(admin.page, "Create the game")
    expect(admin('[data-member="turns"] + .refusal')).to_have_text("This must be at least 1.")


def test_a_phone_opens_with_no_piece_to_move_beneath_the_zoom_buttons(server, join):
    game = server.new_game("fight-for-libya")
    game.autoplay(45)
    play_until(game, "move", "rebels")
    phone = join(game, "rebels", PHONE)
    expect(phone(".counter.offered").first).to_be_visible()
    phone.wait_until_still()
    buttons = phone(".zoom").bounding_box()
    tops = [counter.bounding_box()["y"] for counter in phone(".counter.offered").all()]
    assert min(tops) >= buttons["y"] + buttons["height"]
