"""A turn's fighting: sealed commitments, then our house rule or the umpire's report."""

from functools import partial
from typing import NamedTuple

from domain.engine.fields import Choice, Field, Number, Settled
from domain.engine.forms import Form, Many, Omissible, OneOf
from domain.engine.waits import Phase
from domain.rulesets.pools import capabilities, combat, exhaustion, front, logistics
from domain.rulesets.pools.cards import capability_card, name_of
from domain.rulesets.pools.combat import Force
from domain.rulesets.pools.components import (
    INITIATIVE_HOLDER,
    PLAYED,
    SUPPLY,
    reduce,
    tally,
    track_of,
)
from domain.rulesets.pools.options import Game
from domain.rulesets.pools.reports import Report, apply_report, report_form
from domain.seats import UMPIRE, only
from domain.table import IN_PLAY


class Commitment(NamedTuple):
    supply: int
    cards: tuple[str, ...]


async def battle(game: Game) -> Phase:
    attacker = game.table.marker(INITIATIVE_HOLDER)
    defender = game.rules.enemy_of(attacker)
    for seat in game.rules.seats:
        logistics.reinforce(game, seat)

    attack, defence = await game.together(
        [_commit(game, attacker, attacking=True), _commit(game, defender, attacking=False)]
    )
    forces = (
        _reveal(game, attacker, attack, attacking=True),
        _reveal(game, defender, defence, attacking=False),
    )
    report = await game.ask(
        UMPIRE,
        "battle",
        partial(_how_it_is_fought, game),
        {"attacker": attacker, "defender": defender},
        odds=lambda: combat.odds(game, *forces),
    )
    await (apply_report(game, report) if report else combat.fight(game, *forces))
    game.move_cards((card.id for card in game.table.pile(IN_PLAY)), PLAYED)

    # The game ends at once: nobody need see to a pool that the last battle exhausted.
    if winner := front.has_crossed_the_map(game):
        game.cut_to(front.victory_by_crossing(game, winner))
    if game.table.turn >= game.rules.house.turns:
        game.cut_to(front.victory_by_holding_out(game))
    # To return would let a pool that has just run out hold up this phase, and the pause would
    # betray it. Its dice can be assigned while the bids are awaited.
    if not any(exhaustion.is_under_way(game, seat) for seat in game.rules.seats):
        game.cut_to(Phase("bidding"))
    return Phase("bidding")


async def _commit(game: Game, seat: str, *, attacking: bool) -> Commitment:
    """A side with nothing to commit is still asked, or its silence would show its stockpile."""
    kind = "attack" if attacking else "defend"
    sealed = await game.ask(seat, kind, lambda: _commitment_form(game, seat, attacking))
    inputs = {"supply": sealed.supply, "cards": sealed.cards or None}
    game.explain("commitment", "sealed", inputs, seat=seat, audience=only(seat))
    return sealed


def _commitment_form(game: Game, seat: str, attacking: bool) -> Field[Commitment]:
    house = game.rules.house.battle
    limit = house.attack_supply if attacking else house.counter_attack_supply
    most = min(limit, tally(game, track_of(seat, SUPPLY)))
    purpose = "attack" if attacking else "counter-attack"
    supply = Number(f"Supply for the {purpose}, at a die a token", 0, most, purpose)

    held = {}
    for card in capabilities.at_the_front(game, seat):
        if dice := capability_card(game.scenario, card).dice(attacking=attacking):
            commander = game.table.pieces[card.pile].label
            held[card.id] = f"{name_of(game.scenario, card)} (+{dice}, {commander})"
    choice = Choice("Card", held, rule="capability")
    chosen = Many("Capability cards to use", choice, distinct=True, rule="capability")
    cards: Field[tuple[str, ...]] = Omissible(chosen, ()) if held else Settled(())
    return Form(Commitment, "Attack" if attacking else "Defend", supply=supply, cards=cards)


def _reveal(game: Game, seat: str, sealed: Commitment, *, attacking: bool) -> Force:
    """A ruling may have taken away some of what was committed."""
    supply = min(sealed.supply, tally(game, track_of(seat, SUPPLY)))
    cards = [card for card in capabilities.at_the_front(game, seat) if card.id in sealed.cards]
    rule = "attack" if attacking else "counter-attack"
    game.explain(rule, "supplied" if supply else "unsupplied", {"supply": supply}, seat=seat)
    reduce(game, track_of(seat, SUPPLY), supply, rule)
    for card in cards:
        capabilities.use(game, seat, card)
    return Force(seat, attacking, supply, tuple(cards))


def _how_it_is_fought(game: Game) -> Field[Report | None]:
    fought = game.rules.house.battle.fought
    if fought == "by-house-rule":
        return Settled(None)
    ways: dict[str, Field[Report | None]] = {"report": report_form(game)}
    if fought == "as-umpire-chooses":
        ways = {"roll": Settled(None, "Roll for it, by the house rule"), **ways}
    return OneOf("How is it settled?", ways)
