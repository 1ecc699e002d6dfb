"""The game systems: a folder each, which exports a `Ruleset`.

Another package adds one with an entry point, named for the ruleset, that points at such a module.
"""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pkgutil import iter_modules
from typing import Any

from domain.engine.ruleset import Ruleset
from domain.errors import NotFound, RulesFault, require_known

ENTRY_POINTS = "whitecell.rulesets"


@cache
def ruleset_modules() -> dict[str, str]:
    """By ruleset. A package can't take the place of one of ours."""
    ours = {
        each.name.replace("_", "-"): f"{__name__}.{each.name}" for each in iter_modules(__path__)
    }
    added = {point.name: point.module for point in entry_points(group=ENTRY_POINTS)}
    return dict(sorted((added | ours).items()))


def ruleset_ids() -> list[str]:
    return list(ruleset_modules())


@cache
def _versions_of(ruleset: str) -> dict[int, Ruleset[Any]]:
    module = ruleset_modules()[ruleset]
    try:
        exports = vars(import_module(module)).values()
    except Exception as error:
        raise RulesFault(f"The ruleset '{ruleset}' failed to load: {error!r}.") from error
    found = (export for export in exports if isinstance(export, Ruleset))
    latest_first = sorted((each for each in found if each.id == ruleset), key=lambda r: -r.version)
    versions = {each.version: each for export in latest_first for each in export.every_version()}
    if not versions:
        raise RulesFault(f"The module {module} exports no Ruleset with the id '{ruleset}'.")
    return versions


def find_ruleset(ruleset: str, version: int) -> Ruleset[Any] | None:
    return _versions_of(ruleset).get(version) if ruleset in ruleset_ids() else None


def latest_ruleset(ruleset: str) -> Ruleset[Any]:
    require_known("ruleset", ruleset, ruleset_ids(), NotFound)
    versions = _versions_of(ruleset)
    return versions[max(versions)]
