"""The stored read models, and what each event does to them. `queries` reads them.

A branch has rows for its own events only, and a retraction deletes none: queries allow for both.
"""

from collections import defaultdict
from collections.abc import Sequence, Sized
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any, Protocol

import orjson
from pydantic import TypeAdapter

from domain import events as e
from domain.table import Piece, Table
from domain.table_fold import fold_table

TABLES = {
    "games": """id TEXT PRIMARY KEY, scenario TEXT, name TEXT, created TEXT, parent TEXT,
        branched_at BIGINT, version BIGINT, turn BIGINT, phase TEXT, ended BIGINT, winner TEXT,
        imported BIGINT""",
    "totals": "name TEXT PRIMARY KEY, total BIGINT",
    "command_times": "game TEXT, n BIGINT, time TEXT, PRIMARY KEY (game, time, n)",
    "phases": "game TEXT, n BIGINT, turn BIGINT, phase TEXT, PRIMARY KEY (game, turn, n)",
    "retractions": "game TEXT, n BIGINT, target BIGINT, PRIMARY KEY (game, n)",
    "track_history": "game TEXT, n BIGINT, turn BIGINT, event TEXT, PRIMARY KEY (game, n)",
    "argument_log": "game TEXT, n BIGINT, turn BIGINT, event TEXT, PRIMARY KEY (game, n)",
    "facts": "game TEXT, n BIGINT, turn BIGINT, event TEXT, PRIMARY KEY (game, n)",
    "running_clocks": "game TEXT PRIMARY KEY",
    "dice_in_the_air": "game TEXT PRIMARY KEY",
    "pledges": """game TEXT, hash TEXT, device TEXT, signature TEXT, made TEXT, is_called BIGINT,
        number TEXT, PRIMARY KEY (game, hash)""",
    "presence": """game TEXT, member TEXT, seen TEXT, version BIGINT, left_at BIGINT,
        PRIMARY KEY (game, member)""",
    "board": "game TEXT, piece TEXT, details TEXT, PRIMARY KEY (game, piece)",
}

INDEXES = {"games_by_parent": "games (parent, created DESC, id)"}

UNPROJECTED = {
    *("ScenarioPart", "PromptOpened", "PromptClosed", "MarkerSet"),
    *("DiceRolled", "DiceInherited", "CardDrawn", "CardMoved"),
}
"""Common events that no read model needs, and which therefore needn't be decoded."""

PIECE = TypeAdapter(Piece)

_ROWS_AT_A_TIME = 500


class Sql(Protocol):
    def __call__(self, statement: str, *values: Any) -> Sequence[Sequence[Any]]:
        """Run a statement with `?` for each value, and give its rows."""


def jumps(event: e.Event) -> bool:
    """Whether it takes play to an earlier table, which `Update.add` must then be given."""
    return isinstance(event.data, e.GameBranched | e.Retracted)


@dataclass
class Update:
    """What a run of one game's events does. A statement may be a round trip, so it makes few."""

    sql: Sql
    game: str
    version: int

    def __post_init__(self) -> None:
        found = self.sql("SELECT turn, phase FROM games WHERE id = ?", self.game)
        turn, phase = found[0] if found else (0, "")
        self._turn: int = turn
        self._phase: str = phase
        self._new_rows: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        self._jumped_to: Table | None = None
        self._of_pieces: list[e.Event] = []

    def add(self, event: e.Event, jumped_to: Table | None) -> None:
        self._follow_the_game(event)
        self._follow_what_falls_due(event.data)
        if isinstance(event.data, e.FactEstablished):
            self._log("facts", event)
        match data := event.data:
            case _ if jumped_to is not None:
                self._turn, self._phase = jumped_to.turn, jumped_to.phase
                self._jumped_to, self._of_pieces = jumped_to, []
            case e.PiecePlaced() | e.PieceMoved() | e.PieceChanged() | e.PieceRemoved():
                self._of_pieces.append(event)
            case e.TrackChanged():
                self._log("track_history", event)
            case _ if isinstance(data, e.ArgumentMade) or getattr(data, "argument", None):
                self._log("argument_log", event)

    def write(self) -> None:
        board = self._lifted_from_the_board()
        for event in self._of_pieces:
            with suppress(KeyError):  # The event that placed it is damaged.
                board = fold_table(board, event)
        for piece in board.pieces.values():
            self._add_row("board", piece.id, PIECE.dump_json(piece).decode())
        for table, rows in self._new_rows.items():
            _insert(self.sql, table, rows)
        self.sql(
            "UPDATE games SET version = ?, turn = ?, phase = ? WHERE id = ?",
            *(self.version, self._turn, self._phase, self.game),
        )

    def _follow_the_game(self, event: e.Event) -> None:
        sql, game = self.sql, self.game
        match data := event.data:
            case e.GameCreated():
                sql(
                    "INSERT INTO games VALUES (?, ?, ?, ?, NULL, NULL, 0, 0, '', 0, NULL, 0)",
                    *(game, data.scenario, data.name, data.time),
                )
                sql(
                    "INSERT INTO totals VALUES ('first games', 1)"
                    " ON CONFLICT (name) DO UPDATE SET total = totals.total + 1"
                )
            case e.GameBranched():
                sql(
                    "INSERT INTO games SELECT ?, scenario, ?, ?, id, ?, 0, 0, '', 0, NULL, 0"
                    " FROM games WHERE id = ?",
                    *(game, data.name, data.time, event.n - 1, data.parent),
                )
            case e.PhaseStarted():
                self._turn, self._phase = data.turn, data.phase
                self._add_row("phases", event.n, data.turn, data.phase)
            case e.Retracted():
                self._add_row("retractions", event.n, data.to)
            case e.GameEnded():
                sql("UPDATE games SET ended = 1, winner = ? WHERE id = ?", data.winner, game)
        if isinstance(data, e.GameCreated | e.GameBranched | e.CommandGiven):
            self._add_row("command_times", event.n, data.time)

    def _follow_what_falls_due(self, data: e.Payload) -> None:
        sql, game = self.sql, self.game
        if isinstance(data, e.ClockSet | e.GameEnded):
            sql("DELETE FROM running_clocks WHERE game = ?", game)
        if isinstance(data, e.ClockSet) and data.running:
            sql("INSERT INTO running_clocks VALUES (?)", game)
        if isinstance(data, e.DiceCalled):
            sql("INSERT INTO dice_in_the_air VALUES (?) ON CONFLICT DO NOTHING", game)
        if isinstance(data, e.DiceRevealed):
            sql("DELETE FROM dice_in_the_air WHERE game = ?", game)

    def _log(self, table: str, event: e.Event) -> None:
        self._add_row(table, event.n, self._turn, orjson.dumps(event.as_data()).decode())

    def _add_row(self, table: str, *values: Any) -> None:
        self._new_rows[table].append((self.game, *values))

    def _lifted_from_the_board(self) -> Table:
        """The pieces that are to be written again."""
        if self._jumped_to is not None:
            self.sql("DELETE FROM board WHERE game = ?", self.game)
            return self._jumped_to
        if not (ids := {vars(event.data)["piece"] for event in self._of_pieces}):
            return Table()
        rows = self.sql(
            f"DELETE FROM board WHERE game = ? AND piece IN ({marks(ids)}) RETURNING details",
            *(self.game, *ids),
        )
        pieces = (PIECE.validate_json(details) for (details,) in rows)
        return Table(pieces={piece.id: piece for piece in pieces})


def note_import(sql: Sql, game: str) -> None:
    sql("UPDATE games SET imported = 1 WHERE id = ?", game)


def marks(values: Sized) -> str:
    return ", ".join("?" * len(values))


def _insert(sql: Sql, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
    for start in range(0, len(rows), _ROWS_AT_A_TIME):
        some = rows[start : start + _ROWS_AT_A_TIME]
        places = ", ".join(f"({marks(row)})" for row in some)
        sql(f"INSERT INTO {table} VALUES {places}", *chain.from_iterable(some))
