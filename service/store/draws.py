"""What a game has drawn, for a branch with the same dice. Each roll is read only once."""

from typing import NamedTuple

from eventsourcing.application import LRUCache

from domain import events as e
from domain.engine.history import ranges_drawn
from service.store.games import GameStore

_GAMES_KEPT = 32


class _Drawn(NamedTuple):
    upto: int = 0
    ranges: tuple[e.DrawRange, ...] = ()
    left_after: tuple[tuple[str, int], ...] = ()
    """Each branch, and how many of the ranges came before it."""


class Draws:
    def __init__(self, games: GameStore) -> None:
        self._games = games
        self._known: LRUCache[str, _Drawn] = LRUCache(_GAMES_KEPT)

    def of(self, game: str, known_to: str) -> tuple[e.DrawRange, ...]:
        """A descendant knows none that were made after its line left."""
        line = {each.game for each in self._games.lineage(known_to)}
        _, ranges, left_after = self._brought_up_to_date(game)
        return ranges[: next((count for branch, count in left_after if branch in line), None)]

    def _brought_up_to_date(self, game: str) -> _Drawn:
        try:
            known = self._known.get(game)
        except KeyError:
            known = _Drawn()
        upto, ranges, left_after = self._games.version(game), [*known.ranges], [*known.left_after]
        for row in self._games.rows(game, known.upto, upto):
            if row.topic in ("DiceRolled", "CardDrawn"):
                ranges += ranges_drawn([row.event])
            elif row.topic == "BranchMade":
                left_after.append((vars(row.event.data)["branch"], len(ranges)))
        self._known.put(game, drawn := _Drawn(upto, tuple(ranges), tuple(left_after)))
        return drawn
