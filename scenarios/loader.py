"""Finding a scenario, reading it, and checking it against its ruleset."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from domain.errors import Malformed, NotFound, dotted, problems, shortened, suggestion
from domain.rulesets import latest_ruleset
from domain.scenario import Problem, Scenario
from scenarios.files import Document, Location, read_yaml

SHIPPED = Path(__file__).parent
SCENARIO_FILE = "scenario.yaml"

_MOST_PROBLEMS_SHOWN = 20


def shipped_ids() -> list[str]:
    return sorted(file.parent.name for file in SHIPPED.glob(f"*/{SCENARIO_FILE}"))


def shipped_scenario(name: str) -> Scenario:
    """Only by id: this never opens a path that a caller names."""
    if name not in shipped_ids():
        hint = suggestion(name, shipped_ids())
        raise NotFound(f"There is no scenario '{shortened(name)}'. {hint}")
    return _read_shipped(name)


def scenario_file(name: str) -> Path:
    """A shipped id, a YAML file, or a folder with a `scenario.yaml`."""
    if name in shipped_ids():
        return SHIPPED / name / SCENARIO_FILE
    path = Path(name)
    if not path.exists():
        hint = suggestion(name, shipped_ids())
        raise NotFound(f"There is no scenario or file '{shortened(name, 200)}'. {hint}")
    return path / SCENARIO_FILE if path.is_dir() else path


def read_scenario(path: Path) -> Scenario:
    document = read_yaml(path)
    data = document.data
    if not isinstance(data, dict):
        raise Malformed(f"{path} is not a scenario: it should hold keys such as 'id' and 'seats'.")
    data, sources = _with_includes(document)
    scenario, found = _checked(data)
    if scenario is None:
        told = (_source_of(at, sources).point_at(at, why) for at, why in found)
        raise Malformed(_listed(told, len(found)))
    return scenario


def customised(
    scenario: Scenario, options: Mapping[str, Any] | None = None, seats: Iterable[str] = ()
) -> Scenario:
    """With some of its `rules` changed, and some of its optional seats in play."""
    seats = list(seats)
    if not options and not seats:
        return scenario
    data = scenario.as_data()
    known = {seat["id"]: seat for seat in data["seats"]}
    for seat in seats:
        if seat not in known:
            raise Malformed(f"There is no seat '{shortened(seat)}'. {suggestion(seat, known)}")
        known[seat].pop("optional", None)
    changed, found = _checked(data | {"rules": _overlaid(scenario.rules, options or {})})
    if changed is None:
        raise Malformed(_listed((f"{dotted(at)}: {why}" for at, why in found), len(found)))
    return changed


@cache
def _read_shipped(name: str) -> Scenario:
    return read_scenario(scenario_file(name))


def _with_includes(document: Document) -> tuple[dict[str, Any], list[Document]]:
    """`include` names files beside this one. Their keys merge at any depth, but never clash."""
    data = dict(document.data)
    names = data.pop("include", [])
    sources = [document]
    for index, name in enumerate(names if isinstance(names, list) else [names]):
        folder = document.path.parent
        path = folder / str(name)
        if not path.resolve().is_relative_to(folder.resolve()):
            message = "An included file must be inside the scenario's folder."
            raise Malformed(document.point_at(("include", index), message))
        part = read_yaml(path)
        if not isinstance(part.data, dict):
            raise Malformed(f"{path} should hold a scenario's keys, such as 'map'.")
        data = _merged(data, part.data, part, ())
        sources.append(part)
    return data, sources


def _merged(base: Any, more: Any, part: Document, at: Location) -> dict[str, Any]:
    if not isinstance(base, dict) or not isinstance(more, dict):
        raise Malformed(part.point_at(at, "Another file already gives this key."))
    shared = {key: _merged(base[key], more[key], part, (*at, key)) for key in more if key in base}
    return base | more | shared


def _source_of(at: Location, sources: list[Document]) -> Document:
    """The file that gives the most of this path."""
    return max(sources, key=lambda file: sum(at[: n + 1] in file.lines for n in range(len(at))))


def _checked(data: dict[str, Any]) -> tuple[Scenario | None, list[Problem]]:
    try:
        scenario = Scenario.model_validate(data)
        found = latest_ruleset(scenario.ruleset).problems(scenario)
    except ValidationError as error:
        return None, problems(error)
    except NotFound as refusal:
        return None, [(("ruleset",), refusal.message)]
    return None if found else scenario, found


def _overlaid(base: Any, changes: Any) -> Any:
    if not isinstance(base, Mapping) or not isinstance(changes, Mapping):
        return changes
    return {**base, **{key: _overlaid(base.get(key), value) for key, value in changes.items()}}


def _listed(lines: Iterable[str], count: int) -> str:
    shown = list(lines)[:_MOST_PROBLEMS_SHOWN]
    more = [f"There are {count - len(shown)} more problems."] if count > len(shown) else []
    return "\n".join(shown + more)
