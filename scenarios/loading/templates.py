"""The files that a new scenario starts with."""

from importlib import import_module
from inspect import getfile
from pathlib import Path

import orjson

from domain.rulesets import latest_ruleset, ruleset_modules
from scenarios.loading.folders import SCENARIO_FILE
from scenarios.loading.loader import SHIPPED, shipped_scenario
from scenarios.loading.schema import scenario_schema

SCHEMA_FILE = "scenario.schema.json"

_FOR_EDITORS = f"# yaml-language-server: $schema={SCHEMA_FILE}\n".encode()
_BAREST = """# Only the name, the ruleset and the seats are needed, unless the rules ask for more.
name: A new game
ruleset: {ruleset}
seats:
  - {{name: Blue}}
  - {{name: Red}}
"""


def starter_for(ruleset: str) -> dict[str, bytes]:
    """A ruleset from another package may keep a `starter.yaml` beside its module."""
    latest_ruleset(ruleset)
    its_own = Path(getfile(import_module(ruleset_modules()[ruleset]))).with_name("starter.yaml")
    for file in (SHIPPED.parent / "starters" / f"{ruleset}.yaml", its_own):
        if file.is_file():
            return _with_the_schema({SCENARIO_FILE: file.read_bytes()})
    return _with_the_schema({SCENARIO_FILE: _BAREST.format(ruleset=ruleset).encode()})


def copy_of(scenario: str) -> dict[str, bytes]:
    folder = SHIPPED / shipped_scenario(scenario).id
    found = sorted(path for path in folder.rglob("*.*") if path.is_file())
    return _with_the_schema(
        {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}
    )


def _with_the_schema(written: dict[str, bytes]) -> dict[str, bytes]:
    schema = orjson.dumps(scenario_schema(), option=orjson.OPT_INDENT_2)
    return written | {SCENARIO_FILE: _FOR_EDITORS + written[SCENARIO_FILE], SCHEMA_FILE: schema}
