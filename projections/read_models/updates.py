"""The stored read models, and what each event does to them. `queries` reads them.

A branch has rows for its own events only, and a retraction deletes none: queries allow for both.
"""

from collections.abc import Sequence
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


class Sql(Protocol):
    def __call__(self, statement: str, *values: Any) -> Sequence[Sequence[Any]]:
        """Run a statement with `?` for each value, and give its rows."""


def jumps(event: e.Event) -> bool:
    """Whether it takes play to an earlier table, which `project` must then be given."""
    return isinstance(event.data, e.GameBranched | e.Retracted)


def project(sql: Sql, game: str, event: e.Event, jumped_to: Table | None) -> None:
    _project_flow(sql, game, event)
    if isinstance(event.data, e.ClockSet | e.GameEnded):
        sql("DELETE FROM running_clocks WHERE game = ?", game)
    if isinstance(event.data, e.ClockSet) and event.data.running:
        sql("INSERT INTO running_clocks VALUES (?)", game)
    if isinstance(event.data, e.DiceCalled):
        sql("INSERT INTO dice_in_the_air VALUES (?) ON CONFLICT DO NOTHING", game)
    if isinstance(event.data, e.DiceRevealed):
        sql("DELETE FROM dice_in_the_air WHERE game = ?", game)
    if isinstance(event.data, e.FactEstablished):
        _log(sql, "facts", game, event)
    match data := event.data:
        case _ if jumped_to is not None:
            _start_from(sql, game, jumped_to)
        case e.PiecePlaced() | e.PieceMoved() | e.PieceChanged() | e.PieceRemoved():
            _update_piece(sql, game, data.piece, event)
        case e.TrackChanged():
            _log(sql, "track_history", game, event)
        case _ if isinstance(data, e.ArgumentMade) or getattr(data, "argument", None):
            _log(sql, "argument_log", game, event)


def note_version(sql: Sql, game: str, version: int) -> None:
    sql("UPDATE games SET version = ? WHERE id = ?", version, game)


def note_import(sql: Sql, game: str) -> None:
    sql("UPDATE games SET imported = 1 WHERE id = ?", game)


def _project_flow(sql: Sql, game: str, event: e.Event) -> None:
    match data := event.data:
        case e.GameCreated():
            values = (game, data.scenario, data.name, data.time)
            sql("INSERT INTO games VALUES (?, ?, ?, ?, NULL, NULL, 0, 0, '', 0, NULL, 0)", *values)
            sql(
                "INSERT INTO totals VALUES ('first games', 1)"
                " ON CONFLICT (name) DO UPDATE SET total = totals.total + 1"
            )
        case e.GameBranched():
            sql(
                "INSERT INTO games"
                " SELECT ?, scenario, ?, ?, id, ?, 0, 0, '', 0, NULL, 0 FROM games WHERE id = ?",
                *(game, data.name, data.time, event.n - 1, data.parent),
            )
        case e.PhaseStarted():
            sql("INSERT INTO phases VALUES (?, ?, ?, ?)", game, event.n, data.turn, data.phase)
            sql("UPDATE games SET turn = ?, phase = ? WHERE id = ?", data.turn, data.phase, game)
        case e.Retracted():
            sql("INSERT INTO retractions VALUES (?, ?, ?)", game, event.n, data.to)
        case e.GameEnded():
            sql("UPDATE games SET ended = 1, winner = ? WHERE id = ?", data.winner, game)
    if isinstance(data, e.GameCreated | e.GameBranched | e.CommandGiven):
        sql("INSERT INTO command_times VALUES (?, ?, ?)", game, event.n, data.time)


def _log(sql: Sql, table: str, game: str, event: e.Event) -> None:
    text = orjson.dumps(event.as_data()).decode()
    sql(f"INSERT INTO {table} SELECT id, ?, turn, ? FROM games WHERE id = ?", event.n, text, game)


def _start_from(sql: Sql, game: str, table: Table) -> None:
    sql("UPDATE games SET turn = ?, phase = ? WHERE id = ?", table.turn, table.phase, game)
    sql("DELETE FROM board WHERE game = ?", game)
    _put(sql, game, table)


def _update_piece(sql: Sql, game: str, piece: str, event: e.Event) -> None:
    rows = sql("DELETE FROM board WHERE game = ? AND piece = ? RETURNING details", game, piece)
    found = [PIECE.validate_json(details) for (details,) in rows]
    before = Table(pieces={each.id: each for each in found})
    _put(sql, game, fold_table(before, event))


def _put(sql: Sql, game: str, table: Table) -> None:
    for piece in table.pieces.values():
        sql("INSERT INTO board VALUES (?, ?, ?)", game, piece.id, PIECE.dump_json(piece).decode())
