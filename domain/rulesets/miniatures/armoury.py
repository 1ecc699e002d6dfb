"""What each type of squad, team, gun and vehicle can do. Distances are in inches."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from domain.values import Id, Model, Name

Count = Annotated[int, Field(ge=0, le=100)]
Inches = Annotated[int, Field(ge=0, le=10_000)]
Band = Literal["close", "effective", "long"]
Speed = Literal["foot", "average", "fast", "wheels"]

LEADER = "leader"
OBSERVER = "observer"
TANK = "armour"
AIRCRAFT = "aircraft"
BLIND = "blind"


class SmallArms(Model):
    name: Name
    dice: dict[Band, Annotated[int, Field(ge=-20, le=20)]] = Field(
        default={}, description="Added to the one die that each action gives"
    )


class Strike(Model):
    up_to: Inches
    strike: Count


class AntiTank(Model):
    name: Name
    strike: Count = Field(default=0, description="At any range, unless `by_range` is given")
    by_range: tuple[Strike, ...] = ()
    min_range: Inches = 0
    runs_short: bool = Field(default=False, description="A double leaves it one round")
    own_card: bool = False
    guided: bool = Field(default=False, description="May be called in from off the table")
    dice_against_infantry: Count = 0

    def strike_at(self, inches: int) -> int:
        """0 when the target is too near or too far."""
        if inches < self.min_range:
            return 0
        if not self.by_range:
            return self.strike
        return next((band.strike for band in self.by_range if inches <= band.up_to), 0)


class RapidFire(Model):
    dice: Count
    rounds: Count
    shock_on: int = Field(ge=1, le=6, description="Each die that reaches this is a Shock")


class Indirect(Model):
    """A mortar, a gun or an aircraft's bombs. A limit that is left out is no limit."""

    min_range: Inches = 0
    max_range: Inches | None = None
    observer_within: Inches = Field(default=0, description="How far one of the crew goes to look")
    radius: Inches = 0
    dice: Count = Field(default=0, description="For each tube")
    shock: Count = Field(default=0, description="Done without a roll, in place of dice")
    rounds: Count | None = None
    rounds_per_fire: Count = 1
    smoke: bool = False
    smoke_turns: Count | None = Field(default=None, description="Otherwise smoke uses rounds")
    rapid_fire: RapidFire | None = None
    always_available: bool = False


class Profile(Model):
    name: Name
    label: Name = Field(default="", description="Its name on the table, if that is shorter")
    kind: Id
    men: Count = 0
    actions: Count | Annotated[tuple[Count, ...], Field(min_length=1)] = Field(
        description="A number, or a list by men left, from one man up"
    )
    morale: Count | None = Field(default=None, description="A crew's. By default, its actions")
    armour: Count | None = Field(default=None, description="Only vehicles have it")
    speed: Speed = "foot"
    carries: Count = Field(default=0, description="Men, beside any Big Man")
    in_service: int | None = Field(default=None, description="About how many the army had")
    small_arms: Id | None = None
    anti_tank: AntiTank | None = None
    indirect: Indirect | None = None

    @property
    def is_vehicle(self) -> bool:
        return self.armour is not None

    @property
    def crew_morale(self) -> int:
        return self.actions_with(self.men) if self.morale is None else self.morale

    def actions_with(self, men: int) -> int:
        if isinstance(self.actions, int):
            return self.actions
        return self.actions[min(men, len(self.actions)) - 1] if men > 0 else 0


class Armoury(Model):
    types: dict[Id, Profile]
    small_arms: dict[Id, SmallArms]
    availability: tuple[Count, ...] = Field(description="For off-table support that must roll")

    @cached_property
    def first_of_kind(self) -> dict[str, Profile]:
        return {each.kind: each for each in reversed(self.types.values())}
