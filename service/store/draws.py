"""What a game has drawn, for a branch with the same dice. Each roll is read only once."""

from collections.abc import Sequence
from typing import NamedTuple

from eventsourcing.application import LRUCache

from domain import events as e
from domain.engine.history import ITEMS_PER_EVENT, in_batches, ranges_drawn
from domain.engine.inherited_draws import listing
from service.store.games import GameStore

_GAMES_KEPT = 32


class _Drawn(NamedTuple):
    upto: int = 0
    ranges: tuple[e.DrawRange, ...] = ()
    left_after: tuple[tuple[str, int], ...] = ()
    """Each branch, and how many of the ranges came before it."""
    listings: tuple[e.DiceInherited, ...] = ()
    """Of the ranges, as many as go in an event at a time."""


class Draws:
    def __init__(self, games: GameStore) -> None:
        self._games = games
        self._known: LRUCache[str, _Drawn] = LRUCache(_GAMES_KEPT)

    def of(self, game: str, known_to: str) -> tuple[e.DiceInherited, ...]:
        """A descendant knows none that were made after its line left."""
        line = {each.game for each in self._games.lineage(known_to)}
        drawn = self._brought_up_to_date(game)
        count = next((count for branch, count in drawn.left_after if branch in line), None)
        return drawn.listings if count is None else _listings(drawn.ranges[:count], drawn)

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
        listings = _listings(ranges, known)
        self._known.put(game, drawn := _Drawn(upto, tuple(ranges), tuple(left_after), listings))
        return drawn


def _listings(ranges: Sequence[e.DrawRange], known: _Drawn) -> tuple[e.DiceInherited, ...]:
    """Those that were already full are not made again."""
    if len(ranges) == len(known.ranges):
        return known.listings
    full = min(len(ranges), len(known.ranges)) // ITEMS_PER_EVENT
    return (*known.listings[:full], *map(listing, in_batches(ranges[full * ITEMS_PER_EVENT :])))
