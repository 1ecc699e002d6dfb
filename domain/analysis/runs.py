"""One simulated game. Nothing is recorded, but its seed plays the same game again as a branch."""

from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from domain import events as e
from domain.engine.bots import Bots
from domain.engine.game import Game
from domain.engine.journal import NoPast
from domain.errors import Stale
from domain.record import dice
from domain.rulesets import find_ruleset
from domain.scenario import Scenario
from domain.seats import ANALYST
from domain.state import State

MAX_ANSWERS = 20_000
"""A game that takes more than this is counted as unfinished."""


class Start(NamedTuple):
    """With no `state`, the scenario's own start. Seats in `at_random` ignore their bot's policy."""

    scenario: Scenario
    ruleset_version: int
    state: State | None = None
    at_random: tuple[str, ...] = ()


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


def play_runs(start: Start, seeds: Iterable[int]) -> list[Run]:
    briefs: dict[str, Scenario] = {}
    return [_play(start, seed, briefs) for seed in seeds]


def _play(start: Start, number: int, briefs: dict[str, Scenario]) -> Run:
    seed = dice.chosen_seed(number)
    game = _set_going(start, seed)
    bots = Bots(game, partial(dice.whims, seed), start.at_random, briefs)
    answers = bots.play(MAX_ANSWERS, "")
    table, ending = game.state.table, game.state.ending
    tracks = {track: table.track(track) for track in table.tracks}
    winner = ending.winner if ending else None
    return Run(number, ending is not None, winner, table.turn, answers, tracks)


def _set_going(start: Start, seed: bytes) -> Game:
    scenario, version, state, _ = start
    ruleset = find_ruleset(scenario.ruleset, version)
    if ruleset is None:
        raise Stale(f"The rules ({scenario.ruleset}, version {version}) are not installed here.")
    header = {"game": "", "time": "", "seed_commitment": "", "seed_origin": "chosen"}
    if state is None:
        rules = {"ruleset": ruleset.id, "ruleset_version": version, "scenario": scenario.id}
        created = e.GameCreated.model_validate(header | rules | {"dice": "seed"})
        return Game.create(created, ruleset, scenario.as_data(), dice.SeededLuck({1: seed}))
    game = Game(ruleset, scenario, dice.SeededLuck({state.version + 1: seed}), NoPast(), state)
    fresh = {"parent": "", "dice": "fresh", "seat": ANALYST}
    game.branch_off(e.GameBranched.model_validate(header | fresh))
    return game
