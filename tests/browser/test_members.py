"""People with names and roles: joining, writing together, and sharing control's work."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, press
from tests.members.cells import Room
from tests.server import Server


@pytest.fixture
def room(server):
    return Room.opened_on(server)


@pytest.fixture
def invite(devices):
    def scan(room, seat, name, role=None, size=LAPTOP):
        return devices(room.server, f"/join/{room.id}#{room.invitations[seat]}", size, name, role)

    return scan


def test_somebody_waits_is_let_in_and_is_moved_and_then_removed(room, invite, devices):
    chief = invite(room, "north", "Ada", "Chief")
    expect(chief.go_to("Brief")).to_contain_text("Only the chief knows of the ford")
    expect(chief("#person")).to_have_count(0)
    chief.go_to("People").get_by_label("Newcomers wait").check()
    press(chief.page, "Use another device too")
    link = chief.page.get_by_label("Link for the other device").input_value()
    chief.page.keyboard.press("Escape")
    expect(devices(room.server, link.removeprefix(room.server.url))("#member")).to_have_text("Ada")

    newcomer = invite(room, "north", "Bo", "Rapporteur", PHONE)
    expect(newcomer("h1")).to_have_text("Waiting to be let in")
    expect(newcomer("main")).to_contain_text("North · Rapporteur")
    assert newcomer.violations() == []
    expect(chief('#rail [data-opens="panel-people"] .count')).to_have_text("1")
    expect(chief('.member[data-name="Bo"]')).to_contain_text("Waiting")
    assert chief.violations() == []
    press(chief('.member[data-name="Bo"]'), "Let in")
    newcomer.wait_until_drawn()
    expect(newcomer.prompt("hand-in").get_by_label("What?")).to_be_disabled()
    expect(newcomer.page.get_by_text("can read this, but not change it")).to_be_in_viewport()
    expect(newcomer("#your-turn")).to_be_hidden()
    expect(chief("#your-turn")).to_be_visible()
    notes = newcomer.go_to("Notes")
    notes.get_by_role("textbox").fill("They fear the ford")
    press(notes, "Save the note")
    expect(notes.locator("li")).to_contain_text("by Bo")

    umpire = invite(room, "umpire", "Cy")
    expect(umpire.go_to("Notebook")).to_contain_text("They fear the ford")
    row = umpire.go_to("People").locator('.member[data-name="Bo"]')
    expect(row).to_contain_text("Online")
    row.locator("summary").click()
    newcomer.expects_refusals = True
    row.get_by_label("Move to").select_option("south")
    expect(newcomer(".chair")).to_contain_text("South")
    row = umpire('#people-of-south .member[data-name="Bo"]')
    row.locator("details").evaluate("(node) => (node.open = true)")
    press(row, "Remove")
    press(umpire("#dialog"), "Remove")
    expect(newcomer("main")).to_contain_text("You have been removed from this game")
    expect(chief("#offline")).to_be_hidden()


@pytest.mark.both_browsers
def test_two_write_one_move_at_once_and_only_the_lead_sends_it(room, invite):
    chief, planner = invite(room, "north", "Ada", "Chief"), invite(room, "north", "Bo", "Planner")
    hers, his = chief.prompt("hand-in"), planner.prompt("hand-in")
    expect(his.get_by_role("button", name="Send")).to_have_count(0)
    hers.get_by_label("What?").fill("the ford")
    expect(his.get_by_label("What?")).to_have_value("the ford")

    his.get_by_label("What?").press("Home")
    for first, last in zip("We hold ", " at dawn", strict=True):
        planner.page.keyboard.type(first)
        chief.page.keyboard.type(last, delay=60)
    for card in (hers, his):
        expect(card.get_by_label("What?")).to_have_value("We hold the ford at dawn")
    expect(his).to_contain_text("100 of 100 left")
    expect(his.locator(".point:visible")).to_have_count(0)
    his.get_by_label("Land").fill("100")
    press(his, "Add to")
    his.get_by_label("What?").last.fill("We scout")
    expect(hers.get_by_label("What?").nth(1)).to_have_value("We scout")
    press(hers, "Send")

    # Each opens the amendment with the same words in it, and they must not be doubled.
    for each in (chief, planner):
        press(each("#meanwhile"), "Amend your move")
    hers, his = (each("#actions .tool:visible") for each in (chief, planner))
    expect(planner(".card.closed")).to_have_count(0)
    his.get_by_label("What?").last.fill("We scout east")
    hers.get_by_label("What?").last.press("Home")
    chief.page.keyboard.type("Now: ")
    expect(hers.get_by_label("What?").last).to_have_value("Now: We scout east")
    press(hers, "Send")
    expect(planner.go_to("Moves").locator(".written dd")).to_have_text(
        ["We hold the ford at dawn", "Now: We scout east"]
    )


@pytest.mark.long
def test_typing_while_the_server_is_away_is_kept_over_a_reload_and_merged(tmp_path, invite):
    with Server(tmp_path) as server:
        room = Room.opened_on(server)
        screens = [invite(room, "south", name) for name in ("Ada", "Bo")]
        hers, his = (each.prompt("hand-in").get_by_label("What?") for each in screens)
        hers.fill("cross")
        expect(his).to_have_value("cross")
        for screen in screens:
            screen.expects_refusals = True
        server.stop(abruptly=True)
        hers.fill("We cross")
        his.fill("cross by night")
        expect(screens[1](".sharing")).to_contain_text("Your typing is kept")
        address = screens[1].page.url
        screens[1].page.goto("about:blank")
        server.start()
        screens[1].page.goto(address)
        for box in (hers, his):
            expect(box).to_have_value("We cross by night")
        for screen in screens:
            screen.page.close()


@pytest.mark.long
def test_umpires_see_each_others_claims_and_one_is_limited_to_a_cell(room, invite):
    first, second = (invite(room, "umpire", name) for name in ("Ada", "Bo"))
    room.write("south", "talks", to=["north"], subject="A truce")
    for umpire in (first, second):
        press(umpire.page, "1 message waits for control")
        umpire(".thread").click()
    press(first("#thread"), "Claim")
    expect(second("#thread")).to_contain_text("Ada has this")
    second.expects_refusals = True
    press(second("#thread"), "Release")
    expect(second("#dialog")).to_contain_text("Ada has claimed this")
    second.page.keyboard.press("Escape")
    press(second("#thread"), "Take over")
    expect(first("#thread")).to_contain_text("Bo has this")

    row = first.go_to("People").locator('.member[data-name="Bo"]')
    row.locator("summary").click()
    row.get_by_role("checkbox", name="North").check()
    expect(row).to_contain_text("Only North")
    expect(second("#clock [data-tool]")).to_be_hidden()


def test_what_control_rubs_out_of_a_message_or_an_inject_is_not_sent(room, join):
    room.write("south", "talks", to=["north"], subject="A truce", text="We are weak")
    umpire = join(room, "umpire")
    dialog = umpire("#dialog")
    umpire.go_to("Messages").locator(".thread").click()
    press(umpire("#thread"), "Edit…")
    dialog.get_by_label("Message").fill("")
    press(dialog, "Edit and release")
    expect(dialog).to_be_hidden()
    [passed_on] = room.get("north", "/messages")["messages"]
    assert (passed_on["subject"], passed_on["text"]) == ("A truce", "")
    assert room.get("umpire", "/messages")["messages"][-1]["review"]["changes"] == {"text": ""}

    storm = umpire.go_to("Injects").locator("#inject-storm")
    storm.locator("summary").click()
    press(storm, "Edit…")
    dialog.get_by_label("From").fill("")
    dialog.get_by_label("Subject").fill("A gale")
    press(dialog, "Save the inject")
    expect(storm).to_contain_text("A gale")
    expect(storm).not_to_contain_text("The forecaster")


def test_somebody_who_comes_back_is_told_what_they_missed(room, invite):
    member = invite(room, "south", "Ada")
    member.wait_until_drawn()
    left_at = room.view()["version"]
    room.write("umpire", to=["south"], subject="The bridge is down")
    # An absence is ten minutes, so the page is made to ask as it would after one.
    member.page.route(
        "**/api/missed?*", lambda route: route.continue_(url=f"{route.request.url}after={left_at}")
    )
    member.page.reload()
    expect(member("#missed")).to_contain_text("The bridge is down")
    expect(member("#missed")).to_contain_text("Waiting for you: Hand in your move")
    press(member("#missed"), "Got it")
    expect(member("#missed")).to_be_hidden()
