"""What a scenario tells these rules."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from domain.engine.play import Play
from domain.rulesets.engle.clock import read_moment
from domain.scenario import Problem, Scenario
from domain.values import Model

Moment = Annotated[str, AfterValidator(read_moment)]


class HouseRules(Model):
    """Ours, not Engle's: his text leaves these open."""

    movement: Literal["free", "adjacent", "none"] = "free"
    umpire_approves_moves: bool = False
    first_to_argue: Literal["rotates", "fixed"] = "rotates"
    all_absurd: Literal["nothing-happens", "argue-again"] = "nothing-happens"
    umpire_may_waive_quantities: bool = True


class Options(Model):
    critical_distance: int = Field(gt=0, description="In the map's unit")
    starts_at: Moment = Field(description="Such as 1815-06-18 11:00")
    ends_at: Moment | None = None
    last_round: int | None = Field(default=None, gt=0)
    house: HouseRules = HouseRules()


Game = Play[Options]


def check_scenario(scenario: Scenario, options: Options) -> Iterator[Problem]:
    if options.ends_at and options.ends_at <= options.starts_at:
        yield ("rules", "ends_at"), "The battle must end after it starts."
