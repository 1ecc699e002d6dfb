"""How bots handle their forces: Israel pushes north, and Hizbullah holds the south."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.ruleset import Situation
from domain.mechanics.arguing.tokens import BONUS, held
from domain.rulesets.israel_hizbullah import air
from domain.rulesets.israel_hizbullah.civilians import refugee_routes
from domain.rulesets.israel_hizbullah.ground import (
    ARTILLERY,
    CIVILIANS,
    DESTRUCTION,
    MILITIA,
    Ground,
)
from domain.rulesets.israel_hizbullah.movement import free_routes
from domain.rulesets.israel_hizbullah.options import (
    CALLED_UP,
    ENEMY,
    HIZBULLAH,
    ISRAEL,
    LEBANON,
    OTHER_ASSETS,
    Options,
)
from domain.rulesets.israel_hizbullah.support import support_of

_HELP_IN_A_FIGHT = ("Fortification", "Concealment", "Motivation", "ISR")

Asked = Situation[Options]
Orders = list[dict[str, Any]]

_SUPPORT_TO_SPARE = 6


def land_of(asked: Asked) -> Ground:
    return Ground(asked.table, asked.scenario.map, asked.rules)


def first_legal(asked: Asked, *answers: Any) -> Any:
    """A bot can't see everything, so its plan may be refused."""
    return next((each for each in answers if asked.form.accepts(each)), asked.form.plainest())


def border(land: Ground, country: str) -> list[str]:
    zones = land.zones(country)
    return [zone for zone in zones if land.trait(zone, "border")] or zones


def advance(asked: Asked, routes: Mapping[str, Sequence[str]]) -> Orders:
    """Towards the enemy, as far as each unit can go. Hizbullah stays in Lebanon."""
    land = land_of(asked)
    enemy = {unit.place for unit in land.troops(ENEMY[asked.seat])}
    goals = [zone for zone in land.zones(LEBANON) if zone in enemy] or border(land, LEBANON)
    distance = land.steps_from(goals, land.zones(None if asked.seat == ISRAEL else LEBANON))
    manned: set[str | None] = set()
    front = border(land, LEBANON)
    orders: dict[str, list[str]] = {}
    for unit in land.troops(asked.seat):
        here, ways = unit.place or "", [z for z in routes.get(unit.id, ()) if z in distance]
        # One unit stays behind in each border zone, to hunt for rockets or to guard them.
        holds_on = here in front and here not in manned
        manned.add(here)
        if holds_on or not ways or unit.kind == "police":
            continue
        asked.rng.shuffle(ways)
        best = min(ways, key=distance.__getitem__)
        stands_off = unit.kind == ARTILLERY and distance[best] == 0
        if distance[best] < distance.get(here, 0) and not stands_off:
            orders.setdefault(best, []).append(unit.id)
    return [{"pieces": pieces, "to": zone} for zone, pieces in orders.items()]


def move(asked: Asked) -> Any:
    land = land_of(asked)
    orders = advance(asked, free_routes(land, asked.seat))
    answer = {"orders": orders} if orders else {}
    if asked.seat != ISRAEL:
        return first_legal(asked, answer)
    manned = [order["to"] for order in orders] + [unit.place for unit in land.troops(ISRAEL)]
    held_against_us = land.held_against(ISRAEL)
    battles = [zone for zone in manned if zone in held_against_us]
    cover = [
        {"pieces": [aircraft.id], "to": asked.rng.choice(battles)}
        for aircraft in air.ready_aircraft(land)
        if battles and asked.rng.random() < 0.4
    ]
    return first_legal(asked, answer | {"air_support": cover}, answer)


def reinforce_israel(asked: Asked) -> Any:
    land, rng, answer = land_of(asked), asked.rng, {}
    if called_up := [unit.id for unit in land.waiting_in(CALLED_UP, ISRAEL)]:
        answer["deploy"] = [{"pieces": called_up, "to": rng.choice(border(land, ISRAEL))}]
    spare = support_of(asked.table, ISRAEL) >= _SUPPORT_TO_SPARE
    assets = land.waiting_in(OTHER_ASSETS, ISRAEL)
    aircraft = [unit.id for unit in assets if unit.kind in asked.rules.house.close_air_support]
    if wanted := aircraft[: 3 if spare and rng.random() < 0.2 else 1]:
        answer["units"] = [{"pieces": wanted, "to": land.zones(ISRAEL)[-1]}]
    divisions = [box for box in asked.rules.divisions if land.waiting_in(box, ISRAEL)]
    is_short = len(land.troops(ISRAEL)) < 8 and support_of(asked.table, ISRAEL) > 3
    calls_up = divisions and not called_up and (is_short or (spare and rng.random() < 0.3))
    return first_legal(asked, answer | ({"divisions": divisions[:1]} if calls_up else {}), answer)


def reinforce_hizbullah(asked: Asked) -> Any:
    land = land_of(asked)
    to_israel = land.steps_from(land.zones(ISRAEL), land.zones())
    zones = sorted(land.free_shiite_zones(), key=lambda zone: to_israel.get(zone, 0))
    militia = [unit for unit in land.troops(HIZBULLAH) if unit.kind == MILITIA]
    militia.sort(key=lambda unit: to_israel.get(unit.place or "", 0))
    if not zones or not militia:
        return asked.form.sample(asked.rng)
    return first_legal(asked, {"militia": asked.rng.choice(zones[:3]), "upgrade": militia[0].id})


def mobilisation(asked: Asked) -> dict[str, Any]:
    land = land_of(asked)
    if asked.seat == ISRAEL:
        units = [unit.id for unit in land.waiting_in(OTHER_ASSETS, ISRAEL)]
        return {"units": [{"pieces": units[:1], "to": land.zones(ISRAEL)[-1]}]}
    militia = [unit.id for unit in land.troops(HIZBULLAH) if unit.kind == MILITIA]
    return {"upgrade": asked.rng.sample(militia, min(len(militia), 1))}


def attack(asked: Asked) -> Any:
    """Israel attacks wherever it meets Hizbullah. The others need the numbers."""
    land = land_of(asked)
    ours, theirs = (
        Counter(unit.place for unit in land.troops(each))
        for each in (asked.seat, ENEMY[asked.seat])
    )
    for zone in land.zones():
        is_worth_it = asked.seat == ISRAEL or ours[zone] >= theirs[zone]
        if zone in ours and zone in theirs and is_worth_it and asked.form.accepts(zone):
            return zone
    return None


def combat_bonus(asked: Asked) -> Any:
    """One bonus that suits a fight on the ground, for a unit of its own."""
    bonuses = [b for b in held(asked.table, asked.seat, BONUS) if b.name in _HELP_IN_A_FIGHT]
    units = land_of(asked).troops(asked.seat)
    spendings = ([{"bonus": bonus.id, "unit": unit.id}] for bonus in bonuses[:1] for unit in units)
    return first_legal(asked, *spendings)


def retreat(asked: Asked) -> Any:
    unit = asked.table.pieces.get(asked.about["unit"])
    if unit is None or unit.place is None or unit.number("hits") == 0:
        return None
    land = land_of(asked)
    home = land.zones(ISRAEL)
    homeward = sorted(land.neighbours(unit.place), key=lambda zone: zone not in home)
    return first_legal(asked, *homeward)


def strike(asked: Asked) -> Any:
    land = land_of(asked)
    if asked.seat == ISRAEL:
        manned = {unit.place for unit in land.troops(HIZBULLAH)}
        zones = [zone for zone in land.zones(LEBANON) if zone in manned]
    else:
        zones = land.zones(ISRAEL)
    if not zones or asked.rng.random() < asked.by_style(0.6, 0.25, 0.05):
        return None
    [zone] = asked.rng.choices(zones, [land.density(zone) ** 2 for zone in zones])
    with_a_bonus = {"zone": zone, "intelligence": int(asked.rng.random() < 0.3)}
    return first_legal(asked, with_a_bonus, zone)


def civilians(asked: Asked) -> Any:
    """Get people out of the zones nearest to the fighting."""
    land = land_of(asked)
    routes = refugee_routes(land, asked.seat)
    on_the_road = [{"pieces": [piece], "to": way[0]} for piece, way in routes.items() if way]
    if on_the_road and asked.rng.random() < 0.6:
        return first_legal(asked, {"move": on_the_road[-1]})
    ruined = [zone for zone in land.zones(asked.seat) if land.count(zone, DESTRUCTION)]
    exposed = (z for z in (*ruined, *border(land, asked.seat)) if land.count(z, CIVILIANS))
    return first_legal(asked, *({"flee": zone} for zone in exposed))
