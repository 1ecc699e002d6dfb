"""Rolling effect dice, and saying what they came to."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from domain.mechanics.dice_odds import either
from domain.mechanics.effect_dice import chance_above_average, effect_of, is_above_average
from domain.rulesets.pools.options import Game
from domain.seats import ALL, Audience

HIGH = "above-average"
LOW = "average-or-below"


class EffectRoll(NamedTuple):
    seat: str
    audience: Audience
    faces: tuple[int, ...]
    events: tuple[int, ...]

    @property
    def points(self) -> int:
        return effect_of(self.faces)


async def roll_effect(
    game: Game,
    seat: str,
    purpose: str,
    dice: int,
    audience: Audience = ALL,
    names: Sequence[str] = (),
) -> EffectRoll:
    """No purpose is rolled both in secret and in public, or its stream's count would tell."""
    roll = await game.roll(f"{seat}/{purpose}", dice, seat=seat, audience=audience, names=names)
    return EffectRoll(seat, audience, roll.faces, roll.events)


def explain_effect(
    game: Game, rule: str, roll: EffectRoll, inputs: Mapping[str, Any] | None = None
) -> None:
    """An effect is a number of points, so its outcome says how that compares with the average."""
    dice = len(roll.faces)
    game.explain(
        rule,
        HIGH if is_above_average(dice, roll.points) else LOW,
        {**(inputs or {}), "dice": dice, "points": roll.points},
        seat=roll.seat,
        rolls=roll.events,
        odds=either(HIGH, chance_above_average(dice), LOW),
        audience=roll.audience,
    )
