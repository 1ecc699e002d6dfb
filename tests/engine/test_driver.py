"""Procedures side by side, interruptions, and taking a phase up again from its events."""

from domain.engine.fields import Confirm, Number
from domain.engine.game import Game
from domain.engine.ruleset import Action, Ruleset
from domain.engine.waits import Ending, Phase
from domain.scenario import Scenario
from domain.values import Model
from domain.wording import Wording
from tests.tabletop import Tabletop


async def auction(game):
    bids = await game.together(game.ask(seat, "bid", Number("Bid", 0, 9)) for seat in game.players)
    await game.interruptions()
    return Ending(game.players[bids.index(max(bids))], "auction")


async def object_to_it(game, seat, _):
    await game.ask("umpire", "hear", Confirm("Overruled"))


AUCTION = Ruleset(
    id="matrix",
    version=1,
    name="An auction",
    rules=Model,
    first=Phase("auction"),
    phases={"auction": auction},
    actions={"object": Action(lambda game, seat: Confirm("Object"), object_to_it)},
    wording=Wording(),
    bot={},
)


def test_a_phase_waits_for_every_bid_and_interruption_across_a_restart():
    seats = [{"id": seat, "name": seat} for seat in ("north", "south")]
    scenario = Scenario(id="sale", name="Sale", ruleset="matrix", seats=seats)
    top = Tabletop(scenario, ruleset=AUCTION)
    assert top.waiting == [("north", "bid"), ("south", "bid")]
    top.do("south", "bid", 7)
    top.do("south", "object", True)

    top.seat(Game(AUCTION, scenario, top.luck, top.game.journal, top.state))
    top.do("north", "bid", 4)
    assert top.waiting == [("umpire", "hear")]
    top.do("umpire", "hear", True)
    assert top.state.ending.winner == "south"
