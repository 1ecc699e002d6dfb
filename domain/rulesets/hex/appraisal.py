"""How a bot values each hex of the map as it stands."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from domain.mechanics.hexes import HexMap
from domain.rulesets.hex.air_strikes import can_strike
from domain.rulesets.hex.forces import Forces, sides
from domain.rulesets.hex.stakes import Outlook, Site, stakes_for

Column = tuple[str, int]
"""Those in one hex who go at one pace."""

_PRICE_OF_POWER = 1.0
"""In victory points, while there is time left to use it."""

_DEFECTORS_COST = 1.4
"""Some of what a side with waverers loses will fight against it."""


class Appraisal:
    """Every value is in victory points, for `seat`, at a moment in its own turn.

    `caution` is how much of the enemy's worst it fears, since that can't fall everywhere at once.
    `thrift` multiplies the price that it puts on either side's losses.
    """

    def __init__(self, forces: Forces, seat: str, caution: float, thrift: float = 1) -> None:
        rules = forces.rules
        self.forces = forces
        self.seat = seat
        self.enemy = enemy = forces.enemy(seat)
        self.turns_left = rules.turns - forces.table.turn
        self._replies = self.turns_left + (seat == sides(forces.scenario, rules)[0])
        self._sign: dict[str | None, int] = {seat: 1, enemy: -1}
        price = thrift * _PRICE_OF_POWER * min(1, (self.turns_left + 0.1) / 3)
        ours, theirs = (
            price * (_DEFECTORS_COST if s in rules.defection else 1) for s in (seat, enemy)
        )
        self._outlook = Outlook(
            combat=rules.combat,
            caution=caution,
            has_time=self.turns_left != 0,
            expects_a_reply=self._replies != 0,
            our_price=ours,
            their_price=theirs,
            contested_holder=self._sign.get(rules.victory.contested_cities_go_to, 0),
            air_strikes=self._find_air_strikes(),
        )
        self._stakes = stakes_for(self._outlook)
        self._holders = forces.holders() if rules.house.city_scores_for == "last-occupier" else {}
        columns: dict[Column, int] = {}
        for place, stack in forces.stacks[enemy].items():
            for piece in stack:
                column = place, rules.paces[piece.kind]
                columns[column] = columns.get(column, 0) + rules.powers[piece.kind]
        self._threat = _threat_of(forces.hexes, tuple(columns.items()))
        self._hexes: dict[str, tuple[Site, int, int, int]] = {}

    def gain(self, place: str, power: int, already: int = 0) -> float:
        """From having this much more power there, or less, on top of some `already` planned."""
        return self.gains(place, already)[power]

    def gains(self, place: str, already: int = 0) -> Mapping[int, float]:
        """The same, by power."""
        site, threat, ours, theirs = self._hexes.get(place) or self._survey(place)
        return self._stakes.gains(site, threat, ours + already, theirs)

    def gain_by_destroying(self, place: str, power: int) -> float:
        site, threat, ours, theirs = self._hexes.get(place) or self._survey(place)
        worth = self._stakes.worth
        cleared = worth(site, threat, ours, theirs - power) - worth(site, threat, ours, theirs)
        return cleared + power * self._outlook.their_price

    def gain_by_attacking(self, place: str) -> float:
        there = self._hexes.get(place) or self._survey(place)
        return self._stakes.attacking(*there) - self._stakes.waiting(*there)

    def _survey(self, place: str) -> tuple[Site, int, int, int]:
        """The hex, the threat to it, and each side's power there."""
        forces, holder = self.forces, self._sign.get(self._holders.get(place), 0)
        site = Site(forces.cities.get(place, 0), forces.defence(place), holder)
        ours, theirs = forces.power_at(self.seat, place), forces.power_at(self.enemy, place)
        threat = self._threat(place, place in forces.cities and self._replies > 1)
        self._hexes[place] = site, threat, ours, theirs
        return self._hexes[place]

    def _find_air_strikes(self) -> tuple[int, ...]:
        forces = self.forces
        if not can_strike(self.enemy, forces.table, forces.rules):
            return (0,)
        weakest = min(forces.rules.powers.values())
        return tuple(hits * weakest for hits in forces.rules.results_table.air_strike)


@lru_cache(64)
def _threat_of(hexes: HexMap, power: tuple[tuple[Column, int], ...]) -> Callable[[str, bool], int]:
    """The enemy stands still while a side moves, so one reckoning serves for a whole turn."""

    @cache
    def threat(place: str, looks_ahead: bool) -> int:
        """Enemy power that is a turn away. A city also minds half of what is two turns away."""
        distances, total = hexes.distances_to(place), 0
        for (origin, pace), its_power in power:
            if not (distance := distances.get(origin)):
                continue
            if distance <= pace:
                total += its_power
            elif looks_ahead and distance <= 2 * pace:
                total += its_power // 2
        return total

    return threat
