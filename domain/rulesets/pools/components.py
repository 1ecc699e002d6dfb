"""The tracks, markers, piles and pieces that these rules keep on the table."""

from domain.rulesets.pools.options import Game

# Public markers, each of which names a seat.
INITIATIVE_HOLDER = "initiative"
AGGRESSOR = "aggressor"

FRONT = "front"
"""Both the track and the piece that shows it on the map."""

COMMANDER = "commander"
MORALE = "morale"
"""Both the deck and its one face."""

# Piles, beside the hands and those named after commanders.
PLAYED = "played"
SPENT = "spent"

# Tracks. The id of each begins with a side's or a nation's: `west-supply`, `uk-troops`.
SUPPLY = "supply"
SUPPLY_BONUS = "supply-bonus"
AIR = "air"
CARRIED_BID = "carried-bid"
DEFENSIVE_TURNS = "defensive-turns"
TROOPS = "troops"
REPLACEMENTS = "replacements"
CALL_UPS = "call-ups"

_HIGHEST_TALLY = 200


def track_of(owner: str, track: str) -> str:
    return f"{owner}-{track}"


def tally(game: Game, track: str) -> int:
    """A track that counts dice or cards. No ruling can make it more than a table could handle."""
    return min(max(game.table.track(track), 0), _HIGHEST_TALLY)


def reduce(game: Game, track: str, by: int, rule: str) -> None:
    game.set_track(track, max(game.table.track(track) - by, 0), rule)
