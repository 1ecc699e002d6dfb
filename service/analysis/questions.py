"""What can be asked, and its limits. The API, the pages and the command line all ask these."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from domain.engine.commands.declaration import EventNumber
from domain.patches import at_key, settings
from domain.simulation.search import Manner
from domain.values import MAX_INTEGER, Data, Json, Model, Name, merged
from projections.reports.notes import Wanted

MAX_RUNS = 100_000
MAX_RUNS_AT_A_POINT = 2_000
MAX_POINTS = 50
MAX_HITS = 1_000
MAX_TREATMENTS = 25

Seed = Annotated[StrictInt, Field(ge=-MAX_INTEGER, le=MAX_INTEGER)]
Styles = Annotated[dict[Name, Manner], Field(max_length=100)]
Within = Annotated[StrictInt, Field(ge=1, le=50)]

_WITHIN = "Stop early once every interval reaches no further than so many points either way"


class OddsQuestion(Model):
    at: EventNumber | None = Field(default=None, description="A roll, an outcome, or any moment")
    prompt: EventNumber | None = Field(default=None, description="By default, the oldest one open")
    answer: Json = Field(default=None, description="To see the odds were the prompt answered so")


class Sweep(Model):
    key: Name = Field(description="In the scenario, as in rules.turns or tracks.tension.start")
    values: tuple[Json, ...] = Field(min_length=1, max_length=MAX_TREATMENTS)


class SimulationQuestion(Model):
    runs: Annotated[StrictInt, Field(ge=1, le=MAX_RUNS)]
    seed: Seed = 1
    at_random: tuple[Name, ...] = Field(
        default=(), max_length=100, description="Seats that give any legal answer, as a baseline"
    )
    compare: Data = Field(default={}, description="Rule options to try too, on the same dice")
    treatments: dict[Name, Data] = Field(
        default={}, max_length=MAX_TREATMENTS, description="By name: changes to the scenario to try"
    )
    sweep: Sweep | None = Field(default=None, description="Values to try, one by one")
    styles: Styles = Field(default={}, description="By seat. Any other plays in the standard style")
    compare_styles: Styles = Field(default={}, description="Styles to try too, on the same dice")
    within: Within | None = Field(default=None, description=_WITHIN)
    across_styles: StrictBool = Field(default=True, description="Check the finding in each style")

    @property
    def variations(self) -> dict[str, Data]:
        """Each that is to be tried, by name. The options to `compare` go into every one."""
        sweep, common = self.sweep, {"rules": self.compare} if self.compare else {}
        swept = [at_key(sweep.key, value) for value in sweep.values] if sweep else []
        named = self.treatments | {", ".join(settings(each)): each for each in swept}
        alone: dict[str, Data] = {"": {}} if common or self.compare_styles else {}
        return {name: merged(common, changes) for name, changes in (named or alone).items()}


class ScenarioSimulationQuestion(SimulationQuestion):
    options: Data = Field(default={}, description="Changes to the scenario's `rules`")


class GameSimulationQuestion(SimulationQuestion):
    at: EventNumber | None = Field(
        default=None, description="By default a live game's latest event, or else the start"
    )


class TurningPointsQuestion(Model):
    runs: Annotated[StrictInt, Field(ge=1, le=MAX_RUNS_AT_A_POINT)] = 50
    points: Annotated[StrictInt, Field(ge=2, le=MAX_POINTS)] = 12
    swings: Annotated[StrictInt, Field(ge=0, le=10)] = 3
    seed: Seed = 1
    within: Within | None = Field(default=None, description=_WITHIN)
    across_styles: StrictBool = Field(default=True, description="Check each swing in each style")


class AlternativesQuestion(Model):
    at: EventNumber = Field(description="A player's answer, or an event that came of one")
    runs: Annotated[StrictInt, Field(ge=1, le=MAX_RUNS_AT_A_POINT)] = 50
    seed: Seed = 1


class WhatIfQuestion(Model):
    at: EventNumber = Field(description="An answer or a roll, or an event that came of one")
    value: Json = Field(default=None, description="The other answer, the faces, or the card")
    name: Name = ""
    person: Name | None = None
    play: StrictBool = Field(default=False, description="Bots go on from where a person is needed")
    seed: Seed | None = Field(
        default=None, description="For bots, and dice the parent never rolled"
    )


class SearchQuestion(Wanted):
    scenario: Name = ""
    after: Name = Field(default="", description="The `next` of an earlier reply")
    limit: Annotated[int, Field(ge=1, le=MAX_HITS)] = 100
