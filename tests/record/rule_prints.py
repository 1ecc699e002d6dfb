"""What a version of a ruleset does, kept so that no later whitecell can do otherwise."""

import json
import lzma
from pathlib import Path

from pydantic import BaseModel

from domain import events as e
from domain.engine.commands import KINDS
from domain.fixes import REVISION
from domain.rulesets import latest_ruleset
from domain.scenario import Scenario
from scenarios.loading.loader import shipped_scenario
from tests.test_every_scenario import UnrulyRoom

FOLDER = Path(__file__).parent / "golden"
DEFAULTS = FOLDER / "defaults.json"
_BETWEEN = b"\n\n"


def unruly_games_of(scenario):
    version = latest_ruleset(shipped_scenario(scenario).ruleset).version
    return FOLDER / f"{scenario}.unruly.rules-{version}.engine-{REVISION}.xz"


def keep(records, file):
    file.write_bytes(lzma.compress(_BETWEEN.join(records), preset=9 | lzma.PRESET_EXTREME))


def records_in(file):
    return lzma.decompress(file.read_bytes()).split(_BETWEEN)


def play_unruly_games(scenario):
    for seed in range(3):
        room = UnrulyRoom(scenario, seed)
        room.play(steps=170)
        yield room.top.record().strip()


def defaults_of(model):
    """Every default in it, at any depth, by its path in the JSON Schema."""
    schema = model.model_json_schema()
    classes = schema.get("$defs", {}) | {model.__name__: schema}
    return {
        f"{name}.{key}": member["default"]
        for name, each in classes.items()
        for key, member in each.get("properties", {}).items()
        if "default" in member and not isinstance(member["default"], dict)
    }


def option_defaults(ruleset):
    """Those that a game of this version gets, where a `Fix` has changed one since."""
    found = defaults_of(ruleset.rules)
    for version in sorted(ruleset.fixes, reverse=True):
        for fix in ruleset.fixes[version] if version > ruleset.version else ():
            found |= dict(_by_class(ruleset.rules, fix.old_defaults))
    return found


def record_defaults():
    """The record leaves a default out, so to change one would change what old records say."""
    models = (*e.PAYLOADS.values(), *KINDS.values(), Scenario)
    return {path: value for model in models for path, value in defaults_of(model).items()}


def pinned_defaults():
    return json.loads(DEFAULTS.read_text()) if DEFAULTS.exists() else {}


def _by_class(model, values):
    for key, value in values.items():
        inner = model.model_fields[key].annotation
        if isinstance(inner, type) and issubclass(inner, BaseModel):
            yield from _by_class(inner, value)
        else:
            yield f"{model.__name__}.{key}", value
