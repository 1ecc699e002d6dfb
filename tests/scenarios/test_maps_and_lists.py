"""Maps, forces, decks and scripts from the files that people really have."""

import base64
import io
import json

import openpyxl
import pytest
from PIL import Image

from domain.errors import Malformed
from scenarios.formats.files import File
from scenarios.loading.folders import uploaded
from scenarios.loading.loader import (
    SHIPPED,
    examine_source,
    read_scenario,
    scenario_file,
    shipped_scenario,
)
from scenarios.loading.scripts import read_script

HEAD = "name: Test\nruleset: Matrix\nseats: [{name: Blue}, {name: Côte Rouge}]\n"
HEXES = "map: {grid: {radius: 9, legend: {.: open}, rows: [...., ....]}}\n"
FORCES = (
    "Side,Unit,Type,Hex,Strength,Morale,Arrives\nCôte Rouge,Légion,Infantry,0101,2,70%,2024-03-25\n"
)


def read(text, **files):
    sent = [File("scenario.yaml", (HEAD + text).encode())]
    sent += [File(name.replace("_", "."), data) for name, data in files.items()]
    return examine_source(uploaded(sent)).playable()


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def square(name, x, y):
    ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": {"NAME": name}, "geometry": geometry}


def test_zones_are_adjacent_along_a_border_and_not_at_a_corner():
    features = [square("West", 0, 0), square("East", 1, 0), square("North", 1, 1)]
    zones = json.dumps({"type": "FeatureCollection", "features": features}).encode()
    board = read("map: {places: zones.geojson}", zones_geojson=zones).map
    assert board.spaces == {"west": ("east",), "east": ("north", "west"), "north": ("east",)}
    (west, _), (east, below), (_, above) = map(board.locate, ("west", "east", "north"))
    assert (west < east, above < below) == (True, True)


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_places_are_marked_in_the_pixels_of_a_picture_however_large(kind):
    Image.new("RGB", (4000, 1000), "teal").save(file := io.BytesIO(), kind)
    text = "map: {picture: Map.pic, places: [{name: Port, at: [3900, 900]}]}"
    board = read(text, map_pic=file.getvalue()).map
    kept = Image.open(io.BytesIO(base64.b64decode(board.picture.partition(",")[2])))
    assert (board.kind, board.width, board.height, kept.size) == ("zones", 4000, 1000, (3000, 750))
    with pytest.raises(Malformed, match="not a PNG or JPEG"):
        read(text, map_pic=b"<svg onload='alert(1)'/>")


@pytest.mark.parametrize(
    "data",
    [
        FORCES.encode(),
        FORCES.replace("\n", "\r\n").encode("utf-8-sig"),
        FORCES.replace(",", "\t").encode("utf-16"),
        FORCES.replace(",", ";").replace("2024-03-25", "25.03.2024").encode("cp1252"),
        f"Order of battle\n\n{FORCES}\n,,,\n".replace("2024-03-25", "25 March 2024").encode(),
        FORCES.replace(",", " , ")
        .replace("Côte Rouge", "CÔTE ROUGE")
        .replace(" 2 ", "+2")
        .encode(),
        workbook(
            ["Exercise Herring"],
            ["SIDE", "unit", "Type", "Hex", "Strength", "Morale", "Arrives"],
            ["Côte Rouge", "Légion", "Infantry", 101, 2.0, "70%", "3/25/2024"],
        ),
    ],
    ids=range(7),
)
def test_an_order_of_battle_reads_the_same_however_it_was_saved(data):
    [piece] = read(HEXES + "pieces: forces.csv", forces_csv=data).pieces
    assert piece.as_data() == {
        "owner": "cote-rouge",
        "id": "legion",
        "kind": "infantry",
        "name": "Légion",
        "place": "0101",
        "traits": {"strength": 2, "morale": 70, "arrives": "2024-03-25"},
    }


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("2024-03-25", "03/04/2024", "row 2, Arrives.*day or its month first"),
        (",2,", ',"1,200",', "row 2, Strength.*thousands"),
        ("Côte Rouge,", "Bleu,", "row 2, Side.*Did you mean 'blue'"),
    ],
)
def test_a_doubtful_cell_is_named(right, wrong, said):
    with pytest.raises(Malformed, match=said):
        read(HEXES + "pieces: forces.csv", forces_csv=FORCES.replace(right, wrong).encode())


def test_a_column_that_says_it_is_secret_is_secret():
    forces = b"Unit,Secret fuel,Strength (secret),Status [hidden]\nGuard,1,9,spent\n"
    [piece] = read("pieces: forces.csv", forces_csv=forces).pieces
    assert (piece.traits, piece.status) == ({}, "")
    assert piece.secrets == {"fuel": 1, "strength": 9, "status": "spent"}


def test_no_column_of_tracks_is_dropped_without_a_word():
    [track] = read("tracks: t.csv", t_csv=b"Track,Starting value\nTension,5\n").tracks
    assert track.start == 5
    with pytest.raises(Malformed, match=r"'Strat' is not known\. Did you mean 'start'"):
        read("tracks: t.csv", t_csv=b"Track,Strat\nTension,5\n")


@pytest.mark.parametrize("name", ["Scenario.YML", "scenario.yaml.txt"])
def test_a_name_is_enough_to_add_a_thing_or_to_amend_one(tmp_path, name):
    tracks = "[{name: Shipping through the strait, start: 1}, Weather]"
    (tmp_path / name).write_text(f"extends: strait-crisis\ntracks: {tracks}\n")
    before, after = shipped_scenario("strait-crisis"), read_scenario(scenario_file(str(tmp_path)))
    assert list(after.track_by_id) == [*before.track_by_id, "weather"]
    assert after.track_by_id["shipping"].start == 1 != before.track_by_id["shipping"].start


def test_a_script_names_seats_and_deeds_in_any_letter_case(tmp_path):
    (tmp_path / "s.yaml").write_text("- Umpire: {Give floor: next-turn}")
    [step] = read_script(tmp_path / "s.yaml").steps
    assert (step.seat, step.verb) == ("umpire", "give-floor")


def test_a_deck_comes_from_a_workbook():
    cards = workbook(["Deck", "Title", "Text", "Qty"], ["Weather", "Fog", "NO flying", 3])
    [deck] = read("decks: cards.xlsx", cards_xlsx=cards).decks
    assert (deck.id, deck.cards[0].text, deck.cards[0].card_ids[-1]) == (
        "weather",
        "NO flying",
        "fog.3",
    )


def test_a_map_of_too_many_hexes_is_refused():
    rows = json.dumps(["." * 200] * 101)
    with pytest.raises(Malformed, match="20,000 hexes"):
        read(f"map: {{grid: {{radius: 9, legend: {{.: open}}, rows: {rows}}}}}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows_reads_the_same(tmp_path, encoding):
    clean = SHIPPED / "waterloo/scripts/story.yaml"
    text = clean.read_text("utf-8").replace("\n", "  \r\n")
    (tmp_path / "story.yaml").write_bytes(text.encode(encoding))
    saved, meant = (read_script(path).steps for path in (tmp_path / "story.yaml", clean))
    assert [(s.seat, s.verb) for s in saved] == [(s.seat, s.verb) for s in meant]
    assert (
        json.dumps([s.value for s in saved]).split() == json.dumps([s.value for s in meant]).split()
    )
