"""The map as a report draws it, with no script to help."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

from domain.scenario import Scenario
from projections.drawing.board import draw_set_up
from projections.drawing.svg import INK, ink_on


def table_with(*pieces):
    town = {"id": "town", "name": "A town of some size", "at": [500, 500]}
    scenario = {
        "id": "plain",
        "name": "Plain",
        "ruleset": "matrix",
        "seats": [{"id": seat, "name": seat} for seat in ("north", "south")],
        "map": {"kind": "table", "width": 1000, "height": 1000, "places": [town]},
        "pieces": [
            {"id": f"unit-{n}", "owner": "north", "place": f"{100 + 100 * n},100"} | piece
            for n, piece in enumerate(pieces)
        ],
    }
    return ElementTree.fromstring(draw_set_up(Scenario.model_validate(scenario)))


def test_a_code_picks_the_symbol_and_a_like_name_does_not():
    board = table_with(
        {"kind": "engineer"},
        {"kind": "infantry", "traits": {"sidc": "SFGPUCE--------"}},
        *({"kind": kind} for kind in ("air", "air-defence", "tank", "tanker")),
    )
    symbols = (each.find("{*}g/{*}path").get("d") for each in board.findall("*[@data-pieces]"))
    engineer, by_code, *others = symbols
    assert by_code == engineer
    assert len({engineer, *others}) == 5


def test_a_counter_on_an_open_table_leaves_a_name_in_sight():
    board = table_with({"kind": "infantry", "place": "520,500"})
    baseline = float(board.find("*[@class='name']").get("y"))
    _, y, side = map(float, board.find("*[@data-square]").get("data-square").split())
    assert y - side / 2 >= baseline or y + side / 2 <= baseline - 10


def test_no_counter_of_a_great_many_lies_on_another():
    spots = (f"{20 + 24 * across},{20 + 30 * down}" for across in range(40) for down in range(30))
    board = table_with(*({"kind": "infantry", "place": spot} for spot in spots))
    laid = (each.get("data-square").split() for each in board.findall("*[@data-square]"))
    squares = [tuple(map(float, each)) for each in laid]
    assert len(squares) == 1200
    for (x, y, side), (other_x, other_y, _) in combinations(squares, 2):
        assert max(abs(x - other_x), abs(y - other_y)) >= side - 0.2


# Against white these are 4.54, 4.48 and 1.07. Against the usual ink, the second is 3.3.
@pytest.mark.parametrize(
    ("colour", "ink"), [("#767676", "#ffffff"), ("#777777", "#000000"), ("#ffff00", INK)]
)
def test_lettering_has_the_contrast_that_wcag_asks_for(colour, ink):
    assert ink_on(colour) == ink
