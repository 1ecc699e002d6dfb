"""Operation Unthinkable on a tabletop where every die is blank unless a test loads it."""

from contextlib import contextmanager

import pytest

from domain import events as e
from domain.errors import Illegal
from tests.tabletop import Tabletop

SCENARIO = "operation-unthinkable"
POOLS = ("alternate-history", "initiative", "logistics", "military-capability", "political-will")
BLANK = 3


def shares(*points):
    return dict(zip(POOLS, points, strict=True))


@contextmanager
def refused(rule, saying=None):
    with pytest.raises(Illegal, match=saying) as refusal:
        yield
    assert refusal.value.rule == rule


class War(Tabletop):
    """It opens at the first turn's orders. Unless told otherwise, the west has the initiative."""

    def __init__(
        self, west=(20, 25, 16, 9, 30), ussr=(25, 10, 25, 10, 30), dice=(), rules=None, **house
    ):
        super().__init__(SCENARIO, options={"house": house} | (rules or {}))
        loaded_or_seeded = self.luck.pick

        def pick(slot, among):
            is_chosen = self.luck.faces or "/draw/" in slot.stream
            return loaded_or_seeded(slot, among) if is_chosen else BLANK - 1

        self.luck.pick = pick
        self.load_dice(*dice)
        self.do("west", "allocate", shares(*west))
        self.do("ussr", "allocate", shares(*ussr))

    def __getitem__(self, track):
        return self.table.track(track)

    def __setitem__(self, track, value):
        self.rule({"track": {"track": track, "to": value}})

    def pool(self, track):
        return self[track], self[f"{track}-maximum"]

    def cards(self, pile, deck):
        return [card.id for card in self.table.pile(pile, deck)]

    def deal(self, seat, *cards):
        self.rule(*({"card": {"card": card, "to": seat}} for card in cards))

    def order(self, seat, order):
        return self.do(seat, "order", order)

    def play(self, seat, card):
        self.deal(seat, card)
        self.order(seat, {"play-card": card})

    @property
    def attacker(self):
        return self.table.marker("initiative")

    def to_battle(self):
        self.skip_until(self.attacker, "attack")

    def commit(self, attack=0, defence=0):
        self.to_battle()
        defender = "ussr" if self.attacker == "west" else "west"
        self.do(self.attacker, "attack", attack)
        self.do(defender, "defend", defence)

    def report(self, report):
        self.skip_until("umpire", "battle")
        self.do("umpire", "battle", {"report": report})

    def bid(self, west, ussr):
        """Passes over the rest of this turn, and opens the next."""
        self.skip_until("west", "bid")
        self.do("west", "bid", west)
        self.do("ussr", "bid", ussr)

    def battle_dice(self, seat):
        """By source, in the latest battle."""
        rolled = self.happened(e.Resolved, rule="battle-dice")
        latest = [each for each in rolled if each.seat == seat][-1]
        return {each.about.get("card", each.source): each.value for each in latest.modifiers}

    def dice_rolled(self, purpose):
        rolls = self.happened(e.DiceRolled)
        return [len(roll.faces) for roll in rolls if roll.stream.endswith(purpose)]
