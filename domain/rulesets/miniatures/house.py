"""The house tables, which stand in for a rulebook. Distances are in inches."""

from typing import Annotated, Generic, Literal, Self, TypeVar

from pydantic import Field, model_validator

from domain.rulesets.miniatures.armoury import Count, Inches
from domain.values import Model

T = TypeVar("T")
Cover = Literal["open", "light", "hard"]
Pips = Annotated[int, Field(ge=1, le=100)]
Score = Annotated[int, Field(ge=1, le=7)]

COVERS: tuple[Cover, ...] = ("open", "light", "hard")


class Row(Model, Generic[T]):
    def __getitem__(self, column: str) -> T:
        value: T = getattr(self, column)
        return value


class ByCover(Row[T], Generic[T]):
    open: T
    light: T
    hard: T


class ByBand(Row[T], Generic[T]):
    close: T
    effective: T
    long: T


class ByAspect(Row[T], Generic[T]):
    front: T
    side: T
    rear: T


class BySpeed(Row[T], Generic[T]):
    foot: T
    average: T
    fast: T
    wheels: T


class Needs(Model):
    up_to: Inches
    needs: Count


def needed_at(inches: int, table: tuple[Needs, ...]) -> int | None:
    return next((row.needs for row in table if inches <= row.up_to), None)


class Ground(Model):
    cover: Cover = "open"
    slows: bool = False
    see_through: Inches | None = None
    high: bool = False


class Command(Model):
    initiatives: tuple[Count, Count, Count, Count]
    radius: tuple[Inches, Inches, Inches, Inches]
    sheltered_within: Inches


class Movement(Model):
    per_die: BySpeed[int]
    per_die_in_bad_going: BySpeed[int]
    spacing: Inches
    mount_within: Inches


class Spotting(Model):
    needs: tuple[Needs, ...]
    cover: ByCover[Count]
    automatic_within: Inches


class Fire(Model):
    ranges: ByBand[Inches]
    pips_per_hit: ByBand[ByCover[Pips]]
    pips_per_shell_hit: ByCover[Pips]
    pips_per_missile_hit: ByCover[Pips]
    radius_per_extra_tube: Inches
    shock_on: Score
    kill_on: Score
    engineers_dice: Count
    breaks_at_shock_per_man: Pips

    @model_validator(mode="after")
    def _a_kill_is_the_higher_roll(self) -> Self:
        if self.kill_on < self.shock_on:
            raise ValueError("'kill_on' can't be less than 'shock_on'")
        return self


class Gunnery(Model):
    to_hit: tuple[Needs, ...]
    snap_shot: int
    moved: int
    cover: ByCover[int]
    strike_on: ByAspect[Score]
    save_on: Score
    immobilises_at: Pips
    destroys_at: Pips
    hits_on_passengers: Count
    aircraft_strike_the: Literal["front", "side", "rear"]


class Smoke(Model):
    radius: Inches
    lingers: Count = Field(description="Whole turns after the one in which it is fired")


class Cards(Model):
    bonus_move_actions: Count
    breakdown_up_to: Count
    rally_dice: Count
    trucks_deploy_rapidly: bool = Field(default=False, title="Rapid Deployment for trucks too")


class HouseRules(Model):
    terrain: dict[Literal["woods", "hill", "town", "rough"], Ground]
    command: Command
    movement: Movement
    spotting: Spotting
    fire: Fire
    gunnery: Gunnery
    smoke: Smoke
    cards: Cards
    objectives_held_within: Inches = Field(title="Inches within which troops hold an objective")
