"""Two games that differ only in what a side has not detected tell that side the same.

Each pair is generated. What the side is told comes from one seed, and what is hidden from two.
"""

import json
import re
from itertools import zip_longest
from random import Random
from typing import get_args

import pytest

from projections.reports.datasets import TableName

SIDE, ALLY, ENEMY = "sealane-league", "coast-watch", "boreal-compact"
HIDDEN = ["halberd", "sleet", "narwhal", "skua", "marta"]

API = ["", "/events?limit=10000", "/story?limit=1000", "/board", "/scenario", "/tracks", "/facts"]
API += ["/arguments", "/phases", "/messages", "/luck", "/search?text=contact", "/report"]
API += ["/picture", "/picture?format=kml", *(f"/tables/{name}" for name in get_args(TableName))]
PAGES = ["", "/live", "/still", "/projector"]

HASHES_AND_TIMES = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.Z+]*|\d\d:\d\d UTC"
    r"|[0-9a-f]{12,}|[\w+/]{40,}=*|\+[0-9a-f]{8}\+"
    r"""|\b(?:game|room|left|now|at)(?:"|&#34;): ?\d+"""  # The clock runs in real time.
)


def somewhere(rng):
    return f"{rng.randint(61, 73)}N {rng.randint(0, 20)}E"


class Twin:
    def __init__(self, server, told, hidden):
        self.game = server.new_game("northern-passage", seed=hidden)
        self.told, self.hidden = Random(told), Random(hidden)

    def play_a_move(self):
        game = self.game
        self.change_the_truth()
        game.answer("umpire", self.reports())
        game.answer("umpire", {})
        self.hand_in(ENEMY, self.hidden, HIDDEN)
        self.hand_in(ALLY, self.hidden, ["petrel", "tern"])
        aim = self.told.choice(game.view(SIDE)["contacts"])["id"]
        self.act(SIDE, "mark-map", {"shape": "guess", "points": [somewhere(self.told)]})
        self.act(SIDE, "pass-contacts", {"contacts": [aim], "to": [ALLY]})
        self.hand_in(SIDE, self.told, ["lantern"], against=aim)
        while (kind := game.prompt("umpire")["kind"]) != "release-contacts":
            game.answer("umpire", {"outbrief": {}, "go-on": "next-move"}.get(kind, True))

    def change_the_truth(self):
        rng = self.hidden
        added = {"name": "Wraith", "kind": "submarine", "owner": ENEMY, "place": somewhere(rng)}
        effects = [{"move": {"piece": piece, "to": somewhere(rng)}} for piece in HIDDEN]
        effects += [{"place": added}, {"change": {"piece": "narwhal", "status": "damaged"}}]
        # What the enemy has found of this side is hidden too.
        effects += [{"grant-contacts": {"pieces": ["amber"], "to": [ENEMY]}}]
        chosen = rng.sample(effects, rng.randint(1, len(effects)))
        self.game.send("umpire", type="ruling", reason="Fog", effects=chosen, audience=[ENEMY])

    def reports(self):
        """Behind each is any piece or none, and they are released in any order."""
        reports = []
        for _ in range(self.told.randint(2, 4)):
            kind, place = self.told.choice(["frigate", "submarine"]), somewhere(self.told)
            said = {"to": [SIDE], "place": place, "kind": kind, "age": self.told.randint(0, 1)}
            behind = self.hidden.choice([*HIDDEN[:2], None])
            reports.append({"grant": said | {"pieces": [behind]}} if behind else {"plant": said})
        return self.hidden.sample(reports, len(reports))

    def hand_in(self, seat, rng, pieces, **more):
        orders = [
            {"what": "Search", "with": [rng.choice(pieces)], "route": [somewhere(rng)], **more}
            for _ in range(rng.randint(1, 3))
        ]
        self.game.answer(seat, {"intent": "Find them", "orders": orders})

    def act(self, seat, action, value):
        self.game.send(seat, type="act", action=action, value=value)

    def everything_told(self):
        game, chair = self.game, f"/games/{self.game.id}/{SIDE}"
        replies = {path: game.call(SIDE, "GET", path) for path in API}
        replies |= {f"@{p}": game.server.call("GET", chair + p, game.tokens[SIDE]) for p in PAGES}
        assert {path for path, reply in replies.items() if reply.status_code != 200} == set()
        replies["as another"] = game.call(SIDE, "GET", f"/picture?as={ENEMY}")
        for guess in ("narwhal", f"{ENEMY}-contact-1", f"added-for-{ENEMY}-turn-1", "nothing"):
            value = {"contacts": [guess]}
            replies[guess] = game.try_to(SIDE, type="act", action="drop-contacts", value=value)
            assert replies[guess].is_client_error
        record = map(json.loads, game.record(SIDE).splitlines())
        told = {path: f"{reply.status_code} {reply.text}" for path, reply in replies.items()}
        told["record"] = json.dumps([line["event"] for line in record if "event" in line])
        return {path: text.replace(game.id, "") for path, text in told.items()}

    def event_numbers(self):
        numbers = [event[key] for event in self.game.events(SIDE) for key in ("n", "cause")]
        return [*numbers, self.game.view(SIDE)["version"]]


def differences(one, other):
    """Only an event's number may differ, and then it must be the same event's."""
    renumbered = {
        (str(a), str(b)) for a, b in zip(*map(Twin.event_numbers, (one, other)), strict=True)
    }
    here, there = one.everything_told(), other.everything_told()
    for path in here:
        words = (re.split(r"(\d+)", HASHES_AND_TIMES.sub("", told[path])) for told in (here, there))
        before = ""
        for pair in zip_longest(*words, fillvalue="(the end)"):
            if pair[0] != pair[1] and pair not in renumbered:
                yield path, before[-80:], pair[0][:80], pair[1][:80]
                break
            before = before[-80:] + pair[0]


@pytest.mark.seeded
def test_a_side_cannot_tell_twins_apart_until_it_is_told_something(server, soak):
    for seed in range(20 if soak else 1):
        twins = [Twin(server, seed, 1000 + 2 * seed + each) for each in (0, 1)]
        for twin in twins:
            twin.game.answer("umpire", True)
            twin.play_a_move()
            twin.play_a_move()
        truths = [twin.game.view()["pieces"] for twin in twins]
        assert truths[0] != truths[1]
        assert "\n".join(map(str, differences(*twins))) == ""

    for twin, place in zip(twins, ("70N 1E", "70N 2E"), strict=True):
        twin.act("umpire", "plant-contact", {"to": [SIDE], "place": place})
    assert {"", "/picture", "/report", "@/live", "record"} <= {d[0] for d in differences(*twins)}
