"""The game systems: a folder each, which exports a `Ruleset` for every version it has had."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from domain.engine.ruleset import Ruleset
from domain.errors import NotFound, shortened, suggestion


def ruleset_ids() -> list[str]:
    return [folder.name.replace("_", "-") for folder in iter_modules(__path__)]


@cache
def _versions_of(ruleset: str) -> dict[int, Ruleset[Any]]:
    exports = vars(import_module(f"{__name__}.{ruleset.replace('-', '_')}")).values()
    found = (export for export in exports if isinstance(export, Ruleset))
    return {each.version: each for each in found if each.id == ruleset}


def find_ruleset(ruleset: str, version: int) -> Ruleset[Any] | None:
    return _versions_of(ruleset).get(version) if ruleset in ruleset_ids() else None


def latest_ruleset(ruleset: str) -> Ruleset[Any]:
    if ruleset not in ruleset_ids():
        hint = suggestion(ruleset, ruleset_ids())
        raise NotFound(f"There is no ruleset '{shortened(ruleset)}'. {hint}")
    versions = _versions_of(ruleset)
    return versions[max(versions)]
