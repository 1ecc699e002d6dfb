"""Questions that the stored read models answer."""

import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson

from domain import events as e
from domain.errors import NotFound
from domain.secrecy import Viewer
from domain.table import Piece
from domain.values import Model
from projections.read_models.updates import PIECE, Sql


class GameSummary(Model):
    id: str
    scenario: str
    name: str
    created: str
    parent: str | None
    branched_at: int | None
    version: int
    turn: int
    phase: str
    ended: bool
    winner: str | None
    imported: bool


class TrackValue(Model):
    n: int
    turn: int
    value: int


class PhaseStart(Model):
    n: int
    turn: int
    phase: str


class Logged(NamedTuple):
    turn: int
    event: e.Event
    retracted: bool


class _Stretch(NamedTuple):
    """The events after `after` and up to `upto`, which are stored under `game`."""

    game: str
    after: int
    upto: int


def games(sql: Sql, prefix: str = "") -> list[GameSummary]:
    beyond = prefix + chr(sys.maxunicode)
    return summaries(sql, "WHERE id >= ? AND id < ? ORDER BY created, id", prefix, beyond)


def summaries(sql: Sql, clauses: str, *values: Any) -> list[GameSummary]:
    columns = list(GameSummary.model_fields)
    rows = sql(f"SELECT {', '.join(columns)} FROM games {clauses}", *values)
    return [GameSummary.model_validate(dict(zip(columns, row, strict=True))) for row in rows]


def running_clocks(sql: Sql) -> list[tuple[str, int]]:
    """Each game with one, or with dice in the air, and its version."""
    rows = sql(
        "SELECT id, version FROM (SELECT game FROM running_clocks UNION"
        " SELECT game FROM dice_in_the_air) AS timed JOIN games ON id = game WHERE imported = 0"
    )
    return [(game, version) for game, version in rows]


def games_in_play(sql: Sql) -> dict[str, tuple[int, str]]:
    """Each one's version and name."""
    rows = sql("SELECT id, version, name FROM games WHERE ended = 0 AND imported = 0")
    return {game: (version, name) for game, version, name in rows}


def board(sql: Sql, game: str, viewer: Viewer) -> list[Piece]:
    rows = sql("SELECT details FROM board WHERE game = ? ORDER BY piece", game)
    return viewer.pieces([PIECE.validate_json(details) for (details,) in rows])


class History:
    """A game's rows up to a version, its ancestors' included."""

    def __init__(self, sql: Sql, game: str, version: int) -> None:
        self._sql = sql
        self._version = version
        self._stretches = list(_lineage(sql, game, version))[::-1]
        self._retracted = self._retracted_stretches()

    def _is_retracted(self, n: int) -> bool:
        """Only for events of play, which are all that the read models hold."""
        return any(after < n < upto for after, upto in self._retracted)

    def tracks(self, viewer: Viewer) -> dict[str, list[TrackValue]]:
        history: dict[str, list[TrackValue]] = {}
        for turn, event, retracted in self._logged("track_history", viewer):
            if isinstance(event.data, e.TrackChanged) and not retracted:
                value = TrackValue(n=event.n, turn=turn, value=event.data.value)
                history.setdefault(event.data.track, []).append(value)
        return history

    def argument_log(self, viewer: Viewer) -> Iterator[Logged]:
        return self._logged("argument_log", viewer)

    def facts(self, viewer: Viewer) -> Iterator[Logged]:
        return self._logged("facts", viewer)

    def phases(self, turn: int | None = None) -> list[PhaseStart]:
        """Those that have not been retracted."""
        only = ("turn = ?", turn) if turn is not None else ()
        rows = self._rows("SELECT n, turn, phase FROM phases", *only)
        starts = (PhaseStart(n=n, turn=turn, phase=phase) for n, turn, phase in rows)
        return [start for start in starts if not self._is_retracted(start.n)]

    def version_at(self, time: str) -> int:
        """After everything that had been done by then."""
        rows = self._rows("SELECT n FROM command_times", "time > ?", time, limit=1)
        version: int = next((n - 1 for (n,) in rows), self._version)
        if version == 0:
            raise NotFound(f"The game had not been created at {time}.")
        return version

    def _logged(self, table: str, viewer: Viewer) -> Iterator[Logged]:
        for turn, text in self._rows(f"SELECT turn, event FROM {table}"):
            event = e.Event.from_data(orjson.loads(text))
            if viewer.sees(event.audience):
                yield Logged(turn, event, self._is_retracted(event.n))

    def _retracted_stretches(self) -> list[tuple[int, int]]:
        """Latest first. A retraction that was itself taken back no longer counts."""
        stretches: list[tuple[int, int]] = []
        for n, target in reversed(list(self._rows("SELECT n, target FROM retractions"))):
            if not stretches or n <= stretches[-1][0]:
                stretches.append((target, n))
        return stretches

    def _rows(
        self, select: str, condition: str = "1 = 1", *values: Any, limit: int = 2**31 - 1
    ) -> Iterator[Any]:
        for stretch in self._stretches:
            where = f"game = ? AND n > ? AND n <= ? AND {condition}"
            yield from self._sql(
                f"{select} WHERE {where} ORDER BY n LIMIT ?", *stretch, *values, limit
            )


def _lineage(sql: Sql, game: str, version: int) -> Iterator[_Stretch]:
    while game:
        [(parent, branched_at)] = sql("SELECT parent, branched_at FROM games WHERE id = ?", game)
        yield _Stretch(game, branched_at or 0, version)
        game, version = parent, min(version, branched_at or 0)
