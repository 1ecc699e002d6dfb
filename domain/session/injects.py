"""What control has done with each inject of the scenario's list."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from domain import events as e
from domain.exercise import Inject
from domain.scenario import Scenario

_ITS_CUE = {"at", "turn", "when"}


class Progress(NamedTuple):
    """An inject `is_spent` once it has fired, until it is given a new time."""

    changes: Mapping[str, Any] = {}
    held: bool = False
    held_because: str = ""
    is_spent: bool = False
    fired: tuple[e.InjectFired, ...] = ()
    marked: e.InjectMarked | None = None


Injects = Mapping[str, Progress]


def fold_injects(injects: Injects, data: e.Payload) -> Injects:
    if not isinstance(data, e.InjectPlanned | e.InjectFired | e.InjectMarked):
        return injects
    now = injects.get(data.inject, Progress())
    match data:
        case e.InjectPlanned():
            now = now._replace(
                changes={**now.changes, **data.changes},
                held=now.held if data.held is None else data.held,
                held_because=data.reason,
                is_spent=now.is_spent and _ITS_CUE.isdisjoint(data.changes),
            )
        case e.InjectFired():
            now = now._replace(held=False, is_spent=True, fired=(*now.fired, data))
        case e.InjectMarked():
            now = now._replace(marked=data)
    return {**injects, data.inject: now}


def as_planned(scenario: Scenario, injects: Injects) -> dict[str, Inject]:
    """The scenario's, with control's changes and additions."""
    planned = dict(scenario.inject_by_id)
    for name, progress in injects.items():
        if progress.changes:
            planned[name] = amended(planned.get(name), name, progress.changes)
    return planned


def amended(inject: Inject | None, name: str, changes: Mapping[str, Any]) -> Inject:
    return Inject.model_validate({**(inject.as_data() if inject else {}), **changes, "id": name})
