"""Maps of real geography: regions, degrees, MGRS, distances and exports."""

import json
import tracemalloc
from xml.etree import ElementTree

import pytest
import shapely

from domain.board import place_at
from domain.engine.board_fields import any_place
from domain.errors import Malformed
from domain.geography import Position, metres_between
from scenarios.loading.loader import read_scenario

HEAD = "name: Chart\nruleset: seminar\nseats: [Blue, Red]\n"


@pytest.fixture
def charted(tmp_path):
    def read(yaml, forces=None):
        (tmp_path / "forces.csv").write_text(forces or "", encoding="utf-8")
        pieces = "\npieces: forces.csv" if forces else ""
        (tmp_path / "scenario.yaml").write_text(HEAD + yaml + pieces, encoding="utf-8")
        return read_scenario(tmp_path / "scenario.yaml")

    return read


def place(board, written):
    return any_place("Where", board).read(written)


def ground_at(board, written):
    at = shapely.Point(board.locate(place(board, written)))
    areas = [f for f in board.features if f.kind in ("land", "sea")]
    return [f.kind for f in areas if shapely.Polygon(f.points).contains(at)][-1]


@pytest.mark.parametrize(
    ("one", "other", "km"),
    [
        ("0N 0E", "90N 0E", 10_007.56),  # A quarter of a circle of radius 6,371.009.
        ("0N 179.5E", "0N 179.5W", 111.195),
        ("60N 0E", "60N 180E", 6_671.70),  # Over the pole, and not along the parallel.
        ("10S 20E", "10N 160W", 20_015.11),
    ],
)
def test_distances_follow_great_circles(one, other, km):
    metres = metres_between(Position.read(one), Position.read(other))
    assert metres / 1000 == pytest.approx(km, abs=0.01)


def test_a_named_region_has_its_coasts_borders_and_cities(charted):
    board = charted("map: {region: [the baltic sea, Poland], unit: nmi}").map
    assert (ground_at(board, "52N 20E"), ground_at(board, "56N 19E")) == ("land", "sea")
    assert "border" in {feature.kind for feature in board.features}
    warsaw = next(feature for feature in board.features if feature.name == "Warsaw")
    assert board.is_in_range(place_at(warsaw.points[0]), place(board, "52°14′N 21°01′E"), 3)
    assert board.name_of(place(board, "54.5N 18.25E")) == "54°30′N 18°15′E"
    # A degree of longitude is 60 miles times the cosine of the latitude: 38.6 here, and 31.9 there.
    for north, reach in ((50, 39), (58, 32)):
        ends = place(board, f"{north}N 18E"), place(board, f"{north}N 19E")
        assert board.is_in_range(*ends, reach)
        assert not board.is_in_range(*ends, reach - 1)
    with pytest.raises(Malformed, match="Keep between"):
        place(board, "10N 10E")


def test_a_box_may_cross_the_antimeridian(charted):
    board = charted("map: {region: {west: 170, south: 60, east: -160, north: 70}}").map
    grounds = [ground_at(board, at) for at in ("67N 175E", "67N 177W", "61N 175W", "65.3N 163W")]
    assert grounds == ["land", "land", "sea", "land"]
    assert board.name_of(place(board, "61N 175W")) == "61°00′N 175°00′W"


def test_positions_come_as_degrees_or_mgrs(charted):
    # In UTM zone 31, easting 500,000 is 3°E, and northing 5,538,631 is 50°N.
    forces = (
        "Unit,Lat,Long,MGRS,Coordinates,Location\n"
        "A,50,3,,,\nB,,,31U ER 00000 38631,,\nC,,,,31uer0000038631,\n"
        "D,,,,50°N 3°E,\nE,,,,,31U ER 00000 38631\nF,,,,,50.0N 3.0E\n"
    )
    scenario = charted("map: {region: Belgium}", forces)
    names = [scenario.map.name_of(piece.place) for piece in scenario.pieces]
    assert names == ["50°00′N 3°00′E"] * 6


@pytest.mark.parametrize(
    ("yaml", "forces", "said"),
    [
        ("map: {region: Belgum}", None, "line 4.*Belgium"),
        ("map: {region: {west: 1, south: 5, east: 2, north: 4}}", None, "North must be"),
        ("map: {region: Belgium, unit: yards}", None, "km or in nautical miles"),
        ("map: {region: Belgium}", "Unit,Lat,Long\nA,3,50", "off the map"),
        ("map: {region: Belgium}", "Unit,Coordinates\nA,50N", "is not a position"),
        ("map: {region: Belgium}", "Unit,MGRS\nA,31U ER 000 3863", "is not MGRS"),
        ("map: {region: Belgium}", "Unit,MGRS\nA,31U EF 000 386", "is not MGRS"),
    ],
)
def test_slips_are_named(charted, yaml, forces, said):
    with pytest.raises(Malformed, match=said):
        charted(yaml, forces)


def test_a_seat_exports_its_own_picture_of_a_game_that_bots_finished(whitecell, tmp_path):
    game = whitecell("play", "northern-passage", "--seed", 1, "--json").json["id"]

    def exported(seat, name):
        assert whitecell("export", game, "--as", seat, "--out", name).status == 0
        return (tmp_path / name).read_text(encoding="utf-8")

    def by_id(text):
        return {each["properties"]["id"]: each for each in json.loads(text)["features"]}

    truth, watch = by_id(exported("analyst", "a.geojson")), exported("coast-watch", "w.geojson")
    assert truth["amber"]["geometry"]["coordinates"] == pytest.approx([16.5, 69.833], abs=0.002)
    assert truth["coast-watch-contact-1"]["properties"]["truth"] in truth
    assert "truth" not in watch
    seen = by_id(watch)
    assert {key for key in seen if "coast-watch-contact" not in key} == {
        "petrel",
        "lofoten",
        "tern",
    }
    assert seen["lofoten"]["geometry"]["coordinates"] == pytest.approx([13.667, 68.167], abs=0.002)
    placemarks = ElementTree.fromstring(exported("coast-watch", "w.kml")).findall(".//{*}Placemark")
    assert [
        [float(each) for each in placemark.find(".//{*}coordinates").text.split(",")]
        for placemark in placemarks
    ] == [each["geometry"]["coordinates"] for each in seen.values()]


def test_a_region_is_drawn_in_little_memory(charted):
    tracemalloc.start()
    try:
        charted("map: {region: Iceland}")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100 * 10**6
