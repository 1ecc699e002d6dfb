"""The application, wired together. The API and the command line both go through it."""

from collections.abc import Callable
from types import TracebackType
from typing import Self

from domain.errors import Malformed, NotFound, shortened
from projections import queries
from projections.queries import GameSummary
from service.analysis.analyst import Analyst
from service.analysis.annals import Annals
from service.analysis.odds import Oddsmaker
from service.auditing import Auditing
from service.errors import Damaged
from service.importing import Importing
from service.long_play import LongPlay
from service.notebooks import Notebooks
from service.operators import Operators
from service.playing import Playing
from service.previews import Previews
from service.reading import Reading
from service.seating import Seating
from service.settings import Settings
from service.store.access import Doors
from service.store.follower import Follower
from service.store.games import Games
from service.store.installation import open_installation
from service.tables import Tables
from service.workers import Workers


class Whitecell:
    """`on_change` is told the id of each game that this process adds to."""

    def __init__(
        self, settings: Settings, on_change: Callable[[str], None] = lambda game: None
    ) -> None:
        self._database, keyring = open_installation(settings)
        self._games = games = Games(self._database, keyring)
        doors = Doors(self._database, keyring)
        tables = Tables(games, doors, keyring, on_change)
        self.key = keyring.signer.verifier
        self.store = self._database.place
        self.operators = Operators(settings, keyring)
        self.follower = Follower(self._database, games)
        self.seating = Seating(games, doors, tables)
        self.workers = Workers(settings, vars(self))
        self.long_play = LongPlay(self.workers, tables)
        self.playing = Playing(self._database, games, doors, tables, self.long_play)
        self.reading = Reading(games, doors, tables, self.follower)
        self.previews = Previews(tables, self.reading)
        self.auditing = Auditing(games, tables, self.reading, self.key)
        self.importing = Importing(self._database, games, doors, self.auditing)
        self.notebooks = Notebooks(self._database, games)
        self.annals = Annals(games, tables, self.reading, self.notebooks, self.follower)
        self.oddsmaker = Oddsmaker(games, tables, self.reading, self.annals)
        self.analyst = Analyst(games, tables, self.playing, self.reading, self.annals)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._database.close()

    def games(self, prefix: str = "") -> list[GameSummary]:
        with self.follower.reading() as sql:
            return queries.games(sql, prefix)

    def find_game(self, prefix: str) -> str:
        found = [game.id for game in self.games(prefix.lower())] if prefix.isalnum() else []
        if not prefix or not found:
            raise NotFound(f"There is no game '{shortened(prefix)}'. `whitecell games` lists them.")
        if len(found) > 1:
            raise Malformed(f"'{prefix}' could be any of {', '.join(found[:5])}. Give more of it.")
        return found[0]

    def rebuild(self) -> list[GameSummary]:
        """Make the read models and the snapshots again, from the events alone."""
        self._database.discard_all_but_events()
        games, damaged = self.games(), []
        for game in games:
            try:
                self._games.retake_snapshots(game.id)
            except Damaged:
                damaged.append(game.id)
        if damaged:
            names = ", ".join(damaged)
            raise Damaged(f"All games are ready but these, which are not as signed: {names}.")
        return games
