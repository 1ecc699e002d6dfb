"""A served game whose northern cell has roles, and people to join it."""

import json
from copy import deepcopy

from tests.control.exercise import EXERCISE
from tests.server import Hosted

ROLES = [
    {"id": "chief", "name": "Chief", "may": "release", "brief": "Only the chief knows of the ford"},
    {"id": "planner", "name": "Planner", "may": "draft", "channels": ["rfi"]},
    {"id": "visitor", "name": "Visitor", "may": "read"},
    {"id": "rapporteur", "name": "Rapporteur", "may": "record"},
]


class Room(Hosted):
    """Once somebody has joined, their name stands where a seat's would."""

    def __init__(self, game):
        vars(self).update(vars(game))
        self.invitations = {seat["id"]: seat["invitation"] for seat in self.get("umpire", "/seats")}
        self.ids = {}

    @classmethod
    def opened_on(cls, server):
        scenario = deepcopy(EXERCISE)
        scenario["seats"][0]["roles"] = ROLES
        files = {"files": ("ford.yaml", json.dumps(scenario))}
        game = Hosted(server, server.call("POST", "/v1/uploads/games", files=files))
        game.answer("umpire", True)
        game.answer("umpire", {})
        return cls(game)

    def knock(self, code, **asked):
        return self.server.call("POST", f"/v1/games/{self.id}/members", code, json=asked)

    def join(self, name, seat, role=None):
        reply = self.knock(self.invitations[seat], name=name, role=role)
        assert reply.status_code == 201, reply.text
        member = reply.json()["member"]
        self.tokens[name], self.ids[name] = reply.json()["token"], member["id"]
        return member

    def change(self, by, name, **changes):
        return self.call(by, "PATCH", f"/members/{self.ids[name]}", json=changes).status_code

    def write(self, sender, channel="control", **message):
        return self.try_to(sender, type="message", channel=channel, **{"text": "Hello"} | message)
