"""The stored games a page at a time, newest first, each with its tree of branches."""

from collections import defaultdict
from itertools import chain
from math import ceil
from typing import NamedTuple

from projections.read_models.queries import GameSummary, summaries
from projections.read_models.updates import Sql, marks

GAMES_ON_A_PAGE = 12

_MATCHES = "lower(id || ' ' || scenario || ' ' || name) LIKE lower(?) ESCAPE '!'"


class GameList(NamedTuple):
    games: list[GameSummary]
    branches: dict[str | None, list[GameSummary]]
    """By parent, oldest first."""
    page: int
    pages: int


def game_list(sql: Sql, words: str, page: int, only: list[str] | None = None) -> GameList:
    """Of all games, or `only` some families. A search finds branches too.

    A page past the last is the last.
    """
    where, values = (_MATCHES, [_anywhere(words)]) if words else ("parent IS NULL", [])
    if only is not None:
        ids = ["", *(game.id for game in families(sql, only))]
        where, values = f"{where} AND id IN ({marks(ids)})", [*values, *ids]
    if values:
        [(count,)] = sql(f"SELECT count(*) FROM games WHERE {where}", *values)
    else:  # Counting would take longer with each game that is stored.
        [(count,)] = sql("SELECT max(total) FROM totals WHERE name = 'first games'")
    pages = ceil((count or 1) / GAMES_ON_A_PAGE)
    page = min(page, pages)
    games = summaries(
        sql,
        f"WHERE {where} ORDER BY created DESC, id LIMIT ? OFFSET ?",
        *(*values, GAMES_ON_A_PAGE, (page - 1) * GAMES_ON_A_PAGE),
    )
    return GameList(games, {} if words else _branches(sql, games), page, pages)


def family_of(sql: Sql, game: str) -> list[GameSummary]:
    """Its first ancestor, and every branch that descends from that."""
    [first] = summaries(sql, "WHERE id = ?", game)
    while first.parent:
        [first] = summaries(sql, "WHERE id = ?", first.parent)
    return families(sql, [first.id])


def families(sql: Sql, firsts: list[str]) -> list[GameSummary]:
    """These games, and every branch that descends from them."""
    where = f"WHERE id IN ({marks(firsts)}) ORDER BY created, id"
    games = summaries(sql, where, *firsts) if firsts else []
    return [*games, *chain.from_iterable(_branches(sql, games).values())]


def _branches(sql: Sql, games: list[GameSummary]) -> dict[str | None, list[GameSummary]]:
    branches: defaultdict[str | None, list[GameSummary]] = defaultdict(list)
    while games:
        parents = (game.id for game in games)
        games = summaries(sql, f"WHERE parent IN ({marks(games)}) ORDER BY created, id", *parents)
        for branch in games:
            branches[branch.parent].append(branch)
    return branches


def _anywhere(words: str) -> str:
    return "%" + "".join(f"!{mark}" if mark in "!%_" else mark for mark in words) + "%"
