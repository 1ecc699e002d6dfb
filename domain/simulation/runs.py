"""Where a simulated game starts, and what comes of it."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from domain.engine.commands.amending import Amend
from domain.scenario import Scenario
from domain.state import State

MAX_ANSWERS = 20_000
"""A game that takes more than this is counted as unfinished."""


class Reply(NamedTuple):
    """An answer that is given before the bots take over."""

    prompt: int
    value: Any


class Start(NamedTuple):
    """With no `state`, the scenario's own start. Seats in `at_random` ignore their bot's policy."""

    scenario: Scenario
    ruleset_version: int
    state: State | None = None
    at_random: tuple[str, ...] = ()
    styles: Mapping[str, str] = {}
    first: Reply | None = None
    amend: Amend | None = None
    """What brings the table of the `state` into line with a scenario that has been changed."""


class Run(NamedTuple):
    seed: int
    ended: bool
    winner: str | None
    turns: int
    answers: int
    tracks: dict[str, int]


def seed_of_run(seed: int, run: int) -> int:
    """Small enough for any JSON reader, and unrelated to any other run's."""
    return int.from_bytes(sha256(f"{seed}/{run}".encode()).digest()[:6], "big")
