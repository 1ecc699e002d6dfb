"""What would stop a scenario from being played as a hex game."""

from collections.abc import Iterable, Iterator

from domain.board import HexGrid
from domain.mechanics.results_tables import ratio
from domain.rulesets.hex.forces import POINTS, points_track, power_track
from domain.rulesets.hex.options import Options
from domain.scenario import Problem, Scenario, unknown

_MOST_ROWS = 100


def check_scenario(scenario: Scenario, rules: Options) -> Iterator[Problem]:
    grid = scenario.map.grid
    if grid is None:
        yield ("map", "kind"), "These rules need a map of hexes."
    elif len(scenario.players) != 2 or len(scenario.seats) != 2:
        yield ("seats",), "These rules are for exactly two seats."
    else:
        yield from _map(scenario, grid, rules)
        yield from _pieces(scenario, grid, rules)
        yield from _tracks(scenario, rules)
        yield from _seats_named(scenario, rules)
        yield from _table(rules)


def _map(scenario: Scenario, grid: HexGrid, rules: Options) -> Iterator[Problem]:
    yield from unknown(("rules", "terrain"), "terrain", rules.terrain, grid.legend.values())
    for index, place in enumerate(scenario.map.places):
        at = ("map", "places", index)
        ground = grid.terrain.get(place.id)
        points = place.traits.get(POINTS, 0)
        if type(points) is not int or points < 0:
            yield (*at, "traits", POINTS), "Victory points are a whole number, from 0 up."
        if POINTS in place.traits and (ground is None or rules.costs.get(ground, 1) is None):
            yield (*at, "id"), "A city's id must be that of a hex which pieces can enter."
        elif ground and place.terrain in rules.terrain and place.terrain != ground:
            yield (*at, "terrain"), f"The rules go by the grid, where this hex is '{ground}'."


def _pieces(scenario: Scenario, grid: HexGrid, rules: Options) -> Iterator[Problem]:
    def kinds(path: tuple[str | int, ...], named: Iterable[str]) -> Iterator[Problem]:
        return unknown(path, "piece type", named, rules.piece_types)

    for index, piece in enumerate(scenario.pieces):
        yield from kinds(("pieces", index, "kind"), [piece.kind])
        if rules.costs.get(grid.terrain.get(piece.place or "", ""), 1) is None:
            yield ("pieces", index, "place"), "This hex is impassable."
    for seat, defection in rules.defection.items():
        yield from kinds(("rules", "defection", seat), (*defection.kinds, *defection.led_by))
    for index, due in enumerate(rules.reinforcements):
        yield from kinds(("rules", "reinforcements", index, "pieces"), due.pieces)


def _tracks(scenario: Scenario, rules: Options) -> Iterator[Problem]:
    for seat in scenario.players:
        for track in (points_track(seat), power_track(seat)):
            set_up = scenario.track_by_id.get(track)
            if set_up is None:
                yield ("tracks",), f"Add the track '{track}', which the rules keep up to date."
            elif set_up.min is not None or set_up.max is not None:
                yield ("tracks",), f"The rules count '{track}', so it takes no 'min' or 'max'."
    for seat, air_force in rules.air_strikes.items():
        tracks = (trigger.track for trigger in air_force.no_fly_zone)
        path = ("rules", "air_strikes", seat, "no_fly_zone")
        yield from unknown(path, "track", tracks, scenario.track_by_id)


def _seats_named(scenario: Scenario, rules: Options) -> Iterator[Problem]:
    victory, house = rules.victory, rules.house
    named: dict[tuple[str, ...], Iterable[str | None]] = {
        ("air_strikes",): rules.air_strikes,
        ("defection",): rules.defection,
        ("reinforcements",): [due.seat for due in rules.reinforcements],
        ("victory", "lead_needed"): victory.lead_needed,
        ("victory", "otherwise"): [victory.otherwise],
        ("victory", "contested_cities_go_to"): [victory.contested_cities_go_to],
        ("house", "moves_first"): [house.moves_first],
        ("house", "contested_city_scores_for"): [house.contested_city_scores_for],
    }
    for path, seats in named.items():
        yield from unknown(("rules", *path), "seat", filter(None, seats), scenario.players)
    if len(victory.lead_needed) == 2 and sum(victory.lead_needed.values()) <= 0:
        yield ("rules", "victory", "lead_needed"), "Both sides could have these leads at once."


def _table(rules: Options) -> Iterator[Problem]:
    table, at = rules.results_table, ("rules", "results_table")
    rows = len(table.combat[table.odds.worst])
    if not 2 <= rows <= _MOST_ROWS:
        yield (*at, "combat"), f"A column has a result for each face, from 2 to {_MOST_ROWS}."
    if len(set(map(ratio, table.combat))) < len(table.combat):
        yield (*at, "combat"), "Two columns are for the same odds."
    lengths = {("combat", odds): len(column) for odds, column in table.combat.items()}
    if rules.air_strikes:
        lengths["air_strike", ""] = len(table.air_strike)
    if table.defection:
        lengths["defection", ""] = len(table.defection)
    for path, length in lengths.items():
        if length != rows:
            message = f"This column has {length} results, and {table.odds.worst} has {rows}."
            yield (*at, *filter(None, path)), message
