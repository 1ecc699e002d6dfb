"""Harbour blackout, from control's window and one for each of the four cells."""

import re

import pytest
from playwright.sync_api import expect

from domain.record.checkpoints import VerifierKey
from tests.browser.screens import LAPTOP, PHONE, press
from tests.server import Server
from tests.tabletop import audit

CELLS = {"town-hall": LAPTOP, "the-port": LAPTOP, "the-grid": PHONE, "undertow": LAPTOP}


@pytest.mark.long
def test_five_windows_play_through_a_restart_and_the_game_is_branched_and_verified(tmp_path, join):
    with Server(tmp_path) as server:
        game = server.new_game("harbour-blackout")
        control = join(game, "umpire")
        cells = {seat: join(game, seat, size) for seat, size in CELLS.items()}
        hall, port, grid, undertow = cells.values()
        press(control.prompt("start"), "Start play")
        brief(control, cells)
        expect(hall(".marking")).to_contain_text("EXERCISE EXERCISE")
        expect(hall("#log strong").first).to_have_text("06:00.")

        ask_control(grid, control)
        write_by_way_of_control(undertow, control, port)
        work_the_injects(control, port)

        card = fill_in_a_move(hall, "Police clear a way")
        press(card, "+ By what route?")
        for place in ("old-town", "the-terraces", "hospital-hill"):
            hall.click_place(place)
        expect(hall("#plans .way")).to_have_count(1)
        restart_during_the_countdown(server, control, cells)
        press(card, "Send")
        press(fill_in_a_move(port, "We send diesel"), "Send")
        press(fill_in_a_move(grid, "We close the breakers"), "Send")
        press(fill_in_a_move(undertow, "We trip Northgate"), "Send")
        press(control.prompt("close-hand-in"), "Close the hand-in")
        adjudicate(control, hall)
        finish_the_move(control, "Start the next move")
        second_move = game.view()["version"]
        expect(hall("#news")).to_contain_text("The lorries arrive")
        expect(undertow("#log")).not_to_contain_text("The lorries arrive")
        press(control("#log > li", has_text="The lorries arrive"), "What led to this?")
        for cause in ("We send diesel", "Both chose one road", "Control rules"):
            expect(control("#dialog")).to_contain_text(cause)
        control.page.keyboard.press("Escape")

        for following in ("Start the next move", "End the game"):
            brief(control, cells)
            press(fill_in_a_move(port, "We berth the tanker"), "Send")
            expect(control(".handed-in")).to_be_visible()
            press(control.tool("Call time on a deadline now"), "is due")
            press(control.prompt("adjudicate"), "Review the results")
            finish_the_move(control, following)
        control.prompt("verdict").get_by_label("How did it end?").fill("The lights are on")
        press(control.prompt("verdict"), "Send")
        expect(hall(".verdict")).to_contain_text("The lights are on")

        control.page.goto(f"{control.page.url}?at={second_move}")
        expect(control("#moment")).to_contain_text(f"Event {second_move} of")
        control("#branch").click()
        press(control("#dialog"), "Branch")
        control.page.wait_for_url(lambda url: game.id not in url)
        control.prompt("brief")
        expect(control("#clock")).to_contain_text("Paused")
        # A game's seed is revealed, and so its dice can be checked, only once it has ended.
        ending = control.tool("End the game")
        ending.get_by_label("Reason").fill("Enough")
        press(ending, "Send")
        expect(control(".verdict")).to_be_visible()
        branch = control.page.request.get(f"{control.page.url}/api/record").body()
        key = VerifierKey.parse(server.call("GET", "/v1/key").json()["key"])
        for record in (game.record(), branch):
            assert audit(record, key=key).verdict == "verified"
        for screen in (control, *cells.values()):
            screen.page.close()


def brief(control, cells):
    press(control.prompt("brief"), "Send")
    for cell in cells.values():
        expect(cell(".deadline")).to_contain_text(re.compile(r"is due (39:\d\d|40:00) left"))
        cell.put_away_the_news()


def write(screen, channel, subject):
    press(screen.go_to("Messages").locator("#write"), channel)
    form = screen("[data-on-demand] .tool:visible")
    form.get_by_label("Subject").fill(subject)
    return form


def read(screen, subject):
    panel = screen.go_to("Messages")
    if screen("#reading").is_visible():
        press(panel, "All messages")
    panel.locator(".thread", has_text=subject).click()
    expect(screen("#thread h3")).to_contain_text(subject)
    return screen("#reading")


def ask_control(grid, control):
    form = write(grid, "Requests for information", "Who is maint-07?")
    form.get_by_label("What do you need to know?").fill("Whose account is it?")
    form.get_by_label("Urgent").check()
    log = {"name": "log.txt", "mimeType": "text/plain", "buffer": b"05:40 OPEN"}
    form.get_by_label("Attachments").set_input_files(log)
    expect(form.locator(".chip")).to_contain_text("log.txt")
    press(form, "Send")

    expect(control('#rail [data-opens="panel-messages"] .count')).to_have_text("1")
    thread = read(control, "Who is maint-07?")
    expect(thread).to_contain_text(re.compile(r"Request The Grid 1: open\s+(9:\d\d|10:00) left"))
    with control.page.expect_download() as download:
        thread.locator(".attachment").click()
    assert download.value.path().read_bytes() == log["buffer"]
    thread.get_by_label("Write as").fill("Personnel office")
    thread.get_by_label("Your reply").fill("A **contractor's**. <img src=x>")
    assert control.violations() == []
    press(thread, "Reply")

    expect(grid.go_to("Messages").locator(".unread", has_text="maint-07")).to_contain_text(
        "answered"
    )
    answer = read(grid, "Who is maint-07?").locator(".message").last
    expect(answer).to_contain_text("Personnel office")
    expect(answer.locator("strong")).to_have_text("contractor's")
    expect(answer).to_contain_text("<img src=x>")
    press(grid.page, "All messages")
    expect(grid(".unread", has_text="maint-07")).to_have_count(0)
    grid.page.get_by_label("Search the messages").fill("personnel")
    expect(grid(".thread")).to_have_count(1)
    assert grid.violations() == []


def write_by_way_of_control(undertow, control, port):
    form = write(undertow, "Dark line", "Our terms")
    form.get_by_label("The Port").check()
    form.get_by_label("Message").fill("Two million by dusk")
    press(form, "Send")
    press(read(control, "Our terms"), "Edit…")
    control("#dialog").get_by_label("Message").fill("Two mill…")
    press(control("#dialog"), "Edit and release")
    expect(control("#thread .markdown")).to_have_text(["Two million by dusk", "Two mill…"])
    expect(read(port, "Our terms").locator(".markdown")).to_have_text(["Two mill…"])


def work_the_injects(control, port):
    control.go_to("Injects")
    ferry, ships = control("#inject-103"), control("#inject-106")
    for inject in (ships, ferry):
        inject.locator("summary").click()
    press(ships, "Hold")
    expect(ships.locator(".tags")).to_have_text("Held")
    press(ships, "Move…")
    control("#dialog").get_by_label("Game time").fill("11:45")
    press(control("#dialog"), "Move the inject")
    expect(ships).to_contain_text("11:45")
    press(ferry, "Fire now")
    expect(read(port, "410 passengers")).to_contain_text("Ferry master")
    press(ferry, "Mark the response")
    control("#dialog").get_by_label("Part of it").check()
    press(control("#dialog"), "Mark the response")
    expect(ferry).to_contain_text("Response: part of it")
    assert control.violations() == []


def fill_in_a_move(cell, action):
    cell.put_away_the_news()
    card = cell.prompt("hand-in")
    card.get_by_label("What do you mean to achieve?").fill("To see the day through")
    card.get_by_label("Operations").fill("10")
    card.get_by_label("What do you do?").fill(action)
    return card


def restart_during_the_countdown(server, control, cells):
    for screen in (control, *cells.values()):
        screen.expects_refusals = True
    server.stop(abruptly=True)
    expect(control("#offline")).to_be_visible()
    server.start()
    expect(control("#offline")).to_be_hidden()
    press(control("#clock"), "+5 min")
    for cell in cells.values():
        expect(cell(".deadline")).to_contain_text(re.compile(r"4[1-4]:\d\d left"))


def adjudicate(control, hall):
    control.prompt("adjudicate")
    desk = control.go_to("Moves")
    expect(desk.locator(".sheets > *")).to_have_count(4)
    expect(control("#ways .way")).to_have_count(1)
    for action in ("Police clear a way", "We send diesel"):
        press(desk.locator(".written", has_text=action), "Group")
    form = control(".tool:visible")
    form.get_by_label("What is at issue?").fill("Does fuel arrive?")
    press(form, "Send")
    press(desk.locator(".matter"), "Settle")
    form.get_by_label("Control's reasoning").fill("Both chose one road")
    form.get_by_label("Success", exact=True).check()
    press(form, "Send")

    staging = control.prompt("stage")
    press(staging, "Add to")
    staging.get_by_label("Town Hall").check()
    staging.get_by_label("What they learn").fill("The lorries arrive")
    press(staging, "Send")
    expect(desk.locator(".matter")).to_contain_text("Both chose one road")
    assert control.violations() == []
    press(control.prompt("adjudicate"), "Review the results")
    told = control.prompt("release").locator(".told dl > div", has_text="The lorries arrive")
    expect(told.locator("dt")).to_have_text("Town Hall")
    expect(hall("#log")).not_to_contain_text("The lorries arrive")


def finish_the_move(control, following):
    press(control.prompt("release"), "Release every result")
    press(control.prompt("outbrief"), "Send")
    press(control.prompt("go-on"), following)
    control.prompt("verdict" if following == "End the game" else "brief")
