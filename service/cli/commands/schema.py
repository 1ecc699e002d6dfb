"""Print the JSON Schema of a scenario's file."""

from scenarios.loading.schema import scenario_schema
from service.cli.terminal import print_json


def command() -> None:
    print_json(scenario_schema())
