"""What a bot reckons a hex to be worth, from the powers in it: the city, a battle, and the reply.

None of it depends on where the hex is, so one reckoning serves many moves and many games.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from domain.rulesets.hex.options import Combat

_KEPT = 20_000


class Outlook(NamedTuple):
    """Prices are in victory points for each point of power. A holder is 1 for us, -1 for them."""

    combat: Combat
    caution: float
    has_time: bool
    expects_a_reply: bool
    our_price: float
    their_price: float
    contested_holder: int
    air_strikes: tuple[int, ...]
    """The power that an enemy air strike would destroy, for each face of the die."""


class Site(NamedTuple):
    points: int
    cover: int
    holder_if_empty: int


class _Gains(dict[int, float]):
    """Each is worked out when it is first looked up."""

    def __init__(self, gain: Callable[[int], float]) -> None:
        self._gain = gain

    def __missing__(self, power: int) -> float:
        self[power] = gain = self._gain(power)
        return gain


@lru_cache(128)
def stakes_for(outlook: Outlook) -> "Stakes":
    return Stakes(outlook)


class Stakes:
    """Every value is in victory points. `threat` is the enemy power that could come."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self.worth = lru_cache(_KEPT)(self._best_course)
        self.gains = lru_cache(_KEPT // 10)(self._gains)
        self.waiting = lru_cache(_KEPT)(self._waiting)
        self._at_their_mercy = lru_cache(_KEPT)(self._if_they_choose)

    def attacking(self, site: Site, threat: int, ours: int, theirs: int) -> float:
        value, battle = 0.0, _battle(self._outlook.combat, site.cover, ours, theirs)
        for chance, we_stay, they_stay, we_lose, they_lose in battle:
            after = self.waiting(site, threat, we_stay, they_stay)
            value += chance * (after + self._trade(we_lose, they_lose))
        return value

    def _gains(self, site: Site, threat: int, ours: int, theirs: int) -> Mapping[int, float]:
        """By how much more power we have there, or less."""
        now = self.worth(site, threat, ours, theirs)
        return _Gains(lambda more: self._best_course(site, threat, ours + more, theirs) - now)

    def _best_course(self, site: Site, threat: int, ours: int, theirs: int) -> float:
        waiting = self.waiting(site, threat, ours, theirs)
        if ours and theirs:
            return max(waiting, self.attacking(site, threat, ours, theirs))
        return waiting

    def _waiting(self, site: Site, threat: int, ours: int, theirs: int) -> float:
        """An enemy in the hex is sure to do its worst. One that could come there only may."""
        caution, strikes = self._outlook.caution, self._outlook.air_strikes
        if not self._outlook.expects_a_reply:
            return self._standing(site, ours, theirs)
        value = self._at_their_mercy(site, ours, theirs)
        if threat:
            value += caution * min(0, self._at_their_mercy(site, ours, theirs + threat) - value)
        if ours and site.points:
            value -= caution * site.points * sum(lost >= ours for lost in strikes) / len(strikes)
        return value

    def _if_they_choose(self, site: Site, ours: int, theirs: int) -> float:
        quiet, stormed = self._standing(site, ours, theirs), 0.0
        if not (ours and theirs):
            return quiet
        battle = _battle(self._outlook.combat, site.cover, theirs, ours)
        for chance, they_stay, we_stay, they_lose, we_lose in battle:
            after = self._standing(site, we_stay, they_stay)
            stormed += chance * (after + self._trade(we_lose, they_lose))
        return min(quiet, stormed)

    def _standing(self, site: Site, ours: int, theirs: int) -> float:
        if not site.points:
            return 0
        if ours and theirs and self._outlook.has_time:  # The stronger should win it in time.
            return site.points * (ours - theirs) / (ours + theirs)
        if ours and theirs:
            return site.points * self._outlook.contested_holder
        return site.points * (1 if ours else -1 if theirs else site.holder_if_empty)

    def _trade(self, we_lose: int, they_lose: int) -> float:
        return they_lose * self._outlook.their_price - we_lose * self._outlook.our_price


@lru_cache(_KEPT)
def _battle(
    combat: Combat, cover: int, attack: int, defence: int
) -> list[tuple[float, int, int, int, int]]:
    """Each result's chance, the power of attacker and defender that stays, and their losses."""
    column = attack and defence and combat.column(attack, defence * cover)
    if not column:
        return [(1, attack, defence, 0, 0)]
    results, traded = column[1], min(attack, defence)
    after = {
        "attacker-eliminated": (0, defence, attack, 0),
        "attacker-retreats": (0, defence, 0, 0),
        "no-effect": (attack, defence, 0, 0),
        "exchange": (attack - traded, defence - traded, traded, traded),
        "defender-retreats": (attack, 0, 0, 0),
        "defender-eliminated": (attack, 0, 0, defence),
    }
    return [(results.count(each) / len(results), *after[each]) for each in dict.fromkeys(results)]
