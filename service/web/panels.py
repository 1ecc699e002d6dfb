"""The panels on a seat's rail. Each has a template of the same name in `templates/panels/`."""

from collections.abc import Callable
from typing import NamedTuple

from domain.scenario import Scenario
from domain.seats import OBSERVER, WHITE_CELL
from projections.drawing.layout import Layout
from service.access.caller import Caller


class Panel(NamedTuple):
    id: str
    title: str
    icon: str
    """One of those in `browser/styles/icons.css`."""
    is_for: Callable[[Caller, Scenario], object] = lambda caller, scenario: True
    is_on_phone_bar: bool = False
    """On a phone, the others are under More."""


PANELS = (
    Panel("brief", "Brief", "brief", is_on_phone_bar=True),
    Panel("messages", "Messages", "message", is_on_phone_bar=True),
    Panel("moves", "Moves", "moves"),
    Panel("injects", "Injects", "inject", lambda caller, scenario: caller.seat in WHITE_CELL),
    Panel("deliberation", "Notes", "bookmark", lambda caller, scenario: caller.may == "record"),
    Panel("people", "People", "people", lambda caller, scenario: caller.seat != OBSERVER),
    Panel("forces", "Forces", "forces"),
    Panel("cards", "Cards", "cards", lambda caller, scenario: scenario.decks),
    # A game with no map has its facts on the stage.
    Panel("facts", "Facts", "facts", lambda caller, scenario: not Layout(scenario.map).is_empty),
    Panel("notebook", "Notebook", "bookmark", lambda caller, scenario: caller.seat in WHITE_CELL),
    Panel("branches", "Branches", "branch", lambda caller, scenario: caller.viewer.sees_everything),
    Panel("record", "Record", "record"),
)


def panels_for(caller: Caller, scenario: Scenario) -> list[Panel]:
    return [panel for panel in PANELS if panel.is_for(caller, scenario)]
