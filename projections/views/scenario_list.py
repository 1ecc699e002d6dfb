"""A scenario, as a list of them shows it."""

from domain.scenario import Scenario
from domain.values import Model


class ScenarioSummary(Model):
    id: str
    name: str
    ruleset: str
    summary: str
    seats: list[str]
    optional_seats: list[str]

    @classmethod
    def of(cls, scenario: Scenario) -> "ScenarioSummary":
        return cls(
            seats=list(scenario.players),
            optional_seats=[seat.id for seat in scenario.seats if seat.optional],
            **scenario.model_dump(include={"id", "name", "ruleset", "summary"}),
        )
