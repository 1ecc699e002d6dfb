"""A Six-Day War game in which a test puts pieces where it wants them and chooses each card."""

from domain import events as e
from domain.scenario import Scenario
from scenarios.loading.loader import shipped_scenario
from tests.tabletop import Tabletop

WAITING = "opponent-blinds"
"""Drawn after each card under test. Its prompt holds the game still."""

SQUAD = "idf-platoon-1-regulars-1"
BIG_MAN = "idf-platoon-1-big-man"
RED_SQUAD = "opponent-platoon-1-riflemen-1"
RED_TANK = "opponent-tank-platoon-t-34-1"
TANK = "idf-tank-platoon-shot-1"
TANKS = {"unit": "tank-platoon", "type": "shot"}


def rifles(*support, **more):
    return {"company": "rifle", "support": list(support), **more}


def strip(kind, west, east, north=0, south=48):
    """Terrain between these lines, in inches."""
    corners = ((west, north), (east, north), (east, south), (west, south))
    return {"kind": kind, "points": [[x * 10, y * 10] for x, y in corners]}


def at(x, y=20):
    return f"{round(x * 10)},{round(y * 10)}"


class Skirmish(Tabletop):
    """The table is bare but for `terrain`. Blinds stand in the corners, unless `deploy` says."""

    def __init__(self, roster=None, pieces=None, terrain=(), deploy=None, **settings):
        data = shipped_scenario("six-day-war").as_data()
        data["map"] |= {"features": list(terrain), "width": 4000}
        super().__init__(Scenario.model_validate(data), **settings)
        self.do("idf", "roster", roster or rifles())
        self.do("opponent", "roster", None)
        self.stack_deck(WAITING)
        for seat, corner in (("idf", "0,0"), ("opponent", "720,480")):
            plan = dict.fromkeys(self.schema(seat)["properties"], corner)
            self.do(seat, "deploy", plan | (deploy or {}).get(seat, {}))
        self.put(pieces or {})

    def put(self, pieces):
        """Show each piece: so many inches from the west edge, at (x, y), or where it is."""
        effects = []
        for piece, where in pieces.items():
            effects.append({"show": {"piece": piece}})
            if where is not None:
                place = at(*where) if isinstance(where, tuple) else at(where)
                effects.append({"move": {"piece": piece, "to": place}})
        if effects:
            self.rule(*effects)

    def give(self, piece, **traits):
        self.rule(*({"trait": {"piece": piece, "trait": {k: v}}} for k, v in traits.items()))

    def turn_up(self, card):
        if self.table.about["card"] != WAITING:
            self.order("done")
        drawn = [c.id for c in self.table.pile("discard") if c.id in (card, WAITING)]
        self.rule(*({"card": {"card": each, "to": "deck"}} for each in drawn))
        self.stack_deck(card, WAITING)
        self.order("done")
        return self

    def next_turn(self, card):
        return self.turn_up("time-out").turn_up(card)

    def order(self, drill, *dice, **details):
        self.load_dice(*dice)
        [(seat, _)] = self.waiting
        self.do(seat, "order", "done" if drill == "done" else {drill: details})
        assert not self.luck.faces, "Fewer dice were rolled than the test expects"

    def offered(self, seat="idf"):
        """The kinds of order that this seat may give now."""
        if (seat, "order") not in self.waiting:
            return []
        return [kind["required"][0] for kind in self.schema(seat)["oneOf"] if "required" in kind]

    def trait(self, piece, trait):
        return self.table.pieces[piece].trait(trait)

    def last(self, rule):
        return self.happened(e.Resolved, rule=rule)[-1]

    def dice_for(self, purpose):
        """How many dice each roll for this purpose had."""
        rolls = self.happened(e.DiceRolled)
        return [len(roll.faces) for roll in rolls if roll.stream.endswith(f"/{purpose}")]

    def deck(self):
        return {card.id for card in self.table.cards.values() if card.pile != "out-of-play"}
