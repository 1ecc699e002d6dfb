"""What `simulate --compare` is to try."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from domain.errors import Malformed, shortened
from domain.scenario import Scenario
from domain.values import merged
from scenarios.formats.files import File
from scenarios.loading.plans import read_plan
from service.analysis.questions import MAX_TREATMENTS
from service.cli.asking import options_in

_NUMBER = r"-?\d{1,15}"
_RANGE = re.compile(rf"({_NUMBER})\.\.({_NUMBER})(?:\.\.([1-9]\d{{0,14}}))?")
_SEVERAL = re.compile(rf"{_NUMBER}(, ?{_NUMBER})+")


def comparisons_in(given: Iterable[str], rule_options: Collection[str]) -> dict[str, Any]:
    """As members of a simulation's question. The settings all go into every treatment."""
    common: dict[str, Any] = {}
    treatments: dict[str, Any] = {}
    sweeps = []
    for each in given:
        key, equals, value = each.partition("=")
        if not equals and Path(each).is_file():
            treatments |= _treatments_in(Path(each))
        elif values := _swept(value):
            sweeps.append({"key": _in_full(key, rule_options), "values": values})
        else:
            setting = f"{_in_full(key, rule_options)}={value}" if equals else each
            common = merged(common, options_in([setting], "--compare"))
    if len(sweeps) > 1 or (sweeps and common.keys() - {"rules"}):
        raise Malformed("--compare sweeps one thing at a time, with nothing beside it but rules.")
    options = common.pop("rules") if isinstance(common.get("rules"), dict) else {}
    treatments = {name: merged(common, changes) for name, changes in treatments.items()}
    alone = {"": common} if common else {}
    return {
        "compare": options,
        "treatments": treatments or alone,
        "sweep": next(iter(sweeps), None),
    }


def _in_full(key: str, rule_options: Collection[str]) -> str:
    """A rule option goes by its bare name. `scenario.` is for a section that has one's name."""
    first, _, rest = (key := key.strip()).partition(".")
    if first == "scenario":
        return rest
    return key if first in Scenario.model_fields and first not in rule_options else f"rules.{key}"


def _swept(value: str) -> list[int]:
    if _SEVERAL.fullmatch(value):
        return [int(each) for each in value.split(",")]
    if not (found := _RANGE.fullmatch(value)):
        return []
    values = range(int(found[1]), int(found[2]) + 1, int(found[3] or 1))
    if not 0 < len(values) <= MAX_TREATMENTS:
        raise Malformed(
            f"A sweep rises through 1 to {MAX_TREATMENTS} values, unlike {shortened(value)}."
        )
    return list(values)


def _treatments_in(path: Path) -> dict[str, Any]:
    """A study's plan, or else one treatment's changes."""
    file = File.at(path)
    if "treatments" not in (root := file.yaml()).members:
        return {path.stem: root.data}
    return {each.name: each.changes for each in read_plan(file).treatments if each.changes}
