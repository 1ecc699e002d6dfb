"""How a bot values one hex: its city, the battle that it could fight there, and the reply."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from domain.rulesets.hex.air_strikes import can_strike
from domain.rulesets.hex.forces import Forces, sides

_PRICE_OF_POWER = 1.0
"""In victory points, while there is time left to use it."""

_CAUTION = 0.6
"""The enemy can't do its worst everywhere at once."""

_DEFECTORS_COST = 1.4
"""Some of what a side with waverers loses will fight against it."""


class Appraisal:
    """Every value is in victory points, for `seat`, at a moment in its own turn."""

    def __init__(self, forces: Forces, seat: str) -> None:
        rules = forces.rules
        self.forces = forces
        self.seat = seat
        self.enemy = forces.enemy(seat)
        self.turns_left = rules.turns - forces.table.turn
        self._replies = self.turns_left + (seat == sides(forces.scenario, rules)[0])
        price = _PRICE_OF_POWER * min(1, (self.turns_left + 0.1) / 3)
        self._price = {
            side: price * (_DEFECTORS_COST if side in rules.defection else 1)
            for side in forces.stacks
        }
        self._ours = Counter({place: forces.power_at(seat, place) for place in forces.stacks[seat]})
        self._theirs: Counter[str] = Counter()
        self._columns: Counter[tuple[str, int]] = Counter()
        for place, stack in forces.stacks[self.enemy].items():
            self._theirs[place] = forces.power(stack)
            for piece in stack:
                self._columns[place, forces.pace([piece])] += forces.power([piece])
        self._air_strikes = self._find_air_strikes()
        self._worth = cache(self._best_course)
        self._threat = cache(self._find_threat)

    def gain(self, place: str, power: int, already: int = 0) -> float:
        """From having this much more power there, or less, on top of some `already` planned."""
        ours, theirs = self._ours[place] + already, self._theirs[place]
        return self._worth(place, ours + power, theirs) - self._worth(place, ours, theirs)

    def gain_by_destroying(self, place: str, power: int) -> float:
        ours, theirs = self._ours[place], self._theirs[place]
        cleared = self._worth(place, ours, theirs - power) - self._worth(place, ours, theirs)
        return cleared + power * self._price[self.enemy]

    def gain_by_attacking(self, place: str) -> float:
        ours, theirs = self._ours[place], self._theirs[place]
        return self._attacking(place, ours, theirs) - self._waiting(place, ours, theirs)

    def _best_course(self, place: str, ours: int, theirs: int) -> float:
        waiting = self._waiting(place, ours, theirs)
        return max(waiting, self._attacking(place, ours, theirs)) if ours and theirs else waiting

    def _attacking(self, place: str, ours: int, theirs: int) -> float:
        return sum(
            chance * (self._waiting(place, we_stay, they_stay) + self._trade(we_lose, they_lose))
            for chance, we_stay, they_stay, we_lose, they_lose in self._battle(place, ours, theirs)
        )

    def _waiting(self, place: str, ours: int, theirs: int) -> float:
        """An enemy in the hex is sure to do its worst. One that could come there only may."""
        if not self._replies:
            return self._standing(place, ours, theirs)
        value = self._at_their_mercy(place, ours, theirs)
        if threat := self._threat(place):
            value += _CAUTION * min(0, self._at_their_mercy(place, ours, theirs + threat) - value)
        if ours and place in self.forces.cities:
            wiped_out = sum(1 for power in self._air_strikes if power >= ours)
            value -= _CAUTION * self.forces.cities[place] * wiped_out / len(self._air_strikes)
        return value

    def _at_their_mercy(self, place: str, ours: int, theirs: int) -> float:
        quiet = self._standing(place, ours, theirs)
        if not (ours and theirs):
            return quiet
        stormed = sum(
            chance * (self._standing(place, we_stay, they_stay) + self._trade(we_lose, they_lose))
            for chance, they_stay, we_stay, they_lose, we_lose in self._battle(place, theirs, ours)
        )
        return min(quiet, stormed)

    def _standing(self, place: str, ours: int, theirs: int) -> float:
        points, rules = self.forces.cities.get(place, 0), self.forces.rules
        if not points:
            return 0
        if ours and theirs and self.turns_left:
            return points * (ours - theirs) / (ours + theirs)  # The stronger should win it in time.
        if ours and theirs:
            holder = rules.victory.contested_cities_go_to
        elif ours or theirs:
            holder = self.seat if ours else self.enemy
        else:
            keeps = rules.house.city_scores_for == "last-occupier"
            holder = self.forces.holders().get(place) if keeps else None
        return {self.seat: points, self.enemy: -points}.get(holder or "", 0)

    def _trade(self, we_lose: int, they_lose: int) -> float:
        return they_lose * self._price[self.enemy] - we_lose * self._price[self.seat]

    def _battle(
        self, place: str, attack: int, defence: int
    ) -> Iterator[tuple[float, int, int, int, int]]:
        """Each result's chance, the power of attacker and defender that stays, and their losses."""
        column = (
            attack and defence and self.forces.column(attack, defence * self.forces.defence(place))
        )
        if not column:
            yield 1, attack, defence, 0, 0
            return
        traded = min(attack, defence)
        after = {
            "attacker-eliminated": (0, defence, attack, 0),
            "attacker-retreats": (0, defence, 0, 0),
            "no-effect": (attack, defence, 0, 0),
            "exchange": (attack - traded, defence - traded, traded, traded),
            "defender-retreats": (attack, 0, 0, 0),
            "defender-eliminated": (attack, 0, 0, defence),
        }
        _, results = column
        for result in dict.fromkeys(results):
            yield results.count(result) / len(results), *after[result]

    def _find_threat(self, place: str) -> int:
        """Enemy power that is a turn away. A city also minds half of what is two turns away."""
        distances = self.forces.hexes.distances_to(place)
        looks_ahead = place in self.forces.cities and self._replies > 1
        threat = 0
        for (origin, pace), power in self._columns.items():
            if origin == place or origin not in distances:
                continue
            if distances[origin] <= pace:
                threat += power
            elif looks_ahead and distances[origin] <= 2 * pace:
                threat += power // 2
        return threat

    def _find_air_strikes(self) -> list[int]:
        """The power that an enemy air strike would destroy, for each face of the die."""
        forces = self.forces
        if not can_strike(self.enemy, forces.table, forces.rules):
            return [0]
        weakest = min(kind.power for kind in forces.rules.piece_types.values())
        return [hits * weakest for hits in forces.rules.results_table.air_strike]
