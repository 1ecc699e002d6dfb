"""Our house rule for a battle: each side rolls a handful of effect dice."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from domain.engine.waits import Odds
from domain.events import Modifier
from domain.mechanics.effect_dice import chance_to_beat
from domain.rulesets.pools import front
from domain.rulesets.pools.cards import capability_card, history_card
from domain.rulesets.pools.components import AIR, FRONT, PLAYED, reduce, tally, track_of
from domain.rulesets.pools.effect_rolls import EffectRoll, roll_effect
from domain.rulesets.pools.logistics import lose_troops, troops_of
from domain.rulesets.pools.options import Game
from domain.table import IN_PLAY, Card


class Force(NamedTuple):
    """What a side has put into this battle. It is public by now."""

    seat: str
    attacking: bool
    supply: int
    capabilities: tuple[Card, ...]


async def fight(game: Game, attacker: Force, defender: Force) -> None:
    house = game.rules.house.battle
    beforehand = _chances(game, attacker, defender)
    rolls = await game.together(_roll(game, force) for force in (attacker, defender))
    attack, defence = (roll.points for roll in rolls)

    margin = attack - defence
    lines = abs(margin) // house.margin_per_line
    if margin > 0:
        gained, outcome = min(lines, house.attack_lines), "advance"
    else:
        gained, outcome = -min(lines, _counter_attack_reach(game, defender)), "thrown-back"
    by = gained * game.rules.forwards(attacker.seat)
    reached = game.scenario.track_by_id[FRONT].clamp(front.position(game) + by)
    inputs = {"attack": attack, "defence": defence, "line": game.rules.lines[reached].place}
    game.explain(
        "battle",
        outcome if gained else "held",
        inputs,
        seat=attacker.seat,
        rolls=[event for roll in rolls for event in roll.events],
        odds=beforehand,
    )

    for seat, points in ((attacker.seat, defence), (defender.seat, attack)):
        lose_troops(game, seat, points // house.points_per_troop_loss, "casualties")
        reduce(game, track_of(seat, AIR), points // house.points_per_air_loss, "casualties")
    await front.move_front(game, by, "battle")


def odds(game: Game, attacker: Force, defender: Force) -> Odds | None:
    if game.rules.house.battle.fought == "elsewhere":
        return None
    return Odds(_chances(game, attacker, defender))


def _chances(game: Game, attacker: Force, defender: Force) -> dict[str, Fraction]:
    attack, defence = (sum(each.value for each in _dice(game, f)) for f in (attacker, defender))
    margin = game.rules.house.battle.margin_per_line
    advance, thrown_back = chance_to_beat(attack, defence, margin), Fraction(0)
    if _counter_attack_reach(game, defender):
        thrown_back = chance_to_beat(defence, attack, margin)
    return {"advance": advance, "held": 1 - advance - thrown_back, "thrown-back": thrown_back}


def _counter_attack_reach(game: Game, defender: Force) -> int:
    return game.rules.house.battle.counter_attack_lines if defender.supply else 0


async def _roll(game: Game, force: Force) -> EffectRoll:
    sources = _dice(game, force)
    dice = sum(source.value for source in sources)
    roll = await roll_effect(game, force.seat, "battle", dice)
    inputs = {"dice": dice, "points": roll.points}
    game.explain("battle-dice", "rolled", inputs, seat=force.seat, modifiers=sources)
    return roll


def _dice(game: Game, force: Force) -> list[Modifier]:
    """A side with no troops left rolls nothing."""
    house = game.rules.house.battle
    troops = sum(troops_of(game, force.seat).values())
    sources = [
        Modifier(source="troops", value=troops // house.troops_per_die, about={"troops": troops}),
        Modifier(source="air", value=tally(game, track_of(force.seat, AIR))),
        Modifier(source="supply", value=force.supply),
        Modifier(source="defence", value=0 if force.attacking else house.defence_dice),
        *_dice_from_cards(game, force),
    ]
    return [source for source in sources if source.value and troops]


def _dice_from_cards(game: Game, force: Force) -> Iterator[Modifier]:
    for card in force.capabilities:
        dice = capability_card(game.scenario, card).dice(attacking=force.attacking)
        yield Modifier(source="card", value=dice, about={"card": card.face})
    for pile in (PLAYED, IN_PLAY):
        for card in game.table.pile(pile, game.rules.side(force.seat).history_deck):
            effect = history_card(game.scenario, card).effect
            dice = effect.dice_each_turn + (effect.dice_this_turn if pile == IN_PLAY else 0)
            yield Modifier(source="card", value=dice, about={"card": card.face})
