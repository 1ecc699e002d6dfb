"""An open page keeps up with the game, and says what a reloaded one would."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import play_until, press

pytestmark = pytest.mark.long

ARGUMENT = {"action": "The guns open fire", "reasons": ["They are in range"]}


@pytest.fixture
def game(server):
    game = server.new_game()
    play_until(game, "argue")
    return game


def say(game, text):
    return game.send("allies", type="note", text=text, audience=["french"])["version"]


def test_ten_pages_in_one_browser_all_follow_play_and_can_still_send(game, join):
    first = join(game, "french")
    screens = [first, *(first.in_another_tab() for _ in range(9))]
    for words in ("Shall we talk?", "Are you there?"):
        say(game, words)
        for screen in screens:
            expect(screen("#messages")).to_contain_text(words)
    press(screens[-1].prompt("argue"), "Pass")
    expect(first("#now")).to_contain_text("Waiting for The Coalition", ignore_case=True)


def test_a_tab_out_of_sight_is_called_to_its_turn(game, join):
    team = join(game, "allies")
    team.page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    game.send("umpire", type="note", text="Stand by", audience="all")
    expect(team("#messages")).to_contain_text("Stand by")
    game.answer("french", None)
    expect(team.page).to_have_title(re.compile("^●"))


def test_a_script_error_is_called_one_and_the_page_follows_on(game, join):
    team = join(game, "french")
    team.page.evaluate("""() => {
      const set = () => { throw new TypeError("No titles"); };
      Object.defineProperty(document, "title", { set });
    }""")
    for words in ("One", "Two"):
        say(game, words)
        expect(team("#messages")).to_contain_text(words)
    expect(team("#fault")).to_contain_text("No titles")
    expect(team("#offline")).to_be_hidden()
    assert all("No titles" in error for error in team.errors)
    team.errors.clear()


@pytest.mark.parametrize("served", [{"body": "let ("}, {"content_type": "text/plain"}])
def test_a_page_whose_script_cannot_run_says_so(game, join, served):
    team = join(game, "french")
    broken = {"content_type": "text/javascript", "body": "// Fine"} | served
    team.page.route("**/static/built/table.js", lambda route: route.fulfill(**broken))
    team.page.reload()
    expect(team("#fault")).to_be_visible()
    team.errors.clear()


def test_line_breaks_stay_wherever_typed_words_are_shown(game, join):
    team = join(game, "french")
    say(game, "Terms:\nA truce")
    effects = [{"fact": "It rains\nhard"}]
    game.send("umpire", type="ruling", reason="A\nstorm", text="Mud\nrules", effects=effects)
    game.answer("french", {"action": "Wait\nthen fire", "reasons": ["Wet\npowder"]})
    team.catch_up(game)
    team.page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    for place, words in {
        "#messages": ["Terms:\nA truce"],
        "#facts": ["It rains\nhard"],
        "#now": ["Wait\nthen fire", "Wet\npowder"],
        "#log": ["Terms:\nA truce", "A\nstorm", "Mud\nrules", "Wait\nthen fire", "Wet\npowder"],
    }.items():
        if place in ("#messages", "#facts"):
            team.go_to(place[1:].title())
        assert [each for each in words if each not in team(place).inner_text()] == []


def test_a_retraction_strikes_out_play_from_then_on_and_never_a_message(game, join):
    team, before = join(game, "french"), game.view()["version"]
    game.answer("french", ARGUMENT)
    said_at = say(game, "We heard that")
    game.send("umpire", type="retract", to=before, reason="Misheard")
    expect(team("#log .retracted")).to_have_text([re.compile("The guns open fire")])
    team(f'#log a[href="?at={said_at}"]').click()
    expect(team("#log .retracted")).to_have_count(0)

    press(team.page, "Back to now")
    game.send("umpire", type="retract", to=said_at, reason="Heard rightly after all")
    expect(team("#log .retracted")).to_have_text([re.compile("Misheard")])


def test_the_log_and_the_messages_stay_at_the_moment_on_show(game, join):
    first = say(game, "First")
    say(game, "Second")
    team = join(game, "french")
    team.go_to("Messages")
    team(f'#log a[href="?at={first}"]').click()
    last = say(game, "Third")
    expect(team("#moment")).to_have_text(f"Event {first} of {last}")
    expect(team("#messages > li:visible")).to_have_text([re.compile("First")])
    expect(team("#log > li:visible").last).to_contain_text("First")
    press(team.page, "Back to now")
    expect(team("#messages > li:visible")).to_have_count(3)


def test_an_open_log_shows_every_real_die_and_who_rolled_it(server, join):
    game = server.new_game()
    team = join(game, "analyst")
    game.send("umpire", type="dice", source="table")
    game.answer("umpire", True)
    for seat, face, person in (("french", 5, "Ann"), ("allies", 2, "Ben")):
        play_until(game, "roll", seat)
        game.answer(seat, [face], person=person)
        team.catch_up(game)
    outcome = team("#log")
    expect(outcome).to_contain_text("d6: 5 (entered at the table), by Ann")
    expect(outcome).to_contain_text("d6: 2 (entered at the table), by Ben")
    open_log = team("#log").inner_text()
    team.page.reload()
    team.catch_up(game)
    assert team("#log").inner_text() == open_log


def test_the_debrief_reaches_open_phones_and_every_projector(game, join):
    game.send("umpire", type="end", reason="Time")
    team, projector, umpire = (join(game, seat) for seat in ("french", "observer", "umpire"))
    umpires_projector = umpire.in_another_tab("/projector")
    screens = (team, projector, umpires_projector)
    for screen in screens:
        expect(screen.counter("bulow")).to_have_count(0)
    press(umpire.page, "Open the debrief")
    for screen in screens:
        expect(screen.counter("bulow")).to_have_count(1)
        expect(screen("#debriefing")).to_be_visible()
    expect(team.go_to("Brief")).to_contain_text("You are Wellington")
    expect(umpire("#debrief")).to_have_count(0)


def test_one_click_carries_the_whole_room_on_after_an_ending(game, join):
    team, projector, umpire = (join(game, seat) for seat in ("french", "observer", "umpire"))
    game.send("umpire", type="end", reason="A slip of the hand")
    expect(team("#now")).to_contain_text("A slip of the hand")
    press(umpire.page, "Carry on")
    for screen in (team, projector, umpire, join(game, "allies")):
        expect(screen("#now")).to_contain_text("Waiting for")
        assert game.id not in screen.page.url
    press(team.prompt("argue"), "Pass")
    expect(projector("#now")).to_contain_text("Waiting for The Coalition", ignore_case=True)
