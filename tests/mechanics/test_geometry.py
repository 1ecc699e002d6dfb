import math
from itertools import islice
from random import Random

import pytest

from domain.mechanics import geometry as g

SQUARE = ((10, 10), (30, 10), (30, 30), (10, 30))
HORSESHOE = ((0, 0), (10, 0), (10, 20), (20, 20), (20, 0), (30, 0), (30, 30), (0, 30))


def test_distance_rounds_up():
    assert [g.distance((0, 0), to) for to in ((0, 0), (3, 4), (1, 1), (120, 1))] == [0, 5, 2, 121]


def test_a_step_never_overshoots_and_falls_little_short():
    rng = Random(1)
    for _ in range(500):
        origin, to = ((rng.randint(0, 700), rng.randint(0, 500)) for _ in range(2))
        length = rng.randint(0, 200)
        gone = math.dist(origin, g.towards(origin, to, length))
        assert min(length, math.dist(origin, to)) - 3 < gone <= length


@pytest.mark.parametrize(
    ("firer", "aspect"),
    [((9, 0), "front"), ((9, 9), "front"), ((8, 9), "side"), ((0, -9), "side"), ((-9, 8), "rear")],
)
def test_aspect_of_a_vehicle_that_faces_east(firer, aspect):
    assert g.aspect((0, 0), (1, 0), firer) == aspect


def test_inside_an_outline_with_a_bay():
    points = ((5, 10), (15, 10), (25, 10), (15, 25), (5, 20), (35, 10))
    assert [g.is_inside(p, HORSESHOE) for p in points] == [True, False, True, True, True, False]


@pytest.mark.parametrize(
    ("one", "other", "outline", "length"),
    [
        ((0, 20), (40, 20), SQUARE, 20),
        ((25, 20), (40, 20), SQUARE, 5),
        ((12, 12), (15, 16), SQUARE, 5),
        ((0, 20), (9, 20), SQUARE, 0),
        ((0, 20), (20, 0), SQUARE, 0),
        ((20, 20), (20, 20), SQUARE, 0),
        ((-5, 10), (35, 10), HORSESHOE, 20),
    ],
)
def test_length_inside(one, other, outline, length):
    assert g.length_inside(one, other, outline) == length
    assert g.length_inside(other, one, outline) == length


def test_a_line_passes_near_a_point_only_between_its_ends():
    near = [g.passes_within(5, p, (0, 0), (100, 0)) for p in ((50, 5), (50, 6), (105, 0), (106, 0))]
    assert near == [True, False, True, False]


def test_ranks_fill_the_nearest_places_first():
    places = list(islice(g.in_ranks((0, 0), 2), 25))
    assert set(places[:9]) == {(x, y) for x in (-2, 0, 2) for y in (-2, 0, 2)}
    assert (places[0], len(set(places))) == ((0, 0), 25)
