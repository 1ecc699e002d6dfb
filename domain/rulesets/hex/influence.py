"""The lead to be expected at the count, from the power that bears on each city.

Cities change hands up to the last move, so who holds them now matters less than who could.
The figures were fitted to the final scores of games of Fight for Libya between bots.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil

from domain.mechanics.hexes import HexMap
from domain.rulesets.hex.forces import Forces
from domain.table import Piece

_A_TURN_AWAY = 0.85
_EACH_TURN_MORE = 0.62
_A_TRACE_OF_POWER = 0.45
_MASS = 1.5
"""A claim on a city grows faster than the power behind it."""

_TAKING_CONTESTED_CITIES = 1.5
_PLACE_FOR_EACH_TURN_LEFT = 0.82
_WEIGHT_OF_POWER = 1.3


class Influence:
    """Every value is in victory points for `seat`, as it starts the first of its `turns_left`."""

    def __init__(self, forces: Forces, seat: str, turns_left: int) -> None:
        self._forces = forces
        self._turns_left = turns_left
        self._cities = tuple(forces.cities.items())
        self._seat, self._enemy = seat, enemy = seat, forces.enemy(seat)
        favoured = forces.rules.victory.contested_cities_go_to
        their_edge = _TAKING_CONTESTED_CITIES ** ((enemy == favoured) - (seat == favoured))
        self._ours = self._bearing_of(seat)
        self._their_claims = [their_edge * power**_MASS for power in self._bearing_of(enemy)]
        self._weight_of_place: float = _PLACE_FOR_EACH_TURN_LEFT ** (turns_left - 1)

    def lead(self) -> float:
        """The further off the count is, the less it matters where the power stands."""
        ours, theirs = (self._forces.total_power[seat] for seat in (self._seat, self._enemy))
        by_power = sum(self._forces.cities.values()) * (ours - theirs) / (ours + theirs or 1)
        return (
            self._by_place(self._ours) + (1 - self._weight_of_place) * _WEIGHT_OF_POWER * by_power
        )

    def gains_by_moving(self, group: Sequence[Piece], origin: str) -> Callable[[str], float]:
        """By where it goes."""
        power, pace = self._forces.power(group), self._forces.pace(group)
        now, rest = self._by_place(self._ours), self._with(self._ours, -power, origin, pace)
        rest = [max(each, _A_TRACE_OF_POWER) for each in rest]
        return lambda to: self._by_place(self._with(rest, power, to, pace)) - now

    def _by_place(self, ours: Sequence[float]) -> float:
        lead = 0.0
        for (_, points), power, theirs in zip(self._cities, ours, self._their_claims, strict=True):
            claim = power**_MASS
            lead += points * (claim - theirs) / (claim + theirs)
        return self._weight_of_place * lead

    def _bearing_of(self, seat: str) -> list[float]:
        forces, bearing = self._forces, [_A_TRACE_OF_POWER] * len(self._cities)
        for place, stack in forces.stacks[seat].items():
            for kind in dict.fromkeys(piece.kind for piece in stack):
                power = forces.power(piece for piece in stack if piece.kind == kind)
                bearing = self._with(bearing, power, place, forces.rules.paces[kind])
        return bearing

    def _with(self, bearing: Sequence[float], power: int, place: str, pace: int) -> list[float]:
        shares = _shares(self._forces.hexes, self._cities, place, pace, self._turns_left)
        return [each + power * share for each, share in zip(bearing, shares, strict=True)]


@lru_cache(8192)
def _shares(
    hexes: HexMap, cities: tuple[tuple[str, int], ...], place: str, pace: int, turns_left: int
) -> list[float]:
    """A piece can't be everywhere, so it is shared among the cities that it can still reach."""
    nearness = []
    for city, _ in cities:
        distance = hexes.distances_to(city).get(place)
        if distance is None or distance > pace * turns_left:
            nearness.append(0.0)
        elif distance:
            nearness.append(_A_TURN_AWAY * _EACH_TURN_MORE ** (ceil(distance / pace) - 1))
        else:
            nearness.append(1)
    pulls = [near**2 * points for near, (_, points) in zip(nearness, cities, strict=True)]
    total = sum(pulls) or 1
    return [near * pull / total for near, pull in zip(nearness, pulls, strict=True)]
