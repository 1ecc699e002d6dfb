"""What the search bot needs to know of a hex game."""

from math import tanh

from domain.engine.ruleset import Foresight, Situation
from domain.rulesets.hex.forces import Forces, points_track, power_track
from domain.rulesets.hex.influence import Influence
from domain.rulesets.hex.options import Options
from domain.rulesets.hex.victory import COUNT, TALLY
from domain.seats import WHITE_CELL_ONLY
from domain.table import Marker, Table

_A_CLEAR_LEAD = 0.5
"""As a share of all the points on the map."""


def _guess(seen: Table, asked: Situation[Options]) -> Table:
    """Only the white cell's count of the map is hidden, and the tracks show what it came to."""
    seats = asked.scenario.players
    tracks = [track_of(seat) for seat in seats for track_of in (points_track, power_track)]
    tally = Marker({track: seen.track(track) for track in tracks}, WHITE_CELL_ONLY)
    return seen._replace(markers={**seen.markers, TALLY: tally})


def _standing(table: Table, asked: Situation[Options]) -> float:
    """By the lead to be expected at the count, against the lead that is needed."""
    forces = Forces(table, asked.scenario, asked.rules)
    ours, theirs = asked.seat, forces.enemy(asked.seat)
    if table.phase == COUNT:
        lead: float = table.track(points_track(ours)) - table.track(points_track(theirs))
    else:
        lead = Influence(forces, ours, asked.rules.turns - table.turn + 1).lead()
    needed = asked.rules.victory.lead_needed
    lead -= needed[ours] if ours in needed else -needed.get(theirs, 0)
    return tanh(lead / (_A_CLEAR_LEAD * sum(forces.cities.values()) or 1))


def _horizon(asked: Situation[Options]) -> int | None:
    return 1 if asked.prompt.kind == "move" else None


FORESIGHT = Foresight(_guess, _standing, _horizon)
