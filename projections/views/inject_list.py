"""Control's timeline of injects."""

from typing import Literal

from pydantic import Field

from domain import events as e
from domain.exercise import Inject
from domain.scenario import Scenario
from domain.session.injects import Injects, Progress, as_planned
from domain.values import Model


class Firing(Model):
    message: int | None
    game_time: str


class InjectView(Model):
    inject: Inject = Field(description="As it now stands. `plan-inject` changes these keys")
    state: Literal["scheduled", "waiting", "held", "fired"] = Field(
        description="One that is waiting needs control's word"
    )
    held_because: str
    due: int | None = Field(description="On the clock's `game` reading")
    cue: str = Field(description="What it waits for, in words")
    fired: list[Firing]
    response: e.InjectResponse | None
    note: str


def inject_list(scenario: Scenario, injects: Injects) -> list[InjectView]:
    """In the order of their times. One that has none stays after the one above it."""
    placed, above = [], 0
    for name, inject in as_planned(scenario, injects).items():
        view = _view(inject, injects.get(name, Progress()), scenario)
        above = above if view.due is None else view.due
        placed.append((above, view))
    return [view for _, view in sorted(placed, key=lambda each: each[0])]


def _view(inject: Inject, progress: Progress, scenario: Scenario) -> InjectView:
    calendar, marked = scenario.calendar, progress.marked
    due = calendar.read(inject.at) if inject.at else None
    cues = [calendar.label(due) if due is not None else "", inject.turn and f"turn {inject.turn}"]
    if when := inject.when:
        bound = f"at most {when.at_most}" if when.at_least is None else f"at least {when.at_least}"
        cues.append(f"{scenario.track_by_id[when.track].name} {bound}")
    to_come = "scheduled" if inject.fires_by_itself else "waiting"
    return InjectView.model_validate(
        {
            "inject": inject,
            "state": "held" if progress.held else "fired" if progress.is_spent else to_come,
            "held_because": progress.held_because if progress.held else "",
            "due": due,
            "cue": ", ".join(map(str, filter(None, (*cues, inject.condition)))),
            "fired": [
                Firing(message=each.message, game_time=calendar.label(each.game_time))
                for each in progress.fired
            ],
            "response": marked and marked.response,
            "note": marked.note if marked else "",
        }
    )
