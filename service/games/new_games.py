"""Making games: from a scenario, as a branch, or to carry on after an ending."""

import secrets
from base64 import b64decode
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple

from domain import events as e
from domain.engine import history
from domain.engine.bots import require_playable
from domain.engine.commands.declaration import Envelope
from domain.engine.commands.dice import SetDice
from domain.engine.commands.notes import NoteBranch
from domain.engine.commands.trust import waiting_for_dice
from domain.engine.commands.umpiring import MAX_AUTOPLAY
from domain.engine.game import Game
from domain.errors import Forbidden, Stale
from domain.fixes import REVISION
from domain.record import dice
from domain.record.tree import Tree
from domain.rulesets import latest_ruleset
from domain.scenario import Scenario
from domain.seats import OBSERVER, STAFF, UMPIRE
from domain.simulation.runs import Start
from domain.simulation.search import SearchingBots
from domain.simulation.what_if import WhatIf
from scenarios.loading.scripts import Playable
from service.access.caller import Caller
from service.games.live_games import LiveGame
from service.games.long_play import LongPlay
from service.games.shared_dice import SharedDice
from service.games.stores import Service
from service.runtime.wall_clock import now
from service.store.access import Access, with_styles
from service.store.draws import Draws
from service.store.games import StoredPast, retrying
from service.store.idempotency import Claim
from service.store.rows import Row
from service.store.snapshots import LoadedGame

MAX_ANSWERS_TO_FINISH = 100_000


class Opened(NamedTuple):
    """A new game, or a branch of `parent` at `at`. `outcome` is what its maker had to report."""

    id: str
    tokens: dict[str, str]
    at: int = 0
    parent: str = ""
    outcome: Mapping[str, Any] = {}


class Terms(NamedTuple):
    """What a new game and a branch have in common. With `finish`, bots play it to the end.

    While they finish it, the seats `at_random` ignore their policy.
    """

    name: str = ""
    person: str | None = None
    seed: int | None = None
    bots: Sequence[str] = ()
    finish: bool = False
    at_random: Sequence[str] = ()
    claim: Claim | None = None
    outcome: Callable[[], Mapping[str, Any]] = dict
    """Asked once the game has been played, and kept for a request that is sent again."""

    styles: Mapping[str, str] = {}
    also: Callable[[Access], Sequence[Row]] | None = None
    """More rows to store with it, given who may open it."""


class _Amended(NamedTuple):
    start: Start
    source: e.DiceSource


@dataclass
class NewGames(Service):
    _long_play: LongPlay
    _dice: SharedDice
    _draws: Draws

    def create(
        self,
        scenario: Scenario,
        source: e.DiceSource,
        terms: Terms,
        script: Iterable[Playable] = (),
    ) -> Opened:
        """If any step of the script is refused, nothing is stored."""
        made = self._made_for(terms.claim)
        return made or self._long_play.do(
            None, self._create, scenario, source, terms, tuple(script)
        )

    def _create(
        self, scenario: Scenario, source: e.DiceSource, terms: Terms, script: Iterable[Playable]
    ) -> Opened:
        self._long_play.expect(MAX_ANSWERS_TO_FINISH if terms.finish else 0)
        game_id, seed, header = self._new_game(terms)
        ruleset = latest_ruleset(scenario.ruleset)
        created = e.GameCreated(
            scenario=scenario.id,
            ruleset=ruleset.id,
            ruleset_version=ruleset.version,
            dice=source,
            revision=REVISION,
            **header,
        )
        data = scenario.as_data()
        files = data.pop("files", {})
        game = Game.create(created, ruleset, data, dice.SeededLuck({1: seed}))
        game.naming = self._live.people.naming(game_id)
        for step in script:
            step.play(game, now())
            self._dice.deal(game_id, game, now())
        live_game = LiveGame(game_id, game, Tree(), seed)
        self._let_bots_play(live_game, terms)
        for content in files.values():
            self._files.put(b64decode(content))
        return retrying(lambda: self._made_for(terms.claim) or self._open(live_game, terms))

    def branch(self, caller: Caller, at: int, again: e.DiceAgain, terms: Terms) -> Opened:
        return self._long_play.do(None, self._branch, caller, at, again, terms)

    def amended_branch(
        self, caller: Caller, start: Start, source: e.DiceSource, terms: Terms
    ) -> Opened:
        """From the caller's own event, with the scenario of `start` and fresh dice."""
        assert start.state
        amended = _Amended(start, source)
        return self._branch(caller, start.state.version, "fresh", terms, amended=amended)

    def what_if(self, caller: Caller, change: WhatIf, terms: Terms) -> Opened:
        """If the change is refused, no branch is made."""
        caller.require_full_sight("ask what if")
        if (owner := self._games.owner(caller.game, change.at)) != caller.game:
            raise Stale(f"That event is inherited from game {owner}. Ask it there.")
        return self._branch(caller, change.at, "same", terms, change)

    def carry_on(
        self, caller: Caller, terms: Terms, carried_over: Callable[[str, int], Iterable[Row]]
    ) -> Opened:
        """Take back an ending. That opened the seed, so play goes on in a branch with a new one.

        `carried_over` is given the branch and its point, and gives more rows to store with it.
        """
        caller.require_umpire("carry on after an ending")
        return retrying(partial(self._carry_on, caller, terms, carried_over))

    def _carry_on(
        self, caller: Caller, terms: Terms, carried_over: Callable[[str, int], Iterable[Row]]
    ) -> Opened:
        parent = caller.game
        if not self._games.has_ended(parent):
            raise Stale("This game has not ended.")
        at = history.before_the_last_decision(
            StoredPast(self._games, parent), self._games.version(parent)
        )
        if not at or self._games.owner(parent, at + 1) != parent or self._games.origin(parent):
            raise Stale("Nobody played this game here, so there is no ending to take back.")
        ended = self._access.access(parent)
        if not (game := ended.carried_on_as):
            loaded = self._games.load(parent, at)
            live_game = self._branched(caller, parent, loaded, "same", terms, carries_on=True)
            self._roll_what_is_waiting(live_game)
            access = self._access.carrying_on(ended, game := live_game.id, live_game.seed)
            self._live.save(live_game, also=[*access, *carried_over(game, at)])
        return Opened(game, self._access.tokens(game), at, parent)

    def _branch(
        self,
        caller: Caller,
        asked_for: int,
        again: e.DiceAgain,
        terms: Terms,
        change: WhatIf | None = None,
        amended: _Amended | None = None,
    ) -> Opened:
        # Playing on brings secrets out, even those of a game that has ended.
        caller.require_full_sight("branch a game before its debrief")
        if caller.seat == OBSERVER:
            raise Forbidden("An observer may not branch a game.")
        if made := self._made_for(terms.claim):
            return made
        with self._live.held(caller.game) as asked:
            at = history.nearest_wait(asked.game.journal, asked.game.state, asked_for)
        parent = self._games.owner(caller.game, at)
        loaded = self._games.load(parent, at)
        history.require_started(loaded.state, asked_for)

        self._long_play.expect(MAX_ANSWERS_TO_FINISH if terms.finish else 0)
        holds_roll = bool(change and change.holds_roll)
        live_game = self._branched(
            caller, parent, loaded, again, terms, amended, holds_roll=holds_roll
        )
        if change:
            change.play(live_game.game, now(), terms.person)
        self._let_bots_play(live_game, terms)  # Before the parent is held, since it may be live.

        def tell_the_parent_and_open() -> Opened:
            with self._live.held(parent) as origin:
                if origin.game.state.ending or origin.is_imported:
                    return self._open(live_game, terms, at, parent)
                notice = NoteBranch(
                    type="branch",
                    branch=live_game.id,
                    at=at,
                    dice=again,
                    through=None if parent == caller.game else caller.game,
                    person=terms.person,
                )
                origin.game.handle(notice, caller.envelope(now()))
                return self._open(live_game, terms, at, parent, [origin])

        return retrying(lambda: self._made_for(terms.claim) or tell_the_parent_and_open())

    def _branched(
        self,
        caller: Caller,
        parent: str,
        loaded: LoadedGame,
        again: e.DiceAgain,
        terms: Terms,
        amended: _Amended | None = None,
        **how: bool,
    ) -> LiveGame:
        (state, tree), at = loaded, loaded.state.version
        family = self._live.family(parent)
        game_id, seed, header = self._new_game(terms, family)
        game = self._live.game_at(parent, state, self._live.seeds(parent) | {at + 1: seed})
        game.naming = self._live.people.naming(family)
        header |= how | {"amends": amended is not None}
        drawn = self._draws.of(parent, known_to=caller.game) if again == "same" else ()
        branched = e.GameBranched(parent=parent, dice=again, seat=caller.seat, **header)
        scenario = amended.start.scenario.as_data() if amended else None
        game.branch_off(branched, drawn, scenario)
        if amended and amended.start.amend:
            if game.state.dice.source != amended.source:
                game.handle(SetDice(type="dice", source=amended.source), Envelope(UMPIRE, now()))
            game.handle(amended.start.amend, Envelope(UMPIRE, now()))
        return LiveGame(game_id, game, tree, seed, at)

    def _let_bots_play(self, live_game: LiveGame, terms: Terms) -> None:
        require_playable((*terms.bots, *terms.at_random, *terms.styles), live_game.game.scenario)
        if terms.finish:
            rng = partial(dice.bot_rng, live_game.seed)
            bots = SearchingBots(live_game.game, rng, terms.at_random, styles=terms.styles)
            bots.play(MAX_ANSWERS_TO_FINISH, now())
        else:
            self._roll_what_is_waiting(live_game)
            live_game.bots.styles = with_styles(terms.bots, terms.styles)
            self._long_play.play(live_game.bots, MAX_AUTOPLAY, now(), terms.bots)

    def _roll_what_is_waiting(self, live_game: LiveGame) -> None:
        if waiting_for_dice(live_game.game.state) is not None:
            self._dice.deal(live_game.id, live_game.game, now())

    def _open(
        self,
        live_game: LiveGame,
        terms: Terms,
        at: int = 0,
        parent: str = "",
        told: Sequence[LiveGame] = (),
    ) -> Opened:
        seats = (*live_game.game.scenario.players, *STAFF)
        rows = self._access.opening(
            live_game.id, live_game.seed, seats, with_styles(terms.bots, terms.styles)
        )
        if terms.also:
            rows += terms.also(reduce(Access.after, rows, Access.none_yet(live_game.id)))
        outcome = terms.outcome()
        if terms.claim:
            rows.append(terms.claim.use(id=live_game.id, at=at, parent=parent, outcome=outcome))
        self._live.save(live_game, *told, also=rows)
        return Opened(live_game.id, self._access.first_tokens(live_game.id), at, parent, outcome)

    def _made_for(self, claim: Claim | None) -> Opened | None:
        used = claim and claim.earlier_use(self._database)
        return (
            Opened(tokens=self._access.first_tokens(used.made["id"]), **used.made) if used else None
        )

    def _new_game(self, terms: Terms, family: str = "") -> tuple[str, bytes, dict[str, Any]]:
        game = secrets.token_hex(8)
        if terms.seed is None:
            seed, origin = secrets.token_bytes(dice.SEED_BYTES), "random"
        else:
            seed, origin = dice.chosen_seed(terms.seed), "chosen"
        header = {
            "game": game,
            "name": terms.name,
            "person": self._live.people.reference(family or game, terms.person),
            "time": now(),
            "seed_commitment": dice.commitment(seed),
            "seed_origin": origin,
        }
        return game, seed, header
