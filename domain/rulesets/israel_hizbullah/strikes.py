"""Sections 6.4 and 6.5: attacks on civilian infrastructure, and the hunt for launchers."""

from fractions import Fraction
from typing import Any

from domain.engine.board_fields import PlaceChoice
from domain.engine.fields import Chances, Field, Number, Settled
from domain.engine.forms import Maybe, Members, Omissible
from domain.errors import Illegal
from domain.events import Modifier
from domain.mechanics.arguing import tokens
from domain.mechanics.arguing.members import track_name
from domain.mechanics.collateral import strike_chances
from domain.rulesets.israel_hizbullah import air
from domain.rulesets.israel_hizbullah import options as o
from domain.rulesets.israel_hizbullah.collateral import count_the_cost, outcome_of
from domain.rulesets.israel_hizbullah.ground import Ground, ground
from domain.rulesets.israel_hizbullah.options import ISRAEL, LEBANON, Game

_ROCKETS = {o.SHORT_RANGE: +1, o.MEDIUM_RANGE: +1, o.LONG_RANGE: +1, o.MISSILE_DEFENCE: -1}


async def strike(game: Game, seat: str) -> None:
    rule = _rule(seat)
    order = await game.ask(seat, rule, lambda: _form(game, seat))
    if order is None:
        return
    zone, spent = order["zone"], _intelligence(game, seat)[: order["intelligence"]]
    sources = _sources(game, seat)
    dice = _dice(sources) + len(spent)
    game.explain(rule, "launched", {"zone": zone, "dice": dice}, seat=seat)
    for bonus in spent:
        about = {"seat": seat, "name": tokens.spend(game, bonus)}
        sources.append(Modifier(source=tokens.BONUS, value=1, about=about))
    if seat == ISRAEL:
        air.send_up(game, _strike_aircraft(ground(game)))
    roll = await game.roll(f"{seat}/{rule}", dice, seat=seat)
    odds = _chances(game, zone, dice)
    count_the_cost(game, zone, roll.faces.count(1), roll.events, modifiers=sources, odds=odds)


async def hunt_rockets(game: Game) -> None:
    """It costs nothing and risks nothing, so Israel isn't asked whether it wants to."""
    for track, on_the_border in ((o.SHORT_RANGE, True), (o.MEDIUM_RANGE, False)):
        land = ground(game)
        zones = [z for z in land.solely_israeli() if bool(land.trait(z, "border")) == on_the_border]
        if not zones or game.table.track(track) <= 0:
            continue
        roll = await game.roll(f"israel/{track}-rocket-hunt", seat=ISRAEL)
        found, chance = roll.total <= len(zones), Fraction(min(len(zones), 6), 6)
        game.explain(
            "rocket-hunting",
            "success" if found else "failure",
            {"track": track, "zones": zones, "needs": len(zones), "rolled": roll.total},
            seat=ISRAEL,
            rolls=roll.events,
            odds={"success": chance, "failure": 1 - chance},
        )
        if found and game.table.track(track) > 0:
            game.adjust(track, -1, "rocket-hunting")


def _form(game: Game, seat: str) -> Field[dict[str, Any] | None]:
    dice, bonuses = _dice(_sources(game, seat)), len(_intelligence(game, seat))
    if dice + bonuses == 0:
        return Settled(None)

    def has_a_die(order: dict[str, Any]) -> None:
        if dice + order["intelligence"] == 0:
            raise Illegal(_rule(seat), "You have no dice to roll unless you spend a bonus.")

    target = LEBANON if seat == ISRAEL else ISRAEL
    zone = PlaceChoice(
        f"Target, with {dice}d6",
        game.board,
        ground(game).zones(target),
        rule=_rule(seat),
        why_not=f"The target must be a zone in {target.capitalize()}.",
        odds=lambda zone: _chances(game, zone, dice),
    )
    spend = Number("Intelligence bonuses to spend, for a die each", 0, bonuses, _rule(seat))
    intelligence = Omissible(spend, 0) if bonuses else Settled(0)
    return Maybe(Members("Strike", zone=zone, intelligence=intelligence).where(has_a_die), "Hold")


def _rule(seat: str) -> str:
    return "air-strike" if seat == ISRAEL else "rocket-fire"


def _sources(game: Game, seat: str) -> list[Modifier]:
    """Where the dice come from, before any bonus."""
    if seat == ISRAEL:
        aircraft = len(_strike_aircraft(ground(game)))
        return [Modifier(source="aircraft", value=aircraft)]
    values = {track: sign * game.table.track(track) for track, sign in _ROCKETS.items()}
    return [
        Modifier(source="track", value=value, about={"name": track_name(game, track)})
        for track, value in values.items()
    ]


def _dice(sources: list[Modifier]) -> int:
    return max(sum(source.value for source in sources), 0)


def _strike_aircraft(land: Ground) -> list[str]:
    kinds = land.rules.house.strike_aircraft
    return [aircraft.id for aircraft in air.ready_aircraft(land) if aircraft.kind in kinds]


def _intelligence(game: Game, seat: str) -> list[str]:
    keywords = [keyword.lower() for keyword in game.rules.house.intelligence]
    bonuses = tokens.held(game.table, seat, tokens.BONUS)
    return [bonus.id for bonus in bonuses if bonus.name.lower() in keywords]


def _chances(game: Game, zone: str, dice: int) -> Chances:
    chances = strike_chances(dice, ground(game).density(zone))
    return {outcome_of(markers): chance for markers, chance in chances.items()}
