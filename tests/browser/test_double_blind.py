"""Contacts on the map, for control and for a side."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, play_until, press

LEAGUE = "sealane-league"


def test_control_shapes_a_picture_in_two_clicks_and_the_side_marks_its_map(server, join):
    game = server.new_game("northern-passage")
    play_until(game, "hand-in")
    play_until(game, "release-contacts")
    control = join(game, "umpire")
    proposed = control.prompt("release-contacts").locator("summary")
    expect(proposed).to_have_count(len(game.prompt("umpire")["schema"]["default"]))
    expect(proposed.first).to_contain_text("Narwhal → Sealane League")
    press(control.prompt("release-contacts"), "Send")
    expect(control.prompt("brief")).to_be_visible()

    def newest():
        return game.view(LEAGUE)["contacts"][-1]

    def click_twice(title, first, *where):
        first(*where)
        press(control("#fan"), title)
        expect(control("#fan")).to_be_hidden()
        control.catch_up(game)

    control.show_the_whole_map()
    click_twice("Give Sealane League a contact", control.counter("narwhal").click)
    granted = newest()
    assert (granted["kind"], granted["confidence"]) == ("submarine", "probable")
    expect(control.counter(granted["id"])).to_be_hidden()
    control("#overlay").select_option(LEAGUE)
    expect(control.counter("halberd")).to_contain_class("unknown")
    expect(control.counter("narwhal")).not_to_contain_class("unknown")
    click_twice("Degrade it", control.counter(granted["id"]).click)
    assert (newest()["kind"], newest()["confidence"]) == ("", "possible")
    click_twice("Plant a false contact", control.click_point, 8000, 14000)
    expect(control.counter(newest()["id"]).locator("title")).to_contain_text("Really nothing")
    control.counter("halberd").click()
    press(control("#fan"), "Select more")
    control.counter("sleet").click()
    expect(control(".tool:visible .chip")).to_have_text(["Halberd ✕", "Sleet ✕"])
    assert control.violations() == []

    side = join(game, LEAGUE, PHONE)
    press(side("#news"), "Got it")
    side.go_to("Map")
    side.show_the_whole_map()
    told = side.counter(granted["id"]).locator("title")
    expect(told).to_have_text("Unknown contact 3 · Possible · Seen this turn")
    side("#board").click(button="right", position={"x": 100, "y": 60})
    press(side("#fan"), "Mark a guess here")
    expect(side("#marks [data-mark]")).to_have_count(1)
    expect(control(".picture.on-show [data-mark]")).to_have_count(1)

    side("#board").click(button="right", position={"x": 200, "y": 60})
    press(side("#fan"), "Start an arrow")
    side(".tool:visible .route input").fill("69°50′N 16°30′E")
    side.page.keyboard.press("Enter")
    press(side(".tool:visible"), "Send")
    expect(side("#marks [data-mark]")).to_have_count(2)
    assert (
        game.view(LEAGUE)["marks"][1]["points"][1]
        == game.get(LEAGUE, "/scenario")["map"]["places"][0]["at"]
    )
