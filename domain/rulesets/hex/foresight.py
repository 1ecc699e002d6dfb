"""What the search bot needs to know of a hex game."""

from domain.engine.ruleset import Foresight, Situation
from domain.rulesets.hex.forces import enemy_of, points_track, power_track
from domain.rulesets.hex.options import Options
from domain.rulesets.hex.victory import COUNT, TALLY
from domain.seats import WHITE_CELL_ONLY
from domain.table import Marker, Table

_POINTS_FOR_A_WIN = 5


def _guess(seen: Table, asked: Situation[Options]) -> Table:
    """Only the white cell's count of the map is hidden, and the tracks show what it came to."""
    seats = asked.scenario.players
    tracks = [track_of(seat) for seat in seats for track_of in (points_track, power_track)]
    tally = Marker({track: seen.track(track) for track in tracks}, WHITE_CELL_ONLY)
    return seen._replace(markers={**seen.markers, TALLY: tally})


def _standing(table: Table, asked: Situation[Options]) -> float:
    """The lead in points, and in power for as long as there is time to use it."""
    ours, theirs = asked.seat, enemy_of(asked.seat, asked.scenario)
    points = table.track(points_track(ours)) - table.track(points_track(theirs))
    power = table.track(power_track(ours)) - table.track(power_track(theirs))
    time_left = 0 if table.phase == COUNT else min(1, (asked.rules.turns - table.turn + 1) / 3)
    return (points + time_left * power) / _POINTS_FOR_A_WIN


FORESIGHT = Foresight(_guess, _standing, {"move": 1})
