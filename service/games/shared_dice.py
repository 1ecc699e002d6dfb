"""The server's part in shared dice: it gathers the devices' pledges, calls, and reveals."""

import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from domain import events as e
from domain.digests import digest
from domain.engine.commands import Command
from domain.engine.commands.declaration import THE_SERVER, Envelope
from domain.engine.commands.trust import CallDice, RevealDice, waiting_for_dice
from domain.engine.game import Game
from domain.seats import ANALYST, AUDITOR, STAFF, UMPIRE, Audience, includes
from domain.state import State
from service.runtime.wall_clock import ago, now
from service.store.database import Database
from service.store.keyring import Keyring

PATIENCE = timedelta(seconds=2)
DEVICES_A_SEAT = 3

_FRESH = timedelta(seconds=45)
_FORGOTTEN = timedelta(minutes=10)


@dataclass
class SharedDice:
    _database: Database
    _keyring: Keyring

    def keep(self, game: str, pledge: e.Pledge) -> None:
        """It also says that the device is awake."""
        with self._database.writing() as sql:
            sql("DELETE FROM pledges WHERE game = ? AND made < ?", game, ago(_FORGOTTEN))
            sql(
                "INSERT INTO pledges VALUES (?, ?, ?, ?, ?, 0, NULL) ON CONFLICT DO NOTHING",
                *(game, pledge.hash, pledge.key, pledge.signature, now()),
            )

    def show(self, game: str, number: str) -> None:
        with self._database.writing() as sql:
            sql(
                "UPDATE pledges SET number = ? WHERE game = ? AND hash = ?",
                number,
                game,
                digest("number", number),
            )

    def deal(self, game_id: str, game: Game, time: str) -> bool:
        """Take the dice, and whatever falls due, as far as they go without waiting."""
        before = game.state.version
        game.catch_up(time)
        while command := self._next(game_id, game.state, time):
            game.handle(command, Envelope(THE_SERVER, time))
            game.catch_up(time)
        return game.state.version > before

    def _next(self, game: str, state: State, time: str) -> Command | None:
        if call := state.dice.call:
            numbers = self._numbers(game, call.called.pledges)
            if None in numbers and patience_left(state, time):
                return None
            self._forget(
                game,
                [p.key for p, n in zip(call.called.pledges, numbers, strict=True) if n is None],
            )
            secret = self._keyring.dice_secret(call.called.salt)
            return RevealDice(
                type="reveal-dice",
                revealed=e.DiceRevealed(call=call.n, secret=secret, numbers=numbers),
            )
        if (audience := waiting_for_dice(state)) is None:
            return None
        salt, pledges = secrets.token_hex(16), tuple(self._call_in(game, state, audience))
        commitment = digest("secret", self._keyring.dice_secret(salt))
        return CallDice(
            type="call-dice", called=e.DiceCalled(commitment=commitment, salt=salt, pledges=pledges)
        )

    def _call_in(self, game: str, state: State, audience: Audience) -> Iterator[e.Pledge]:
        """The newest of each device that may know of the roll, unless it is control's own."""
        keys = state.session.keys
        if not keys:
            return
        with self._database.writing() as sql:
            rows = sql(
                "SELECT device, hash, signature FROM pledges"
                " WHERE game = ? AND made > ? AND is_called = 0 AND number IS NULL ORDER BY made",
                *(game, ago(_FRESH)),
            )
            asked = Counter[str]()
            for key, pledged, signature in reversed({row[0]: row for row in rows}.values()):
                seat = keys[key].seat if key in keys else UMPIRE
                may_know = seat in (ANALYST, AUDITOR) or (
                    seat not in STAFF and includes(audience, seat)
                )
                if may_know and asked[seat] < DEVICES_A_SEAT:
                    asked[seat] += 1
                    sql(
                        "UPDATE pledges SET is_called = 1 WHERE game = ? AND hash = ?",
                        game,
                        pledged,
                    )
                    yield e.Pledge(seat=seat, key=key, hash=pledged, signature=signature)

    def _forget(self, game: str, asleep: list[str]) -> None:
        """So that a phone that has gone to sleep keeps the room waiting only once."""
        for key in asleep:
            with self._database.writing() as sql:
                sql("DELETE FROM pledges WHERE game = ? AND device = ?", game, key)

    def _numbers(self, game: str, pledges: tuple[e.Pledge, ...]) -> tuple[str | None, ...]:
        if not pledges:
            return ()
        with self._database.reading() as sql:
            rows = sql("SELECT hash, number FROM pledges WHERE game = ? AND is_called = 1", game)
        shown = {row[0]: row[1] for row in rows}
        return tuple(shown.get(pledge.hash) for pledge in pledges)


def patience_left(state: State, time: str) -> int:
    """In milliseconds, before the dice that are in the air fall without the missing numbers."""
    assert state.dice.call
    left = datetime.fromisoformat(state.cause.time) + PATIENCE - datetime.fromisoformat(time)
    return max(left // timedelta(milliseconds=1), 0)
