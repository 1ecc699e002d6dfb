"""List the shipped scenarios."""

from projections.views.scenario_list import ScenarioSummary
from scenarios.loading.loader import shipped_ids, shipped_scenario
from service.cli.terminal import print_table, printed_json


def command() -> None:
    shipped = [ScenarioSummary.of(shipped_scenario(name)) for name in shipped_ids()]
    if not printed_json(shipped):
        rows = ((each.id, each.name, ", ".join(each.seats)) for each in shipped)
        print_table(("Scenario", "Name", "Seats"), rows)
