"""Ranges and paths on a hex grid."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from heapq import heappop, heappush

from domain.board import HexGrid

Paths = Mapping[str, tuple[str, ...]]
"""For each hex in reach, the hexes entered on the way, itself last."""

_KEPT = 4096


class HexMap:
    """The hexes that can be entered, and what each costs. Its answers are shared: don't change
    them. Where paths cost the same, the one through the lowest hex numbers is taken."""

    def __init__(self, grid: HexGrid, costs: Mapping[str, int | None]) -> None:
        """`costs` goes by terrain. None is impassable, and terrain that is left out costs 1."""
        entering = {place: costs.get(terrain, 1) for place, terrain in grid.terrain.items()}
        self.terrain = grid.terrain
        self.cost = {place: cost for place, cost in entering.items() if cost is not None}
        self.neighbours = {
            place: tuple(sorted(other for other in grid.neighbours(place) if other in self.cost))
            for place in grid.terrain
        }
        self._paths = lru_cache(_KEPT)(self._find_paths)
        self.distances_to = lru_cache(_KEPT)(self._find_distances)

    def paths(self, origin: str, allowance: int, stops: Collection[str] = ()) -> Paths:
        """Where a piece can go. It may enter one of the `stops`, but not pass through."""
        open_ground = self._paths(origin, allowance, ())
        in_the_way = tuple(sorted(filter(open_ground.__contains__, stops)))
        return self._paths(origin, allowance, in_the_way) if in_the_way else open_ground

    def _find_paths(self, origin: str, allowance: int, stops: tuple[str, ...]) -> Paths:
        # A hex costs the same from every side, so the first way found into it is the cheapest.
        paths: dict[str, tuple[str, ...]] = {origin: ()}
        frontier = [(0, origin)]
        while frontier:
            spent, place = heappop(frontier)
            if spent == allowance or place in stops:
                continue
            for step in self.neighbours[place]:
                if step not in paths and spent + self.cost[step] <= allowance:
                    paths[step] = (*paths[place], step)
                    heappush(frontier, (spent + self.cost[step], step))
        del paths[origin]
        return paths

    def _find_distances(self, target: str) -> Mapping[str, int]:
        """What it costs to get there, from each hex that has a way."""
        distances: dict[str, int] = {}
        frontier = [(0, target)]
        while frontier:
            distance, place = heappop(frontier)
            if place not in distances:
                distances[place] = distance
                for step in self.neighbours[place]:
                    heappush(frontier, (distance + self.cost.get(place, 1), step))
        return distances


def hex_map(grid: HexGrid, costs: Mapping[str, int | None]) -> HexMap:
    """Every game on the same ground shares one map, and so the paths that it has found."""
    return _shared_map(grid.rows, tuple(grid.legend.items()), tuple(costs.items()))


@lru_cache(16)
def _shared_map(
    rows: tuple[str, ...],
    legend: tuple[tuple[str, str], ...],
    costs: tuple[tuple[str, int | None], ...],
) -> HexMap:
    return HexMap(HexGrid(radius=1, rows=rows, legend=dict(legend)), dict(costs))
