"""Carrying out a command on a stored game, and letting its seated bots reply."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from time import sleep
from typing import NamedTuple

from domain import events as e
from domain.attachments import attachments_in
from domain.engine.bots import require_playable
from domain.engine.commands import Command
from domain.engine.commands.umpiring import MAX_AUTOPLAY, Autoplay
from domain.engine.due import wait_for_the_next
from domain.errors import Malformed, shortened
from domain.people import with_names
from domain.record import signatures
from domain.record.checkpoints import Checkpoint
from domain.record.receipts import Receipt
from domain.record.signatures import Statement
from domain.record.tree import Tree
from domain.seats import ALL
from service.access.caller import Caller
from service.access.remit import require_within_remit
from service.games.live_games import LiveGame
from service.games.long_play import LongPlay
from service.games.shared_dice import SharedDice, patience_left
from service.games.stores import Service
from service.runtime.wall_clock import now
from service.store.access import with_styles
from service.store.games import retrying
from service.store.idempotency import Claim
from service.store.rows import BotsSeated, GameRow

_WHILE_DICE_FALL_SECONDS = 0.02


class Accepted(NamedTuple):
    version: int
    events: list[e.Event]
    receipt: Receipt


@dataclass
class Playing(Service):
    _long_play: LongPlay
    _dice: SharedDice

    def command(
        self,
        caller: Caller,
        command: Command,
        key: str | None = None,
        signed: e.Signed | None = None,
    ) -> Accepted:
        claim = Claim.of(caller.game, caller.identity, key, key and command.as_data())
        attempt = partial(self._command, caller, command, key, claim, signed)
        while not (accepted := self._long_play.do(caller.game, retrying, attempt)):
            sleep(_WHILE_DICE_FALL_SECONDS)
        return accepted

    def seat_bots(
        self, caller: Caller, seats: Sequence[str], styles: Mapping[str, str] | None = None
    ) -> None:
        """From now on these seats answer by themselves, starting with whatever is open."""
        caller.require_umpire("seat bots")
        require_playable((*seats, *(styles or ())), self._live.definition(caller.game).scenario)
        styled = with_styles(seats, styles or {})
        self._access.change(caller.game, BotsSeated, seats=tuple(seats), styles=styled)
        self._long_play.do(caller.game, retrying, partial(self._answer_for, caller.game, seats))

    def catch_up(self, game: str) -> int | None:
        """Carry out what has fallen due. Gives the milliseconds until anything else will."""
        return self._long_play.do(game, retrying, partial(self._catch_up, game))

    def _catch_up(self, game: str) -> int | None:
        bots = self._access.access(game).bots
        with self._live.held(game) as live_game:
            time = self._caught_up(live_game, bots)
            if live_game.game.state.dice.call:
                return patience_left(live_game.game.state, time)
            return wait_for_the_next(live_game.game, time)

    def _caught_up(self, live_game: LiveGame, bots: Sequence[str]) -> str:
        """It is stored by itself, so a command that comes too late can't undo the deadline."""
        live_game.bots.styles = self._access.access(live_game.id).styles if bots else {}
        if self._dice.deal(live_game.id, live_game.game, time := now()):
            self._long_play.play(live_game.bots, MAX_AUTOPLAY, time, bots)
            self._live.save(live_game)
        return time

    def _require_its_signature(self, caller: Caller, signed: e.Signed, live_game: LiveGame) -> None:
        def root_at(size: int) -> str | None:
            if not 0 < size <= live_game.tree.size:
                return None
            note = self._games.checkpoint(self._games.owner(caller.game, size), covering=size).note
            checkpoint = Checkpoint.of(note)
            return b64encode(checkpoint.root).decode() if checkpoint.size == size else None

        keys, statement = live_game.game.state.session.keys, Statement.of(signed.statement)
        key = signatures.key_of(keys, signed.key, caller.seat, caller.member_id)
        signatures.check_signed(signed, statement, caller.game, key, root_at)
        signatures.check_chained(statement, key)

    def _require_uploaded(self, command: Command) -> None:
        for attachment in attachments_in(command.as_input()):
            if not self._files.has(attachment.sha256):
                raise Malformed(f"Upload '{shortened(attachment.name)}' before you attach it.")

    def _answer_for(self, game: str, seats: Sequence[str]) -> None:
        with self._live.held(game) as live_game:
            live_game.bots.styles = self._access.access(game).styles
            if self._long_play.play(live_game.bots, MAX_AUTOPLAY, now(), seats):
                self._live.save(live_game)

    def _command(
        self,
        caller: Caller,
        command: Command,
        key: str | None,
        claim: Claim | None,
        signed: e.Signed | None,
    ) -> Accepted | None:
        """None while dice are in the air."""
        with self._live.held(caller.game) as live_game:
            if used := claim and claim.earlier_use(self._database):
                before = self._games.load(caller.game, used.first - 1).tree
                rows = list(self._games.rows(caller.game, used.first - 1, used.last))
                note = self._games.checkpoint(caller.game, covering=used.last).note
                return self._accepted(caller, before, rows, note)

            game, time = live_game.game, self._caught_up(live_game, caller.bots)
            if game.state.dice.call:
                return None
            if signed:
                self._require_its_signature(caller, signed, live_game)
            if not game.state.ending:  # That has a plainer refusal.
                command.require_fresh(game, caller.seat)
            self._require_uploaded(command)
            if caller.member:
                claims = self._access.access(caller.game).held_claims
                require_within_remit(caller, command, game, claims, self._live.namer(caller.game))
            before = live_game.tree
            first = game.handle(command, caller.envelope(time, key)._replace(signed=signed))
            if signed:
                signatures.check_recorded(command, vars(game.journal.unsaved[0].data)["input"])
            self._dice.deal(caller.game, game, time)
            if isinstance(command, Autoplay):
                self._long_play.expect(command.answers)
                seats = None if command.seats == ALL else command.seats
                live_game.bots.play(command.answers, time, seats)
            self._long_play.play(live_game.bots, MAX_AUTOPLAY, time, caller.bots)
            use = [claim.use(first, game.state.version)] if claim else []
            [saved] = self._live.save(live_game, also=use)
            return self._accepted(caller, before, saved.rows, saved.checkpoints[-1].note)

    def _accepted(
        self, caller: Caller, before: Tree, rows: Sequence[GameRow], note: str
    ) -> Accepted:
        name = self._live.namer(caller.game)
        events = [with_names(row.event, name) for row in rows if caller.viewer.may_read(row.event)]
        receipt = Receipt.issue(note, before, [row.entry for row in rows])
        return Accepted(rows[-1].originator_version, events, receipt)
