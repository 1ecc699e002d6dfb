"""The stores that the application's services have in common."""

from dataclasses import dataclass
from typing import NamedTuple

from service.games.live_games import LiveGames
from service.store.access import AccessStore
from service.store.database import Database
from service.store.files import FileStore
from service.store.games import GameStore
from service.store.read_model_updater import ReadModelUpdater
from service.store.studies import StudyStore


class Stores(NamedTuple):
    database: Database
    games: GameStore
    access: AccessStore
    live: LiveGames
    read_models: ReadModelUpdater
    files: FileStore
    studies: StudyStore


@dataclass
class Service:
    """Each has all the stores, and declares as its fields only what else it depends on."""

    _stores: Stores

    def __post_init__(self) -> None:
        self._database = self._stores.database
        self._games = self._stores.games
        self._access = self._stores.access
        self._live = self._stores.live
        self._read_models = self._stores.read_models
        self._files = self._stores.files
        self._studies = self._stores.studies
