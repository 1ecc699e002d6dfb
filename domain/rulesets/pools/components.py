"""The tracks, markers, piles and pieces that these rules keep on the table."""

from typing import NamedTuple

from domain.mechanics.effect_dice import effect_of
from domain.rulesets.pools.options import Game
from domain.seats import ALL, Audience, only

# Public markers, each of which names a seat.
INITIATIVE_HOLDER = "initiative"
AGGRESSOR = "aggressor"

FRONT = "front"
"""Both the track and the piece that shows it on the map."""

COMMANDER = "commander"
MORALE = "morale"
"""Both the deck and its one face."""

# Piles, beside the hands and those named after commanders.
IN_PLAY = "in-play"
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


def count_in_secret(game: Game, seat: str, track: str, rule: str) -> None:
    """Add one to a track that the scenario need not list. If it doesn't, the track is secret."""
    audience = None if track in game.table.tracks else only(seat)
    game.set_track(track, tally(game, track) + 1, rule, audience)


def reduce(game: Game, track: str, by: int, rule: str) -> None:
    game.set_track(track, max(game.table.track(track) - by, 0), rule)


class EffectRoll(NamedTuple):
    faces: tuple[int, ...]
    points: int
    events: tuple[int, ...]


async def roll_effect(
    game: Game, seat: str, purpose: str, dice: int, audience: Audience = ALL
) -> EffectRoll:
    """No purpose is rolled both in secret and in public, or its stream's count would tell."""
    roll = await game.roll(f"{seat}/{purpose}", dice, seat=seat, audience=audience)
    return EffectRoll(roll.faces, effect_of(roll.faces), roll.events)
