"""The scenario's data, against the published text and the real world."""

from collections import Counter
from math import dist

import pytest

from domain.mechanics.hexes import hex_map
from tests.rulesets.hex.positions import BENGHAZI, HEX, LIBYA, TRIPOLI, powers, scores
from tests.tabletop import Tabletop

GRID = LIBYA.map.grid

# Victory points, latitude and longitude.
CITIES = {
    "Tripoli": (30, 32.9, 13.2),
    "Benghazi": (30, 32.1, 20.1),
    "Ajdabiya": (15, 30.8, 20.2),
    "Ghadamis": (15, 30.1, 9.5),
    "Houn": (5, 29.1, 15.9),
    "Tobruk": (20, 32.1, 24.0),
    "Sabha": (5, 27.0, 14.4),
    "Adiri": (10, 27.5, 13.2),
    "Sirt": (10, 31.2, 16.6),
    "Al Jawf": (15, 24.2, 23.3),
}


def test_the_set_up_is_the_published_one():
    top = Tabletop(LIBYA, start=False)
    pieces = top.table.pieces.values()
    assert Counter((p.owner, p.kind, LIBYA.map.name_of(p.place)) for p in pieces) == {
        ("rebels", "militia", "Benghazi"): 6,
        ("rebels", "militia", "Tobruk"): 6,
        ("gaddafi", "militia", "Tripoli"): 5,
        ("gaddafi", "army", "Tripoli"): 4,
        ("gaddafi", "militia", "Ghadamis"): 5,
        ("gaddafi", "army", "Ghadamis"): 3,
        ("gaddafi", "militia", "Adiri"): 5,
        ("gaddafi", "army", "Adiri"): 1,
    }
    assert scores(top) == (50, 55)
    assert powers(top) == (24, 62)


@pytest.mark.parametrize(
    ("first", "options"), [("rebels", {}), ("gaddafi", {"moves_first": "gaddafi"})]
)
def test_who_moves_first(first, options):
    top = Tabletop(LIBYA, options={"house": options})
    assert (top.table.turn, top.waiting) == (1, [(first, "move")])


def test_the_ten_cities_have_their_published_points():
    points = {place.name: place.traits["points"] for place in LIBYA.map.places}
    assert points == {name: city[0] for name, city in CITIES.items()}


@pytest.mark.parametrize("name", CITIES)
def test_a_city_is_in_the_hex_that_holds_its_real_place(name):
    _, latitude, longitude = CITIES[name]
    real = ((longitude - 8.35) * 99.08, (33.85 - latitude) * 111.2)
    at = LIBYA.map.named[HEX[name]].at
    assert dist(real, at) < 8  # The figures above are to a tenth of a degree.
    assert min(GRID.terrain, key=lambda place: dist(GRID.centre(place), at)) == HEX[name]


def test_the_outline_and_the_hexes_both_have_libyas_area():
    [land] = [feature.points for feature in LIBYA.map.features if feature.kind == "land"]
    edges = zip(land, (*land[1:], land[0]), strict=True)
    area = abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges)) / 2
    # Libya is given as 1.62 to 1.76 million square kilometres, depending on the source.
    assert 1.6e6 < area < 1.76e6
    assert len(GRID.terrain) * 2.598 * GRID.radius**2 == pytest.approx(area, rel=0.06)


def test_benghazi_to_tripoli_is_three_turns_for_militia_and_no_hex_is_cut_off():
    distances = hex_map(GRID, {}).distances_to(TRIPOLI)
    assert 2 * 4 < distances[BENGHAZI] <= 3 * 4
    assert set(distances) == set(GRID.terrain)


def test_the_house_table_is_never_worse_for_better_odds_or_a_higher_roll():
    table = LIBYA.rules["results_table"]["combat"]
    rank = ["AE", "AR", "EX", "DR", "DE"].index
    columns = [table[odds] for odds in ("1-2", "1-1", "2-1", "3-1", "4-1", "5-1")]
    assert len(table) == len(columns)
    for line in (*columns, *zip(*columns, strict=True)):
        assert list(line) == sorted(line, key=rank)
