"""Victory points and power, kept on tracks, and the count that ends the game."""

from domain.engine.waits import Ending
from domain.rulesets.hex.forces import LAST_OCCUPIERS, Forces, enemy_of, points_track, power_track
from domain.rulesets.hex.options import Game
from domain.seats import OBSERVER, WHITE_CELL_ONLY

COUNT = "count"
TALLY = "tally"
"""A marker: what each track came to when the map was last counted."""


def keep_score(game: Game) -> None:
    """Tracks move by what has changed on the map, so an umpire's own change to one lasts."""
    table = game.table
    if game.rules.house.city_scores_for == "last-occupier":
        holders = Forces.of(game).known_to(OBSERVER).holders()
        game.mark(LAST_OCCUPIERS, {**table.marker(LAST_OCCUPIERS, {}), **holders})
    tally = _tally(game) if table.phase == COUNT else game.reckoned(_tally, table.pieces)
    before = table.marker(TALLY, {})
    if tally != before:
        for track, value in tally.items():
            if value != before.get(track):
                game.adjust(track, value - before.get(track, 0))
        game.mark(TALLY, tally, WHITE_CELL_ONLY)


def _tally(game: Game) -> dict[str, int]:
    forces, rules = Forces.of(game), game.rules
    if game.table.phase == COUNT:
        holders = forces.holders(rules.victory.contested_cities_go_to)
    else:
        forces = forces.known_to(OBSERVER)  # The tracks are public.
        holders = forces.holders(rules.house.contested_city_scores_for)

    tally = {}
    for seat in game.players:
        held = (city for city, holder in holders.items() if holder == seat)
        tally[points_track(seat)] = sum(forces.cities[city] for city in held)
        tally[power_track(seat)] = forces.total_power[seat]
    return tally


async def count(game: Game) -> Ending:
    forces, terms = Forces.of(game), game.rules.victory
    contested = [place for place in forces.contested() if place in forces.cities]
    if contested and terms.contested_cities_go_to:
        seat = terms.contested_cities_go_to
        game.explain("contested-cities", "awarded", {"cities": contested}, seat=seat)
    keep_score(game)

    for seat, needed in terms.lead_needed.items():
        enemy = enemy_of(seat, game.scenario)
        points, against = (game.table.track(points_track(side)) for side in (seat, enemy))
        has_won = points - against >= needed
        told = {"points": points, "enemy": enemy, "against": against, "needed": needed}
        told["lead"] = points - against
        game.explain("victory", "enough" if has_won else "not-enough", told, seat=seat)
        if has_won:
            return Ending(seat, "victory")
    return Ending(terms.otherwise, "victory")
