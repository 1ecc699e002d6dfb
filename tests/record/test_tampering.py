"""No altered history is verified, whoever altered it and however well."""

import copy
import json
from collections import defaultdict
from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from domain import events as e
from domain.record.checkpoints import Checkpoint
from domain.record.leaves import Entry
from domain.record.receipts import Receipt
from domain.record.tree import Tree
from scenarios.loading.loader import shipped_ids
from tests.tabletop import SIGNER, Tabletop, audit, signed_record

pytestmark = [pytest.mark.seeded, pytest.mark.parametrize("scenario", shipped_ids())]

INPUTS = ("GameCreated", "ScenarioPart", "CommandGiven")
"""What replay is given. Everything else it must give back."""


class Played(NamedTuple):
    events: list
    seed: bytes
    receipts: list

    def signed(self, events):
        return signed_record(events, [self.seed])


@cache
def played(scenario):
    top = Tabletop(scenario, seed=2)
    while len(top.happened(e.DiceRolled)) < 4:
        top.autoplay(10)
    top.send("umpire", type="retract", to=top.state.version - 3, reason="A slip")
    top.autoplay(5).do("umpire", "end", {"reason": "Time"})
    events = [event.as_data() for event in top.events()]
    return Played(events, top.seed, list(receipts_for(events)))


def receipts_for(events):
    """As the server gives them, with the salts that `signed_record` uses."""
    entries = [Entry.of(event, n.to_bytes(16, "big")) for n, event in enumerate(events)]
    starts = [event["n"] - 1 for event in events if event["type"] == "CommandGiven"]
    tree = Tree().extended(entry.leaf for entry in entries[: starts[0]])
    for start, stop in zip(starts, [*starts[1:], len(events)], strict=True):
        before, tree = tree, tree.extended(entry.leaf for entry in entries[start:stop])
        note = SIGNER.sign(Checkpoint("test", tree.size, tree.root))
        yield Receipt.issue(note, before, entries[start:stop])


def scalars(holder):
    """Each as its holder and its key."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield from scalars(value) if isinstance(value, dict | list) else [(holder, key)]


def alter(holder, key):
    value = holder[key]
    others = {bool: lambda: not value, int: lambda: value + 1, str: lambda: f"{value}x"}
    holder[key] = others.get(type(value), lambda: 0)()


def change(items, i, rng):
    event = items[i].get("event", items[i])
    alter(*rng.choice(list(scalars(event["data"])) or [(event, "cause")]))


def drop(items, i, rng):
    del items[i]


def insert(items, i, rng):
    items.insert(i, copy.deepcopy(rng.choice(items)))


def swap(items, i, rng):
    other = rng.choice([each for each in range(len(items)) if each != i])
    items[i], items[other] = items[other], items[i]


def hide(items, i, rng):
    if "leaf" in items[i]:
        items[i] = {"leaf": items[i]["leaf"]}
    else:
        items[i]["audience"] = [] if items[i]["audience"] else "all"


def truncate(items, i, rng):
    del items[max(i, 1) :]


FORGERIES = pytest.mark.parametrize("forge", [change, drop, insert, swap, hide, truncate])


def test_the_untouched_record_verifies_with_every_receipt(scenario):
    game = played(scenario)
    assert audit(game.signed(game.events), receipts=game.receipts).verdict == "verified"


@FORGERIES
def test_a_crude_forgery_is_never_verified(scenario, forge, soak):
    game, rng = played(scenario), Random(scenario)
    for _ in range(25 if soak else 1):
        header, *lines, trailer = map(json.loads, game.signed(game.events).splitlines())
        forge(lines, i := rng.randrange(len(lines)), rng)
        record = "\n".join(map(json.dumps, (header, *lines, trailer))).encode()
        found = audit(record)
        is_a_secret_left_out = forge is hide and game.events[i]["audience"] != "all"
        assert found.verdict == ("incomplete" if is_a_secret_left_out else "failed"), i
        assert is_a_secret_left_out or found.first_bad_event <= max(i, 1) + 1


@FORGERIES
def test_receipts_catch_a_forgery_that_is_signed_with_the_real_key(scenario, forge, soak):
    game, rng = played(scenario), Random(scenario)
    for _ in range(25 if soak else 1):
        events = copy.deepcopy(game.events)
        forge(events, i := rng.randrange(len(events)), rng)
        for n, event in enumerate(events, start=1):
            event["n"] = n
        found = audit(game.signed(events), receipts=game.receipts[-1:])
        assert (found.verdict, found.checks[4].result) == ("failed", "failed"), i


def outputs_that_matter(event):
    data = event["data"]
    yield "audience", (event, "audience")
    if "faces" in data:
        yield "die", (data["faces"], 0)
    if event["type"] == "CardDrawn":
        yield "card", (data, "card")
    if data.get("modifiers"):
        yield "modifier", (data["modifiers"][0], "value")
    if "outcome" in data:
        yield "outcome", (data, "outcome")
    for scalar in scalars(data):
        yield "anything", scalar


def targets_in(events):
    targets = defaultdict(list)
    for event in events:
        for kind, target in outputs_that_matter(event):
            if kind == "audience" or event["type"] not in INPUTS:
                targets[kind].append((event["n"], *target))
    return targets


def test_replay_alone_catches_whatever_does_not_follow_from_the_commands(scenario, soak):
    game, rng = played(scenario), Random(scenario)
    kinds = targets_in(game.events)
    assert {"die", "outcome", "audience", "anything"} <= kinds.keys()
    for kind, targets in kinds.items():
        for chosen in rng.sample(range(len(targets)), min(len(targets), 40 if soak else 1)):
            events = copy.deepcopy(game.events)
            n, holder, key = targets_in(events)[kind][chosen]
            if kind == "audience":
                holder[key] = [] if holder[key] else "all"
            else:
                alter(holder, key)
            [replay] = [c for c in audit(game.signed(events)).checks if c.name == "replay"]
            assert replay.result == "failed", (kind, n, key)
