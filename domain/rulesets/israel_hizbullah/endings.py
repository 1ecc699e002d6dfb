"""Sections 6.6 and 7: weariness, the ceasefire, and the arguments over who won."""

from fractions import Fraction

from domain.engine.fields import Confirm, Field, Flag
from domain.engine.ruleset import Action
from domain.engine.waits import Ending, Phase
from domain.events import Modifier
from domain.mechanics.arguing import hearing, injects
from domain.mechanics.arguing.proposals import argue
from domain.mechanics.arguing.variant import CLOSING
from domain.rulesets.israel_hizbullah.arguments import VARIANT
from domain.rulesets.israel_hizbullah.options import (
    ACTORS,
    BELLIGERENTS,
    ENEMY,
    HIZBULLAH,
    ISRAEL,
    LEBANON,
    MILITARY,
    NON_MILITARY,
    WAR_TURN,
    Game,
)
from domain.rulesets.israel_hizbullah.support import is_at_war, pay, support_of

CEASEFIRE = "ceasefire"
LAST_OFFER = "ceasefire-last-offered"

_VICTORY_ARGUMENTS = "victory-arguments"
"""The seat and the band of each one so far."""

_ORDER = (
    (ISRAEL, MILITARY),
    (ISRAEL, NON_MILITARY),
    (HIZBULLAH, MILITARY),
    (HIZBULLAH, NON_MILITARY),
    (LEBANON, "overall"),
)
_STAYS_HIGH_ON = 5


async def roll_for_weariness(game: Game) -> None:
    """All three lose together, so that nobody's collapse hides another's."""
    rolls = await game.together(game.roll(f"{seat}/weariness", seat=seat) for seat in ACTORS)
    odds = {"steadfast": Fraction(1, 3), "weary": Fraction(2, 3)}
    for seat, roll in zip(ACTORS, rolls, strict=True):
        outcome = "steadfast" if roll.total >= _STAYS_HIGH_ON else "weary"
        rolled = {"rolled": roll.total}
        game.explain("weariness", outcome, rolled, seat=seat, rolls=roll.events, odds=odds)
        if outcome == "weary":
            pay(game, seat, 1, "weariness")


def watch(game: Game) -> None:
    """The war ends the moment that it must, once an argument's results are all in."""
    if game.table.phase in ("victory", "result"):
        return
    injects.fire_triggers(game)
    if hearing.results_are_pending(game.table) or not (outcome := _how_it_ends(game)):
        return
    hearing.abandon_hearings(game)
    exhausted = [seat for seat in BELLIGERENTS if support_of(game.table, seat) <= 0]
    game.explain(CEASEFIRE, outcome, {"seats": exhausted})
    game.cut_to(Ending(None, "chaos") if outcome == "chaos" else _victory_argument(game, 0))


def _how_it_ends(game: Game) -> str | None:
    table = game.table
    if is_at_war(table) and support_of(table, LEBANON) <= 0:
        return "chaos"
    if is_at_war(table) and any(support_of(table, seat) <= 0 for seat in BELLIGERENTS):
        return "forced"
    if table.marker(CEASEFIRE) == "agreed":
        return "agreed"
    return "triggered" if injects.is_ended_by_a_trigger(game) else None


async def victory(game: Game) -> Phase:
    seat, case = game.table.about["seat"], game.table.about["case"]
    if verdict := await argue(game, VARIANT, seat, CLOSING, "argue-victory", {"case": case}):
        earlier = game.table.marker(_VICTORY_ARGUMENTS, [])
        game.mark(_VICTORY_ARGUMENTS, [*earlier, [seat, verdict.band]])
    following = _ORDER.index((seat, case)) + 1
    if following < len(_ORDER):
        return _victory_argument(game, following)
    return Phase("result", about={"ended": game.table.track(WAR_TURN)})


async def result(game: Game) -> Ending:
    """The adjusted totals are not held to the track's 0 to 10."""
    points, totals = game.rules.house.victory_points, {}
    for seat in ACTORS:
        adjustments = [
            Modifier(source="victory-argument", value=points.get(band, 0), about={"band": band})
            for whose, band in game.table.marker(_VICTORY_ARGUMENTS, [])
            if whose == seat
        ]
        support = support_of(game.table, seat)
        totals[seat] = support + sum(each.value for each in adjustments)
        told = {"support": support, "total": totals[seat]}
        game.explain("victory", "total", told, seat=seat, modifiers=adjustments)
    leaders = [seat for seat in ACTORS if totals[seat] == max(totals.values())]
    if len(leaders) == 1:
        return Ending(leaders[0], "victory")
    game.explain("victory", "draw", {"seats": leaders})
    return Ending(None, "draw")


def _victory_argument(game: Game, number: int) -> Phase:
    seat, case = _ORDER[number]
    return Phase("victory", about={"seat": seat, "case": case, "ended": game.table.track(WAR_TURN)})


def _offer_form(game: Game, seat: str) -> Field[bool] | None:
    is_fighting = is_at_war(game.table) and game.table.phase not in ("victory", "result")
    if seat in BELLIGERENTS and is_fighting and not game.table.marker(CEASEFIRE):
        return Confirm("Offer a ceasefire")
    return None


async def _offer(game: Game, seat: str, confirmed: bool) -> None:
    game.mark(CEASEFIRE, "offered")
    game.mark(LAST_OFFER, game.table.turn)
    game.explain(CEASEFIRE, "offered", seat=seat)
    if await game.ask(ENEMY[seat], CEASEFIRE, Flag("Accept the ceasefire"), {"seat": seat}):
        game.mark(CEASEFIRE, "agreed")
    else:
        game.explain(CEASEFIRE, "refused", seat=ENEMY[seat])
        game.mark(CEASEFIRE, None)


OFFER_CEASEFIRE = Action(_offer_form, _offer)
