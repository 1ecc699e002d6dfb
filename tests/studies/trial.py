"""A small study of a small matrix game, and the people who play it."""

import json

from domain.record.checkpoints import VerifierKey
from tests.members.cells import Room
from tests.server import Hosted

SCENARIO = {
    "id": "ford",
    "name": "The ford",
    "ruleset": "matrix",
    "seats": [
        {"id": "north", "name": "North", "brief": "Hold the ford"},
        {"id": "south", "name": "South", "brief": "Cross it"},
    ],
    "map": {
        "kind": "zones",
        "places": [{"id": "bank", "name": "Bank"}, {"id": "hill", "name": "Hill"}],
    },
    "pieces": [
        {
            "id": "guard",
            "kind": "infantry",
            "owner": "north",
            "place": "bank",
            "traits": {"men": 5},
        },
        {"id": "scouts", "kind": "cavalry", "owner": "south", "place": "hill"},
    ],
    "tracks": [{"id": "tension", "name": "Tension", "start": 3, "min": 0, "max": 10}],
    "rules": {"turns": 2},
}
FORMS = [
    {
        "id": "views",
        "name": "Your views",
        "fields": [
            {"id": "trust", "name": "Trust?", "kind": "scale", "options": ["Low", "Some", "High"]},
            {"id": "why", "name": "Why?", "optional": True},
        ],
    },
    {
        "id": "guesses",
        "name": "What will happen?",
        "fields": [
            {"id": "brink", "name": "Will tension reach 8?", "kind": "forecast"},
            {"id": "rain", "name": "Will it rain?", "kind": "forecast", "optional": True},
        ],
    },
]
PLAN = {
    "name": "Does a warning calm the ford?",
    "questions": ["Does a warning calm the ford?"],
    "treatments": [
        {"id": "control", "name": "Control group"},
        {
            "id": "warned",
            "name": "Warned group",
            "changes": {"seats": {"north": {"brief": "Beware"}}},
        },
    ],
    "outcomes": [
        {"id": "tension", "name": "Tension", "track": "tension"},
        {"id": "brink", "name": "Brink", "track": "tension", "take": "highest", "at_least": 8},
        {"id": "trust", "name": "Trust", "answer": "after/trust"},
        {"id": "threats", "name": "Threats", "code": "threat"},
    ],
    "plays": 8,
    "seed": 7,
    "dice": "seed",
    "forms": FORMS,
    "questionnaires": [
        {"id": "before", "form": "guesses", "when": "before", "events": {"brink": "brink"}},
        {"id": "midway", "form": "views", "when": "during", "turn": 2, "seats": ["north"]},
        {"id": "after", "form": "views", "when": "after"},
    ],
    "codebook": [
        {"id": "threat", "name": "Threat", "definition": "Says that harm will follow."},
        {"id": "offer", "name": "Offer", "definition": "Gives something up."},
    ],
}


class Table(Room):
    def __init__(self, server, game):
        seats = server.call("GET", f"/v1/games/{game}/seats").json()
        self.server, self.id, self.tokens = server, game, {s["id"]: s["token"] for s in seats}
        super().__init__(self)

    def set_tension(self, to):
        effects = [{"track": {"track": "tension", "to": to}}]
        self.send("umpire", type="ruling", reason="Events", effects=effects)

    def play(self, tension, *notes):
        """`notes` are each a person and their words."""
        self.answer("umpire", True)
        for person, text in notes or [("north", "We hold")]:
            self.send(person, type="note", text=text)
        self.set_tension(tension)
        self.send("umpire", type="end", reason="Time")


class Trial:
    def __init__(self, server, **changes):
        self.server, self.plan = server, PLAN | changes
        self.reply = self.register(server, self.plan)
        assert self.reply.status_code == 201, self.reply.text
        self.id = self.reply.json()["id"]

    @staticmethod
    def register(server, plan):
        files = {"plan": ("plan.yaml", json.dumps(plan))}
        files |= {} if "branch" in plan else {"files": ("ford.yaml", json.dumps(SCENARIO))}
        return server.call("POST", "/v1/uploads/studies", files=files)

    def call(self, method, path="", **settings):
        return self.server.call(method, f"/v1/studies/{self.id}{path}", **settings)

    def get(self, path="", **settings):
        return self.call("GET", path, **settings).raise_for_status().json()

    def revise(self, plan):
        return self.call("PUT", f"/plan?edition={self.get()['edition']}", json=plan)

    def start(self, plays, **asked):
        reply = self.call("POST", "/plays", json={"plays": plays, **asked})
        assert reply.status_code == 200, reply.text
        return [Table(self.server, game) for game in reply.json()["games"]]

    def treatments(self):
        return {play["game"]: play["treatment"] for play in self.get("/plays")}

    def file(self, name):
        return self.call("GET", f"/files/{name}").raise_for_status().content


def stray_game(server, **settings):
    files = {"files": ("ford.yaml", json.dumps(SCENARIO))}
    data = {"settings": json.dumps({"seed": 1, **settings})}
    return Hosted(server, server.call("POST", "/v1/uploads/games", files=files, data=data))


def key_of(server):
    return VerifierKey.parse(server.call("GET", "/v1/key").json()["key"])
