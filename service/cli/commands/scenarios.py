"""List the shipped scenarios."""

from projections.views.scenario_list import ScenarioSummary
from scenarios.loading.loader import shipped_ids, shipped_scenario
from service.cli.options import AsJson
from service.cli.terminal import print_json, print_table


def command(as_json: AsJson = False) -> None:
    shipped = [ScenarioSummary.of(shipped_scenario(name)) for name in shipped_ids()]
    if as_json:
        print_json(shipped)
    else:
        rows = ((each.id, each.name, ", ".join(each.seats)) for each in shipped)
        print_table(("Scenario", "Name", "Seats"), rows)
