"""Any stretch of a stored game's story, in the words that it has when told from the beginning."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import takewhile
from typing import NamedTuple

from eventsourcing.application import LRUCache

from domain.events import Event, Retracted
from domain.people import with_names
from domain.secrecy import Viewer
from projections.views.retractions import Retractions, is_lasting
from projections.views.story import Line, tell
from projections.views.story_context import Earlier, is_landmark
from service.games.live_games import LiveGames
from service.store.games import GameStore, StoredPast

_GAMES_KEPT = 128


class _Landmarks(NamedTuple):
    upto: int = 0
    events: tuple[Event, ...] = ()


class Stories:
    def __init__(self, games: GameStore, live: LiveGames) -> None:
        self._games = games
        self._live = live
        # History never changes, so a live page costs the reading of only what is new.
        self._known: LRUCache[str, _Landmarks] = LRUCache(_GAMES_KEPT)
        self._outlasting = lru_cache(4096)(self._read_outlasting)

    def lines(self, game: str, viewer: Viewer, after: int, upto: int) -> Iterator[Line]:
        first = self._event(game, after + 1) if after < upto else None
        if first is None:
            return iter(())
        # A command is told whole, so the telling may begin earlier and end later than was asked.
        start = first.cause - 1
        onwards = self._live.named_events(game, start, self._games.version(game))
        events = takewhile(lambda event: event.cause <= upto, onwards)
        return (line for line in self.sequel(game, viewer, start, events) if after < line.n <= upto)

    def sequel(
        self, game: str, viewer: Viewer, after: int, events: Iterable[Event]
    ) -> Iterator[Line]:
        """The story of `events`, stored or not, which come straight after event `after`."""
        scenario = self._live.scenario_for(game, viewer)
        name = self._live.namer(game)
        landmarks = [with_names(event, name) for event in self._landmarks(game, after)]
        earlier = Earlier(landmarks, partial(self._event, game))
        return tell(events, scenario, self._live.definition(game).wording, viewer, earlier)

    def retracted(self, game: str, viewer: Viewer, at: int) -> list[tuple[int, int]]:
        """The events between each pair had been taken back by event `at`."""
        landmarks = self._landmarks(game, at)
        retractions = [each for each in viewer.sift(landmarks) if isinstance(each.data, Retracted)]
        lasting = (each for n, *_ in retractions for each in self._outlasting(game, n))
        events = {each.n: each for each in (*retractions, *viewer.sift(lasting))}
        return Retractions([events[n] for n in sorted(events)]).stretches

    def _read_outlasting(self, game: str, retraction: int) -> list[Event]:
        past = StoredPast(self._games, game)
        [(_, retracted, _, _)] = past.events(retraction - 1, retraction)
        assert isinstance(retracted, Retracted)
        return list(filter(is_lasting, past.events(retracted.to, retraction)))

    def _event(self, game: str, n: int) -> Event | None:
        return next(self._live.named_events(game, max(n - 1, 0), n), None)

    def _landmarks(self, game: str, upto: int) -> list[Event]:
        try:
            known = self._known.get(game)
        except KeyError:
            known = _Landmarks()
        if known.upto < upto:
            new = filter(is_landmark, StoredPast(self._games, game).events(known.upto, upto))
            known = _Landmarks(upto, (*known.events, *new))
            self._known.put(game, known)
        return [event for event in known.events if event.n <= upto]
