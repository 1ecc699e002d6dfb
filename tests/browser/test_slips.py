"""A slip of the hand makes no move, and tells nobody anything."""

import pytest
from playwright.sync_api import expect

from scenarios.loading.loader import shipped_ids
from tests.browser.screens import PHONE, middle_of, play_until, press
from tests.tabletop import Tabletop

pytestmark = pytest.mark.long

# Gives what Send sends on each of a form's tabs, and what each button for an empty answer sends.
TRY_IT_EMPTY = """async (schema) => {
  const { AnswerForm } = await import("/static/built/form.js");
  const [bySend, named] = [[], {}];
  let heard;
  const { node } = new AnswerForm(schema, { send: (sent) => heard(sent), isAMove: true });
  const press = async (button, listener) => {
    heard = listener;
    button?.click();
    await new Promise((done) => setTimeout(done));
  };
  const tabs = () => node.querySelectorAll(":scope > .one-of > .field input");
  document.body.append(node);
  for (let tab = 0; tab < Math.max(tabs().length, 1); tab++) {
    tabs()[tab]?.click();
    await press(node.querySelector(":scope > .buttons > .primary"), (sent) => bySend.push(sent));
    const own = node.querySelector(".for-empty:not([hidden])");
    await press(own, (sent) =>
      (named[own.textContent] = JSON.parse(JSON.stringify(sent))));
  }
  node.remove();
  return { bySend, named };
}"""


def commands(game):
    given = (each["data"]["input"] for each in game.events() if each["type"] == "CommandGiven")
    return [each for each in given if each["type"] != "enrol"]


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
    team.show_the_whole_map()
    click_twice(team, team.bare_point(struck))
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
    expect(team("#log")).to_contain_text("France makes no argument")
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


def test_send_on_an_empty_form_does_not_end_movement(server, join):
    game = server.new_game("fight-for-libya")
    card, before = join(game, play_until(game, "move")["seat"]).prompt("move"), commands(game)
    press(card, "Send")
    expect(card.get_by_role("alert")).to_contain_text("If you mean “End movement”, press that")
    assert commands(game) == before


def forms_put_to_players(scenario):
    """One of each kind, from a bot game."""
    table, found = Tabletop(scenario), {}
    for _ in range(400):
        for prompt in table.state.prompts.values():
            if prompt.seat != "umpire" and prompt.kind not in found:
                found[prompt.kind] = table.game.form(prompt.id).schema()
        table.autoplay(1)
    return found


def test_no_rulesets_form_sends_anything_while_it_is_empty(server, join):
    forms = {
        f"{scenario}/{kind}": schema
        for scenario in shipped_ids()
        for kind, schema in forms_put_to_players(scenario).items()
    }
    page = join(server.new_game(), "french").page
    tried = {name: page.evaluate(TRY_IT_EMPTY, schema) for name, schema in forms.items()}
    assert {name: each["bySend"] for name, each in tried.items() if each["bySend"]} == {}
    assert tried["operation-unthinkable/keep-cards"]["named"] == {"Discard the whole hand": []}
    assert tried["waterloo/move"]["named"] == {"No moves": []}
    assert tried["israel-hizbullah/move"]["named"] == {"Do nothing": {}}


def test_a_tap_on_a_stack_leaves_the_map_where_it_was(server, join):
    game = server.new_game("fight-for-libya")
    team = join(game, play_until(game, "move")["seat"], PHONE)
    card, before = team.prompt("move"), commands(game)
    team.wait_until_still()
    stack = team('.counter.offered[data-pieces*=" "]').first
    finger, was = middle_of(stack), stack.bounding_box()
    for picked in (1, 2):
        team.page.touchscreen.tap(*finger)
        expect(card.locator(".chip")).to_have_count(picked)
        assert stack.bounding_box()["y"] == pytest.approx(was["y"], abs=3)
    assert commands(game) == before


def test_the_sender_chooses_who_reads_a_message_and_the_button_says_who(server, join):
    game = server.new_game("strait-crisis")
    play_until(game, "argue")
    umpire, before = join(game, "umpire"), commands(game)
    panel = umpire.tool("Send a message")
    send = panel.locator("button.primary")
    panel.get_by_role("textbox").fill("For your eyes")
    send.click()
    expect(panel.get_by_role("alert")).to_have_text("Choose who will read it.")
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
    panel.get_by_role("textbox").fill("For the room")
    panel.get_by_label("Everybody").check()
    send.click()
    expect(umpire("#log")).to_contain_text("For the room")
    assert "For the room" in str(game.events("observer"))
