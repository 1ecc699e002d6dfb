"""A day's game, step by step, on Waterloo."""

import json
import re

import pytest
from playwright.sync_api import expect

from domain.record.checkpoints import VerifierKey
from domain.record.receipts import Receipt
from tests.browser.screens import PHONE, command_in, play_until, press
from tests.server import Server
from tests.tabletop import audit

ARGUMENT = {"action": "The guns open fire", "reasons": ["They are in range"]}


@pytest.fixture
def game(server):
    return server.new_game()


@pytest.fixture
def arguing(game):
    play_until(game, "argue")
    return game


def type_argument(screen, action="The guns open fire"):
    card = screen.prompt("argue")
    card.get_by_label("What happens next?").fill(action)
    card.get_by_label("Why?").fill("They are in range\nThe ground is drying")
    return card


@pytest.mark.both_browsers(always=True)
def test_the_admin_sets_up_a_game_and_hands_out_its_seats(admin, devices, server, engine):
    page = admin.page
    assert page.url == f"{server.url}/"
    page.locator(".tiles").get_by_role("link", name="Waterloo").click()
    expect(page.get_by_text("House rule. The player who argues first")).to_be_visible()
    page.get_by_label("Name of this game").fill(f"Friday in {engine}")
    page.get_by_role("checkbox", name="The Coalition").check()
    page.get_by_label("Research questions").fill("Does the mud matter?")
    page.get_by_text("Options", exact=True).click()
    page.get_by_text("House rules", exact=True).click()
    page.get_by_role("radio", name="None").check()
    press(page, "Create the game")

    card = admin('.seat[data-seat="french"]')
    expect(card.locator(".qr svg")).to_be_visible()
    expect(admin('.seat[data-seat="allies"]').get_by_label("A bot plays it")).to_be_checked()
    link = card.get_by_label("Join link").input_value()
    team = devices(server, link.removeprefix(server.url), PHONE, "Ney")
    expect(team.go_to("Brief")).to_contain_text("You are Napoleon")
    team.wait_for_a_receipt()
    assert link.partition("#")[2] not in team.page.url
    assert {(c["httpOnly"], c["sameSite"]) for c in team.page.context.cookies()} == {(True, "Lax")}

    page.get_by_role("link", name="Print the briefs").click()
    expect(admin(".handout")).to_contain_text(["You are Napoleon", "You are Wellington"])
    page.get_by_role("link", name="whitecell").click()
    page.get_by_role("link", name=f"Friday in {engine}").click()
    press(admin.prompt("start"), "Start play")
    team.prompt("argue")
    expect(admin.go_to("Notebook").get_by_label("Research")).to_have_value("Does the mud matter?")

    team.expects_refusals = True
    page.get_by_role("link", name="Seats").click()
    press(card, "Revoke")
    press(admin("#dialog"), "Revoke the link")
    expect(team("main")).to_contain_text("You have been removed")


def test_three_clicks_take_a_typed_argument_to_its_result(arguing, join):
    arguing.answer("french", None)
    umpire, projector = join(arguing, "umpire"), join(arguing, "observer")
    umpire("#person").fill("The white cell")
    card = type_argument(umpire)
    card.get_by_label("Speaker").fill("Wellington")

    press(card, "Send")
    press(umpire.prompt("rate"), "Very strong")
    expect(projector(".argument")).to_contain_text(["The ground is drying"])
    expect(projector(".odds")).to_contain_text("83% Success")
    press(umpire.prompt("throw"), "Throw the die")

    expect(projector("#log")).to_contain_text("The Coalition needs 2 and rolls")
    outcome = umpire("#log .outcome details").last
    outcome.locator("summary").click()
    expect(outcome.locator("li")).to_contain_text(["Rule:", "from the seed", "success (83%)"])
    given = [event["data"] for event in arguing.events() if event["data"].get("typist")]
    assert (given[0]["person"], given[0]["typist"]) == ("Wellington", "The white cell")


def test_the_keyboard_alone_runs_the_room(arguing, join):
    umpire = join(arguing, "umpire")
    keys = umpire.page.keyboard
    umpire.prompt("argue").get_by_label("What happens next?").focus()
    keys.type("The guns open fire")
    for key in ("Tab", "Tab"):
        keys.press(key)
    keys.type("They are in range")
    keys.press("Control+Enter")
    expect(umpire.prompt("rate").get_by_label("Why?")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        keys.press(key)
    expect(umpire.prompt("argue", "allies").get_by_label("What happens next?")).to_be_focused()
    assert arguing.view()["arguments"][0]["rating"] == "very-weak"


def test_real_dice_are_typed_in_and_a_refusal_keeps_the_input(arguing, join):
    arguing.answer("french", ARGUMENT)
    arguing.answer("umpire", "strong")
    arguing.answer("allies", None)
    umpire = join(arguing, "umpire")
    umpire.expects_refusals = True
    dice = umpire.tool("Choose the dice")
    dice.get_by_label("For the next roll only").check()
    press(dice, "Real dice")
    expect(umpire("#heading")).to_contain_text("Real dice")
    press(umpire.prompt("throw"), "Throw the die")

    face = umpire.prompt("roll").get_by_role("spinbutton")
    face.fill("7")
    face.press("Enter")
    expect(umpire(".items .refusal")).to_contain_text("from 1 to 6")
    expect(face).to_have_value("7")
    press(umpire.prompt("roll"), "3")
    expect(face).to_have_value("3")
    face.press("Enter")

    card = umpire.prompt("judge")
    card.get_by_label("Narration").fill("Smoke fills the valley")
    press(card, "Add to: Effects")
    card.locator(".item select").select_option("status")
    umpire.counter("picton").click()
    card.get_by_label("Status").fill("shaken")
    press(card, "Send")
    expect(umpire("#log")).to_contain_text("Picton's division: shaken.")
    expect(umpire("#log")).to_contain_text("d6: 3 (entered at the table)")


def test_a_team_moves_by_clicking_on_the_zone_map(game, join):
    game.autoplay(1)
    team = join(game, "french", PHONE)
    team.show_the_whole_map()
    team.counter("guard").tap()
    expect(team('[data-place="valley"]')).to_have_class(re.compile("offered"))

    team.click_place("valley")
    press(team.prompt("move"), "Send")
    expect(team.counter("guard")).to_have_attribute("data-at", "valley")
    expect(team.counter("bulow")).to_have_count(0)


@pytest.mark.both_browsers(always=True)
def test_the_map_zooms_and_pans(game, join):
    team = join(game, "french")

    team.show_the_whole_map()
    whole = team(".terrain").bounding_box()
    for _ in range(2):
        press(team.page, "Zoom in")
        team.wait_until_still()
    zoomed = team(".terrain").bounding_box()
    team.drag((300, 100), (200, 100))
    panned = team(".terrain").bounding_box()
    assert panned["width"] == pytest.approx(zoomed["width"], abs=1)
    assert zoomed["width"] > whole["width"]
    assert panned["x"] < zoomed["x"]
    team.show_the_whole_map()
    assert team(".terrain").bounding_box() == pytest.approx(whole, abs=1)


def test_the_umpire_moves_a_piece_by_ruling_and_takes_it_back_after_a_preview(arguing, join):
    umpire = join(arguing, "umpire")
    was_at = umpire.counter("guard").get_attribute("data-at")
    ruling = umpire.tool("Rule, inject, or change the table")
    ruling.get_by_label("Reason").fill("It was set up wrongly")
    ruling.get_by_label("Everybody").check()
    press(ruling, "Add to: Effects")
    ruling.locator("select").last.select_option("move")
    umpire.counter("guard").click()
    umpire.click_place("paris-wood")
    press(ruling, "Send")
    expect(umpire.counter("guard")).to_have_attribute("data-at", "paris-wood")

    press(umpire.page, "Take something back")
    expect(umpire(".preview li")).to_contain_text(["It was set up wrongly", "to Paris Wood"])
    umpire("#dialog").get_by_label("Reason").fill("It was right after all")
    press(umpire("#dialog"), "Retract")
    expect(umpire.counter("guard")).to_have_attribute("data-at", was_at)
    expect(umpire("#log .retracted")).to_have_count(2)


def test_news_never_disturbs_typing_and_a_draft_outlives_a_reload(arguing, join):
    team = join(arguing, "french")
    reasons = type_argument(team).get_by_label("Why?")
    arguing.send("allies", type="note", text="Shall we talk?", audience=["french"])
    arguing.send("umpire", type="ruling", reason="Fog", effects=[{"remove": "guard"}])
    expect(team("#messages")).to_contain_text("Shall we talk?")
    expect(team.counter("guard")).to_have_count(0)
    expect(reasons).to_be_focused()

    team.page.reload()
    expect(reasons).to_have_value("They are in range\nThe ground is drying")
    arguing.send("umpire", type="skip", player="french", reason="Too slow")
    expect(team(".closed").get_by_label("What happens next?")).to_have_value("The guns open fire")


def test_a_draft_comes_back_when_its_prompt_is_asked_again(arguing, join):
    before = arguing.view()["version"]
    arguing.answer("french", None)
    team = join(arguing, "allies")
    type_argument(team)
    arguing.send("umpire", type="retract", to=before, reason="They meant to argue")
    expect(team(".closed")).to_be_visible()
    arguing.answer("french", None)
    expect(team.prompt("argue").get_by_label("What happens next?")).to_have_value(
        ARGUMENT["action"]
    )
    expect(team(".closed")).to_have_count(0)


def test_enter_never_sends_a_message_before_it_is_addressed(arguing, join):
    team = join(arguing, "french")
    message = team.tool("Send a message")
    message.get_by_label("Message").fill("We have a plan")
    message.get_by_label("Message").press("Enter")
    expect(message.get_by_label("The Coalition")).to_be_focused()
    for key in ("Space", "Control+Enter"):
        team.page.keyboard.press(key)
    expect(team("#log .note")).to_contain_text(["France says to the Coalition: We have a plan"])
    assert [e["audience"] for e in arguing.events() if e["type"] == "NoteMade"] == [
        ["allies", "french"]
    ]


def test_a_reason_that_arrives_while_the_umpire_types_is_not_weighed_unseen(server, join):
    game = server.new_game("strait-crisis")
    game.autoplay(1)
    game.answer("norvane", ARGUMENT)
    umpire = join(game, "umpire")
    card = umpire.prompt("weigh")
    press(card, "+ Private reasoning")
    card.get_by_label("Private reasoning").fill("A bluff")
    game.send("calissa", type="act", action="speak-against", value={"reason": "The powder is wet"})
    expect(umpire("#now")).to_contain_text("The powder is wet")
    card.get_by_label("Private reasoning").press("Control+Enter")
    expect(card.get_by_label("Against: The powder is wet")).to_be_visible()
    expect(card.get_by_label("Private reasoning")).to_have_value("A bluff")
    assert game.prompt("umpire")["kind"] == "weigh"


def test_a_reason_that_arrives_leaves_the_cursor_in_a_box_just_unfolded(server, join):
    game = server.new_game("strait-crisis")
    game.autoplay(1)
    game.answer("norvane", ARGUMENT)
    card = join(game, "umpire").prompt("weigh")
    press(card, "+ Private reasoning")
    game.send("calissa", type="act", action="speak-against", value={"reason": "The powder is wet"})
    expect(card.get_by_label("Against: The powder is wet")).to_be_visible()
    expect(card.get_by_label("Private reasoning")).to_be_focused()


def test_a_team_that_is_reading_the_story_is_called_to_its_turn(arguing, join):
    team = join(arguing, "allies", PHONE)
    team.go_to("Story")
    expect(team("#your-turn")).to_be_hidden()
    arguing.answer("french", None)
    team("#your-turn").click()
    expect(team(".prompt")).to_be_visible()


def test_a_page_rides_out_a_restart_and_sends_its_answer_once(tmp_path, join):
    server = Server(tmp_path)
    try:
        game = server.new_game()
        play_until(game, "argue")
        team = join(game, "french")
        team.expects_refusals = True
        card = type_argument(team)
        server.stop(abruptly=True)
        press(card, "Send")
        expect(team("#offline")).to_be_visible()
        server.start()
        expect(team("#now")).to_contain_text("Waiting for the umpire")
        game.answer("umpire", "weak")
        expect(team("#log")).to_contain_text("rates it weak")
        expect(team("#offline")).to_be_hidden()
        assert len(game.get("umpire", "/arguments")["arguments"]) == 1
    finally:
        server.stop()


def test_whatever_is_typed_stays_text(arguing, join):
    words = "<img src=x onerror=alert(1)></script> المقاومة מלחמה Ça"
    effects = [{"change": {"piece": "guard", "name": words, "status": words}}]
    arguing.send("umpire", type="ruling", reason=words, effects=effects)
    team = join(arguing, "french")
    type_argument(team, words).get_by_label("Why?").press("Control+Enter")
    expect(team("#now .action")).to_have_text(words)
    expect(team.counter("guard").locator("title")).to_contain_text(words)
    expect(team("img")).to_have_count(0)


@pytest.mark.both_browsers(always=True)
def test_time_travel_moves_everything_together_and_branches(game, join):
    game.autoplay()
    analyst = join(game, "analyst")
    page, slider = analyst.page, analyst("#slider")
    slider.hover()
    slider.fill("30")
    page.keyboard.press("ArrowRight")
    slider.blur()
    page.keyboard.press("ArrowRight")
    at = int(analyst("#log > li").nth(32).get_attribute("data-n"))
    then = game.view(at=at)
    expect(analyst("#heading")).to_contain_text(then["heading"])
    for piece in then["pieces"]:
        expect(analyst.counter(piece["id"])).to_have_attribute("data-at", piece["place"])
    expect(analyst("#log > li:not(.to-come)")).to_have_count(33)

    link = analyst("#moment").get_attribute("href")
    team = join(game, "french")
    team.page.goto(link)
    expect(team("#moment")).to_contain_text(f"Event {at} of")
    analyst("#see-as").select_option("french")
    expect(analyst("#moment")).to_contain_text(f"Event {at} of")
    expect(analyst.counter("guard")).to_have_count(1)
    expect(analyst.counter("bulow")).to_have_count(0)

    press(page, "Bookmark")
    analyst("#dialog").get_by_label("Note").fill("The turning point")
    press(analyst("#dialog"), "Bookmark")
    expect(analyst("#bookmarks")).to_contain_text(f"Event {at} The turning point")

    press(page, "Branch from here")
    analyst("#dialog").get_by_label("The same dice").check()
    press(analyst("#dialog"), "Branch")
    expect(analyst("#log")).to_contain_text("This branch leaves its parent here, with the same")
    expect(analyst(".prompt").first).to_be_visible()


def test_scrubbing_asks_the_server_for_reels_and_not_for_positions(game, join):
    game.autoplay()
    analyst = join(game, "analyst")
    for position in range(0, 150, 5):
        analyst("#slider").fill(str(position))
    reels = [url for url in analyst.requests if "/reel" in url]
    assert 0 < len(reels) <= game.view()["version"] // 250 + 1


@pytest.mark.long
def test_the_log_is_searched_and_filtered(game, join):
    prompt = play_until(game, "argue")
    game.answer(prompt["seat"], ARGUMENT | {"action": "Müffling rides for help"})
    game.autoplay()
    analyst = join(game, "analyst")
    analyst.catch_up(game)
    analyst("#search").fill("MUFFLING")
    found = [line.text_content() for line in analyst("#log > li:visible").all()]
    assert found
    assert all("Müffling" in line for line in found)
    analyst("#search").fill("")
    analyst("#by-kind").select_option(label="Rulings")
    expect(analyst("#log > li:visible")).to_have_text([re.compile("Victory|Nobody wins")])


def test_a_chosen_seed_gives_the_same_dice_whoever_joins(server, join):
    watched, alone = server.new_game(seed=5), server.new_game(seed=5)
    press(join(watched, "umpire").prompt("start"), "Start play")
    expect(join(watched, "french")("#heading")).to_contain_text("Round 1")
    alone.answer("umpire", True)
    for game in (watched, alone):
        game.autoplay(30)
    rolls = [
        [e["data"] for e in game.events() if e["type"] == "DiceRolled"] for game in (watched, alone)
    ]
    assert rolls[0] == rolls[1] != []


def test_an_umpire_who_starts_at_once_has_still_stirred_the_dice(server, admin):
    game = server.new_game(seed=None)
    held = []

    def hold_the_entropy(route):
        if command_in(route.request)["type"] == "entropy":
            held.append(route)
        else:
            route.continue_()

    admin.page.route(re.compile("/api/commands"), hold_the_entropy)
    admin.page.goto(f"{server.url}/games/{game.id}")
    press(admin.prompt("start"), "Start play")
    admin.page.wait_for_timeout(300)  # Long enough for a start that did not wait to overtake.
    held[0].continue_()
    expect(admin("#heading")).to_contain_text("Round 1")
    assert "EntropyAdded" in [event["type"] for event in game.events()]


def test_a_team_stirs_the_dice_keeps_its_receipts_and_is_debriefed(server, join):
    game = server.new_game(seed=None)
    team = join(game, "french")
    team.wait_for_a_receipt()
    assert [e["data"]["seat"] for e in game.events() if e["type"] == "EntropyAdded"] == ["french"]
    play_until(game, "argue")
    press(type_argument(team), "Send")
    expect(team("#now")).to_contain_text("Waiting for the umpire")
    game.send("umpire", type="end", reason="Time")

    with team.page.expect_download() as saved:
        press(team.go_to("Record"), "receipts")
    receipts = [Receipt.model_validate(each) for each in json.loads(saved.value.path().read_text())]
    key = VerifierKey.parse(game.server.call("GET", "/v1/key").json()["key"])
    assert (len(receipts), audit(game.record(), key=key, receipts=receipts).verdict) == (
        2,
        "verified",
    )

    umpire = join(game, "umpire")
    press(umpire.page, "Open the debrief")
    expect(team("#debriefing")).to_be_visible()
    expect(team.go_to("Brief")).to_contain_text("You are Wellington")
