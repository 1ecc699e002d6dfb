"""Print the JSON Schema of a scenario's file."""

from scenarios.loading.schema import scenario_schema
from service.cli.options import AsJson
from service.cli.terminal import print_json


def command(as_json: AsJson = False) -> None:
    print_json(scenario_schema())
