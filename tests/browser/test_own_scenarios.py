"""A team brings its own scenario, or its own past game."""

import io

from PIL import Image
from playwright.sync_api import expect

from scenarios.formats.archives import packed
from tests.browser.screens import press
from tests.scenarios.test_authoring import GUIDE
from tests.scenarios.test_paper_games import LOG


def choose(field, name, data):
    field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_zipped_folder_is_previewed_put_right_and_played(admin):
    admin.page.get_by_role("link", name="Your own scenario").click()
    wrong = GUIDE | {"forces.csv": GUIDE["forces.csv"].replace(b"The Bank", b"The Bnak")}
    choose(admin("#upload input"), "fishing.zip", packed(wrong))
    press(admin("#upload"), "Preview it")
    expect(admin("#preview li").first).to_contain_text("forces.csv, row 4, Location")

    choose(admin("#upload input"), "fishing.zip", packed(GUIDE))
    press(admin("#upload"), "Preview it")
    expect(admin("#preview .counter").first).to_be_visible()
    expect(admin("#preview .is-secret").first).to_contain_text("The fish are in your waters now")
    assert admin.violations() == []
    press(admin("#preview"), "Create the game")
    expect(admin('.seat[data-seat="the-commission"] .qr')).to_be_visible()


def test_a_press_before_the_script_has_come_does_not_lose_the_file(admin):
    held = []
    admin.page.route("**/own.js", lambda route: held.append(route))
    admin.page.get_by_role("link", name="Your own scenario").click()
    choose(admin("#upload input"), "fishing.zip", packed(GUIDE))
    admin("#upload button").click(force=True)
    assert admin.page.url == f"{admin.server.url}/own"

    held[0].continue_()
    press(admin("#upload"), "Preview it")
    expect(admin("#preview .counter").first).to_be_visible()


def test_a_matrix_game_is_set_up_in_a_form(admin):
    admin.page.get_by_role("link", name="Your own scenario").click()
    form = admin("#simple")
    form.get_by_label("Name of the scenario").fill("Water: a quarrel")
    for index, name in enumerate(("NO", "لبنان")):
        actor = form.locator('[data-member="seats"] .item').nth(index)
        actor.get_by_label("Name").fill(name)
        actor.get_by_label("Secret brief").press_sequentially(f"You are {name}.\n\nKeep it quiet.")
    press(form, "Add to: Tracks")
    form.locator('[data-member="tracks"]').get_by_label("Name").fill("Tension")
    Image.new("RGB", (800, 500), "teal").save(picture := io.BytesIO(), "png")
    choose(admin("#picture"), "My map.png", picture.getvalue())
    press(form, "Preview it")
    press(admin("#preview"), "Create the game")

    admin.page.get_by_role("link", name="Umpire's console").click()
    expect(admin("#board image")).to_be_visible()
    expect(admin("#tracks")).to_contain_text("Tension")
    press(admin.prompt("start"), "Start play")
    expect(admin.prompt("argue")).to_contain_text("For NO")
    expect(admin("#panel-brief p")).to_contain_text(["You are NO.", "Keep it quiet."])


def test_a_paper_log_is_imported_and_its_doubtful_row_pointed_out(admin):
    admin.page.get_by_role("link", name="A game played on paper").click()
    choose(admin('input[name="log"]'), "log.csv", LOG.encode("cp1252"))
    press(admin.page, "Import it")
    expect(admin("#imported li")).to_contain_text(["log.csv, row 6"])
    admin.page.get_by_role("link", name="Open the game").click()
    expect(admin("#log")).to_contain_text("Côte Delta argues: We bomb the dam")
