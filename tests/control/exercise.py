"""A small seminar game that uses every one of control's mechanisms."""

from domain.scenario import Scenario
from tests.tabletop import Tabletop

ACTION = [
    {"id": "what", "name": "What?"},
    {"id": "with", "name": "With", "kind": "pieces", "optional": True},
    {"id": "route", "name": "Route", "kind": "route", "optional": True},
]
EXERCISE = {
    "id": "ford",
    "name": "The ford",
    "ruleset": "seminar",
    "seats": [{"id": seat, "name": seat.title()} for seat in ("north", "south", "east")],
    "map": {"kind": "zones", "places": [{"id": p, "name": p.title()} for p in ("hill", "ford")]},
    "pieces": [
        {"id": "scouts", "kind": "infantry", "name": "Scouts", "owner": "north", "place": "hill"},
        {"id": "spy", "kind": "agent", "owner": "south", "place": "hill", "seen_by": ["south"]},
    ],
    "tracks": [{"id": "tension", "name": "Tension", "start": 3}],
    "clock": {"starts_at": "08:00", "rate": 2},
    "channels": [
        {"id": "control", "name": "Control", "kind": "control"},
        {"id": "rfi", "name": "Requests", "kind": "requests", "answer_within": 10},
        {"id": "talks", "name": "Talks", "through_control": True},
        {"id": "hotline", "name": "Hotline", "seats": ["north", "south"]},
        {"id": "news", "name": "News", "kind": "news"},
    ],
    "forms": [
        {
            "id": "orders",
            "name": "Orders",
            "fields": [
                {
                    "id": "effort",
                    "name": "Effort",
                    "kind": "allocation",
                    "options": ["Land", "Sea"],
                },
                {"id": "actions", "name": "Action", "kind": "list", "fields": ACTION},
            ],
        }
    ],
    "injects": [
        {"id": "storm", "at": "08:30", "sender": "The forecaster", "subject": "A storm"},
        {
            "id": "tip",
            "at": "H+1",
            "to": ["north"],
            "subject": "A tip",
            "effects": [{"show": {"piece": "spy"}}],
        },
        {"id": "riot", "when": {"track": "tension", "at_least": 5}, "subject": "A riot"},
        {"id": "envoy", "condition": "If nobody talks", "subject": "An envoy"},
    ],
    "tables": [
        {
            "id": "weather",
            "name": "Weather",
            "rows": [{"upto": 4, "result": "Fog"}, {"result": "Clear", "success": True}],
        }
    ],
    "rules": {"moves": 2, "sheet": "orders", "planning_minutes": 40},
}
SCENARIO = Scenario.model_validate(EXERCISE)


def planning():
    top = Tabletop(SCENARIO)
    top.do("umpire", "brief", {})
    return top


def orders(*actions):
    return {"effort": {"Land": 100}, "actions": [{"what": what} for what in actions]}


def verifies(top):
    top.do("umpire", "end", {"reason": "Enough"})
    top.assert_verifies()
