"""One simulated game. Nothing is recorded, but its seed plays the same game again as a branch."""

from collections.abc import Iterable
from functools import lru_cache, partial
from random import Random
from typing import Any

from domain import events as e
from domain.engine.bots import Bots, as_a_command
from domain.engine.commands.declaration import Envelope
from domain.engine.game import Game
from domain.engine.journal import NoPast
from domain.engine.ruleset import Interject
from domain.errors import Stale
from domain.fixes import REVISION
from domain.record import dice
from domain.rulesets import find_ruleset
from domain.scenario import Scenario
from domain.seats import ANALYST, UMPIRE
from domain.simulation.runs import MAX_ANSWERS, Run, Start
from domain.simulation.search import Search, SearchingBots
from domain.table_fold import without

_HEADER = {"game": "", "time": "", "seed_commitment": "", "seed_origin": "chosen"}


def play_runs(start: Start, seeds: Iterable[int]) -> list[Run]:
    set_up, briefs = _prepared(_as_json(start.scenario), start.ruleset_version)
    return [_play(set_up, start, seed, briefs) for seed in seeds]


def _as_json(scenario: Scenario) -> str:
    return scenario.model_dump_json(exclude={"files"}, exclude_defaults=True)


@lru_cache(4)
def _prepared(scenario: str, version: int) -> tuple[Game, dict[str, Scenario]]:
    """A worker is sent many small batches, and one table and one set of briefs serve them all."""
    return laid_out(Start(Scenario.model_validate_json(scenario), version)), {}


def laid_out(start: Start) -> Game:
    """No die is rolled in setting up."""
    scenario, version = start.scenario, start.ruleset_version
    ruleset = find_ruleset(scenario.ruleset, version)
    if ruleset is None:
        raise Stale(f"The rules ({scenario.ruleset}, version {version}) are not installed here.")
    rules = {"ruleset": ruleset.id, "ruleset_version": version, "scenario": scenario.id}
    created = e.GameCreated.model_validate(_HEADER | rules | {"dice": "seed", "revision": REVISION})
    return Game.create(created, ruleset, without(scenario.as_data(), "files"), dice.SeededLuck({}))


def other_answers(start: Start, prompt: int, seed: int) -> list[Any]:
    """What the search bot would consider there, knowing only what the seat did. The best first."""
    set_up, _ = _prepared(_as_json(start.scenario), start.ruleset_version)
    game, rng = _begun(set_up, start, dice.chosen_seed(seed)), Random(seed)
    search = Search(game, Bots(game, lambda _: rng), game.state.prompts[prompt], rng)
    return [answer for answer in search.first_answers() if not isinstance(answer, Interject)]


def _begun(set_up: Game, start: Start, seed: bytes) -> Game:
    luck = dice.SeededLuck({start.state.version + 1 if start.state else 1: seed})
    game = set_up.again(start.state or set_up.state, luck, past=NoPast())
    if start.state:
        fresh = {"parent": "", "dice": "fresh", "seat": ANALYST}
        game.branch_off(e.GameBranched.model_validate(_HEADER | fresh))
    if start.amend:
        game.handle(start.amend, Envelope(UMPIRE, ""))
    if start.first:
        prompt = game.state.prompts[start.first.prompt]
        game.handle(as_a_command(start.first.value, prompt), Envelope(prompt.seat, ""))
    return game


def played_out(start: Start, number: int) -> Game:
    """For whoever needs more of a run than a `Run` holds."""
    set_up, briefs = _prepared(_as_json(start.scenario), start.ruleset_version)
    return _to_the_end(set_up, briefs, start, number)[0]


def _to_the_end(
    set_up: Game, briefs: dict[str, Scenario], start: Start, number: int
) -> tuple[Game, int]:
    seed = dice.chosen_seed(number)
    game = _begun(set_up, start, seed)
    bots = SearchingBots(game, partial(dice.bot_rng, seed), start.at_random, briefs, start.styles)
    return game, bots.play(MAX_ANSWERS, "")


def _play(set_up: Game, start: Start, number: int, briefs: dict[str, Scenario]) -> Run:
    game, answers = _to_the_end(set_up, briefs, start, number)
    game.journal.unsaved.clear()  # Or the garbage collector would have to search them all.
    table, ending = game.state.table, game.state.ending
    tracks = {track: table.track(track) for track in table.tracks}
    winner = ending.winner if ending else None
    return Run(number, ending is not None, winner, table.turn, answers, tracks)
