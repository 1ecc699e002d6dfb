"""Maps, orders of battle and card sheets, in the shapes that people keep them."""

import json

import pytest

from domain.errors import Malformed
from tests.scenarios.test_maps_and_lists import read, square
from tests.tabletop import Tabletop

TRACK = "tracks: [{name: Tension, start: 3}]\n"


def geojson(*features, **members):
    return json.dumps({"type": "FeatureCollection", "features": features, **members}).encode()


def zones(*features, size="", **members):
    text = f"map: {{places: zones.geojson{size}}}"
    return read(text, zones_geojson=geojson(*features, **members)).map


def with_properties(feature, **properties):
    return feature | {"properties": feature["properties"] | properties}


def forces(sheet, text="", **files):
    return read(f"pieces: forces.csv\n{text}", forces_csv=sheet.encode(), **files)


def test_a_ring_with_a_spike_is_still_a_zone():
    west = square("West", 0, 0)
    west["geometry"]["coordinates"][0][3:3] = [[0.5, 1], [0.5, 3], [0.5, 1]]
    assert zones(west, square("East", 1, 0)).spaces == {"west": ("east",), "east": ("west",)}


def test_placeholder_ids_do_not_collide_and_properties_are_kept():
    features = (with_properties(square(n, x, 0), id=-99, port=True) for x, n in enumerate("AB"))
    assert {p.id: p.traits["port"] for p in zones(*features).places} == {"a": True, "b": True}


def test_a_feature_with_no_geometry_becomes_a_holding_box():
    board = zones(square("West", 0, 0), square("Abroad", 0, 0) | {"geometry": None})
    assert [(place.id, place.box) for place in board.places] == [("west", False), ("abroad", True)]


@pytest.mark.parametrize(
    ("bbox", "west_edges"), [([0, 0, 0, 4, 1, 900], (0, 3)), ([178, 0, -178, 1], (178, -179))]
)
def test_a_bbox_places_the_zones(bbox, west_edges):
    features = (square(name, x, 0) for name, x in zip(("First", "Last"), west_edges, strict=True))
    board = zones(*features, size=", width: 400, height: 100", bbox=bbox)
    assert [board.locate(zone) for zone in ("first", "last")] == [(50, 50), (350, 50)]


def test_a_note_is_shown_with_its_piece():
    top = Tabletop(forces("Side,Unit,Notes\nBlue,Scouts,Low on water\n"))
    assert "Low on water" in top.view("blue").pieces[0].notes[0]


@pytest.mark.parametrize(
    "rows",
    [
        "Blue,Scouts,infantry\n,Guns,artillery\nCôte Rouge,Boats,naval\n",
        ",ARMY,\nBlue,Scouts,infantry\nBlue,Guns,artillery\n,NAVY,\nCôte Rouge,Boats,naval\n",
        "BLUE FORCES,,\n,Scouts,infantry\n,Guns,artillery\nCôte Rouge,,\n,Boats,naval\n",
    ],
)
def test_a_side_named_once_owns_its_group_and_a_heading_is_no_piece(rows):
    pieces = forces(f"Side,Unit,Type\n{rows}").pieces
    owners = {piece.name: piece.owner for piece in pieces}
    assert owners == {"Scouts": "blue", "Guns": "blue", "Boats": "cote-rouge"}


def test_latitude_and_longitude_put_a_piece_in_its_zone():
    sheet = "Unit,Latitude,Longitude\nScouts,0.5,0.2\nBoats,0°30′N,1°45′E\n"
    both = geojson(square("West", 0, 0), square("East", 1, 0))
    pieces = forces(sheet, "map: {places: zones.geojson}", zones_geojson=both).pieces
    assert [piece.place for piece in pieces] == ["west", "east"]
    with pytest.raises(Malformed, match=r"row 2.*in no zone"):
        forces(sheet.replace("0.2", "40"), "map: {places: zones.geojson}", zones_geojson=both)


def test_a_type_may_be_in_any_script():
    assert forces("Unit,Type\nΛόχος,πεζικό\n").pieces[0].kind == "πεζικό"


def test_a_missing_column_of_names_is_explained():
    with pytest.raises(Malformed, match=r"It has: Side, Officer.*columns: \{name: HEADER\}"):
        forces("Side,Officer\nBlue,Ney\n")


def test_a_card_sheet_moves_tracks_and_keeps_its_comments():
    sheet = "Title,Description,Effect,Editor's comment\nRiot,Crowds gather.,Tension +2,Too much?\n"
    text = TRACK + "decks: [{name: News, cards: cards.csv}]\nrules: {event_deck: news}"
    top = Tabletop(read(text, cards_csv=sheet.encode()))
    assert top.table.track("tension") == 5
    assert "Too much?" in top.view("blue").cards[0].text


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Effect", "Raise Tension by two"),
        ("Effect", "Add 2 to Tension track"),
        ("Effect 1,Effect 2", "Tension +3,Tension -1"),
        ("Track,Change", "Tension,+2"),
    ],
)
def test_an_effect_may_be_written_in_words_or_over_columns(headers, cells):
    sheet = f"Title,{headers}\nRiot,{cells}\n".encode()
    [deck] = read(TRACK + "decks: [{name: News, cards: cards.csv}]", cards_csv=sheet).decks
    assert deck.cards[0].traits == {"tracks": {"tension": 2}}


@pytest.mark.parametrize(
    "header", ["Status (private)", "Status (umpire only)", "Confidential notes"]
)
def test_a_column_that_is_marked_private_is_not_public(header):
    [piece] = forces(f"Unit,{header}\nScouts,Mutinous\n").pieces
    assert (piece.status, piece.traits, [*piece.secrets.values()]) == ("", {}, ["Mutinous"])


def test_a_piece_whose_visibility_is_hidden_is_seen_only_by_its_owner():
    assert forces("Side,Unit,Visibility\nBlue,Scouts,Hidden\n").pieces[0].seen_by == ("blue",)


@pytest.mark.parametrize(
    "sheet",
    [
        "Side,Unit,Type,Count\nBlue Team,A,naval,-\nditto,B,ditto,x2\n",
        "Nation,Ship,Type,Location\nBlue,A,naval,n/a\nBlue,B,naval,-\nBlue,B,naval,\n",
    ],
)
def test_dittos_dashes_and_other_names_for_a_side_are_understood(sheet):
    pieces = [(piece.owner, piece.name, piece.kind) for piece in forces(sheet).pieces]
    assert pieces == [("blue", name, "naval") for name in "ABB"]


def test_a_header_may_give_the_hemisphere():
    both = geojson(square("West", -1, 0), square("East", 0, 0))
    sheet = "Unit,Latitude (N),Longitude (W)\nScouts,0.5,0.5\n"
    assert (
        forces(sheet, "map: {places: zones.geojson}", zones_geojson=both).pieces[0].place == "west"
    )


def test_heights_and_scraps_of_rings_are_no_part_of_a_zone():
    west = square("West", 0, 0)
    [ring], scrap = west["geometry"]["coordinates"], [[0.5, 0.5], [0.5, 0.5]]
    ring[1] = [*ring[1], 120, 0]
    west["geometry"] = {"type": "MultiPolygon", "coordinates": [[ring, scrap], [scrap], []]}
    assert zones(west, square("East", 1, 0)).spaces == {"west": ("east",), "east": ("west",)}


def test_a_row_of_units_of_measure_is_no_piece():
    with pytest.raises(Malformed, match="row 2: This row has no name"):
        forces("Unit,Count,Range,Weight\n,-,km,t\nGuns,2,30,12\n")
