from itertools import pairwise
from random import Random

import pytest

from domain.board import HexGrid
from domain.mechanics.hexes import hex_map

LEGEND = {".": "clear", "w": "woods", "#": "wall"}
COSTS = {"woods": 3, "wall": None}


def grid(*rows):
    return HexGrid(radius=10, rows=rows, legend=LEGEND)


def cube_distance(one, other):
    def cube(place):
        column, row = int(place[:2]), int(place[2:])
        return column, row - column // 2, -column - (row - column // 2)

    return max(abs(a - b) for a, b in zip(cube(one), cube(other), strict=True))


@pytest.mark.parametrize("origin", ["0404", "0504", "0000"])
def test_on_open_ground_ranges_are_those_of_cube_coordinates(origin):
    ground = grid(*["." * 10] * 10)
    hexes = hex_map(ground, {})
    expected = {place: cube_distance(origin, place) for place in ground.terrain}
    assert hexes.distances_to(origin) == expected
    lengths = {place: len(path) for place, path in hexes.paths(origin, 3).items()}
    assert lengths == {place: away for place, away in expected.items() if 0 < away <= 3}


def test_distance_pays_for_the_hexes_entered_and_not_the_one_left():
    hexes = hex_map(grid("w", ".", "#", "."), COSTS)
    assert hexes.distances_to("0000") == {"0000": 0, "0001": 3}
    assert hexes.distances_to("0001") == {"0000": 1, "0001": 0}


@pytest.mark.parametrize("seed", range(20))
def test_paths_match_a_search_of_every_walk(seed):
    rng = Random(seed)
    ground = grid(*("".join(rng.choices("....w# ", k=6)) for _ in range(6)))
    cost = {place: COSTS.get(terrain, 1) for place, terrain in ground.terrain.items()}
    origin, *stops = rng.sample(sorted(ground.terrain), 5)
    cheapest = {}

    def walk(place, spent):
        for step in ground.neighbours(place):
            if cost[step] and step != origin and spent + cost[step] <= 4:
                cheapest[step] = min(spent + cost[step], cheapest.get(step, 4))
                if step not in stops:
                    walk(step, spent + cost[step])

    walk(origin, 0)
    paths = hex_map(ground, COSTS).paths(origin, 4, [origin, *stops])
    assert {to: sum(cost[step] for step in path) for to, path in paths.items()} == cheapest
    for to, path in paths.items():
        assert path[-1] == to
        assert not set(path[:-1]) & set(stops)
        assert all(cube_distance(*step) == 1 for step in pairwise((origin, *path)))


def test_maps_are_shared_only_when_ground_and_costs_are_the_same():
    assert hex_map(grid(".w"), COSTS) is hex_map(grid(".w"), COSTS)
    assert list(hex_map(grid(".w"), {}).paths("0000", 1)) == ["0100"]
    assert list(hex_map(grid(".w"), COSTS).paths("0000", 1)) == []
