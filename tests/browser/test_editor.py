"""Drawing a scenario, and changing one that was written by hand."""

import io
from zipfile import ZipFile, is_zipfile

import pytest
import yaml
from PIL import Image
from playwright.sync_api import expect

from scenarios.formats.archives import packed
from tests.browser.screens import ON_SCREEN, middle_of, press

BY_HAND = {
    "scenario.yaml": b"""# Kept, like everything else here.
name: Fords
ruleset: matrix
include: [map.yaml]
seats: [{name: North}, {name: South}]
pieces:
  - {name: Guards, kind: infantry, owner: North, place: Mill, traits: {sidc: SFGPUCE, code: "0407"}}
rules: {turns: 7}  # A week.
""",
    "map.yaml": b"""map:
  width: 900
  height: 500
  places:
    - {name: Mill, at: [150, 130]}  # By the weir.
    - {name: Ford, at: [420, 230]}
    - {name: Farm, at: [730, 370]}
  links:
    - [Mill, Ford, Farm]
""",
    "notes.txt": b"Not the editor's business",
}


@pytest.fixture
def editor(admin):
    admin.page.get_by_role("link", name="Draw a scenario").click()
    expect(admin("#findings")).to_contain_text("It can be played")
    return admin


def choose(field, name, data, kind="application/zip"):
    field.set_input_files({"name": name, "mimeType": kind, "buffer": data})


def use(editor, tool, *points):
    editor("#toolbar").get_by_text(tool, exact=True).click()
    for point in points:
        editor.page.mouse.click(*editor("#handles").evaluate(ON_SCREEN, point))


def enter(editor, label, text):
    box = editor("#chosen").get_by_label(label, exact=True)
    box.select_text()
    box.press_sequentially(text)
    box.press("Enter")


def saved(editor, downloads):
    """From the folder, since Playwright isn't told when Firefox saves what a page has made."""
    before = set(downloads.iterdir())
    press(editor.page, "Save")
    for _ in range(300):
        editor.page.wait_for_timeout(100)
        new = (file for file in set(downloads.iterdir()) - before if file.suffix in ("", ".zip"))
        if file := next(filter(is_zipfile, new), None):
            break
    archive = ZipFile(file)
    return {name: archive.read(name) for name in archive.namelist()}


def test_a_scenario_is_drawn_on_a_picture_and_played(editor, downloads):
    Image.new("RGB", (800, 500), "teal").save(picture := io.BytesIO(), "png")
    choose(editor("#picture"), "coast.png", picture.getvalue(), "image/png")
    expect(editor("#drawing image")).to_be_visible()
    use(editor, "Zone", [100, 100], [300, 100], [300, 300], [100, 300], [100, 100])
    expect(editor("#drawing .place")).to_have_count(1)
    use(editor, "Place", [600, 200])
    expect(editor("#drawing .place")).to_have_count(2)
    use(editor, "Link", [120, 280], [600, 215])
    expect(editor("#links > *")).to_have_count(2)
    use(editor, "Piece", [120, 280])
    expect(editor("#drawing .counter")).to_have_count(1)
    # What comes later in a drawing lies on top.
    expect(editor("#links > *, .counter").last).to_contain_class("counter")

    press(editor.page, "Add a track")
    expect(editor("#chosen").get_by_label("Name")).to_have_value("Track 1")
    enter(editor, "Starts at", "11")
    expect(editor("#findings")).to_contain_text("outside its own range")
    press(editor.page, "Undo")
    expect(editor("#findings")).to_contain_text("It can be played")
    assert editor.violations() == []

    scenario = yaml.safe_load(saved(editor, downloads)["scenario.yaml"])
    assert scenario["map"]["links"] == [["Zone 1", "Place 2"]]
    assert scenario["map"]["places"][0]["at"] == pytest.approx([200, 200], abs=2)
    assert scenario["tracks"] == [{"name": "Track 1", "start": 0, "min": 0, "max": 10}]
    press(editor.page, "Play it")
    editor.page.get_by_role("link", name="Umpire's console").click()
    expect(editor.counter("unit-1")).to_have_attribute("data-at", "zone-1")


@pytest.mark.both_browsers
def test_files_written_by_hand_keep_all_that_was_not_changed(editor, downloads):
    choose(editor("#open"), "fords.zip", packed(BY_HAND))
    expect(editor('[data-sidc="SFGPUCE"] .standard')).to_be_visible()
    editor.drag(middle_of(editor.counter("guards")), editor.bare_point("farm"))
    expect(editor.counter("guards")).to_have_attribute("data-at", "farm")
    use(editor, "Link", [150, 130], [420, 230])
    press(editor("#contents"), "Farm")
    enter(editor, "Name", "No")
    expect(editor.counter("guards")).to_have_attribute("data-at", "no")

    files = saved(editor, downloads)
    assert files["notes.txt"] == BY_HAND["notes.txt"]
    for name, comment in (("scenario.yaml", b"# Kept,"), ("map.yaml", b"# By the weir.")):
        assert comment in files[name]
    expected = yaml.safe_load(BY_HAND["scenario.yaml"])
    expected["pieces"][0]["place"] = "No"
    assert yaml.safe_load(files["scenario.yaml"]) == expected
    assert yaml.safe_load(files["map.yaml"])["map"]["links"] == [["Ford", "No"]]
