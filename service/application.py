"""The application, wired together. The API and the command line both go through it."""

from collections.abc import Callable
from typing import Self

from domain.errors import Malformed, NotFound, shortened
from projections.read_models import queries
from projections.read_models.queries import GameSummary
from service.access.accounts import Accounts
from service.access.operators import Operators
from service.access.people import People
from service.access.presence import Presence
from service.analysis.counterfactuals import Counterfactuals
from service.analysis.kept_simulations import KeptSimulations
from service.analysis.odds import OddsQueries
from service.analysis.reports import Reports
from service.errors import Damaged
from service.games.attachments import Attachments
from service.games.auditing import Auditing
from service.games.devices import Devices
from service.games.drafts import Drafts
from service.games.importing import Importing
from service.games.live_games import LiveGames
from service.games.long_play import LongPlay
from service.games.mail import Mail
from service.games.members import Members
from service.games.my_games import MyGames
from service.games.new_games import NewGames
from service.games.notebooks import Notebooks
from service.games.playing import Playing
from service.games.previews import Previews
from service.games.reading import Reading
from service.games.seating import Seating
from service.games.shared_dice import SharedDice
from service.games.timekeeper import Timekeeper
from service.games.witnessing import Witnessing
from service.jobs.workers import Workers
from service.notifications.carriers import Carriers
from service.notifications.courier import Courier
from service.notifications.preferences import Subscribers
from service.settings import Settings
from service.store.access import AccessStore
from service.store.files import FileStore
from service.store.games import GameStore
from service.store.installation import open_installation
from service.store.read_model_updater import ReadModelUpdater
from service.store.register import Register
from service.store.studies import StudyStore
from service.studies.coding import Coders
from service.studies.comparing import Comparing
from service.studies.gathering import Gathering
from service.studies.handing_over import HandingOver
from service.studies.links import StudyLinks
from service.studies.planning import Planning
from service.studies.plays import Plays
from service.studies.progress import StudyProgress
from service.studies.questionnaires import Questionnaires


class Whitecell:
    """`on_change` is told the id of each game that this process adds to."""

    def __init__(
        self, settings: Settings, on_change: Callable[[str], None] = lambda game: None
    ) -> None:
        self._database, keyring = open_installation(settings)
        self._games = games = GameStore(self._database, keyring)
        access_store = AccessStore(self._database, keyring)
        self.people = People(self._database)
        self.register = Register(self._database, games, keyring.signer)
        self.register.enter_older_games()
        self.witnessing = Witnessing(self.register, settings.witnesses)
        live = LiveGames(games, access_store, keyring, self.people, self.register, on_change)
        self.key = keyring.signer.verifier
        self.store = self._database.place
        self.url = settings.url
        self.operators = Operators(settings, keyring)
        self.read_models = ReadModelUpdater(self._database, games)
        self.presence = Presence(self._database, games.version)
        self.seating = Seating(games, access_store, live, self.presence)
        self.members = Members(self._database, access_store, live, self.presence)
        self.accounts = Accounts(settings, keyring, self.people.data)
        self.my_games = MyGames(self.accounts, access_store, live, self.members, self.seating)
        self.drafts = Drafts(self._database, on_change)
        self.workers = Workers(settings, self)
        self.long_play = LongPlay(self.workers, live)
        dice = SharedDice(self._database, keyring)
        self.playing = Playing(self._database, games, access_store, live, self.long_play, dice)
        self.devices = Devices(games, live, dice, self.playing)
        self.new_games = NewGames(self._database, games, access_store, live, self.long_play, dice)
        self.reading = Reading(games, access_store, live, self.read_models)
        self.mail = Mail(games, live)
        self.attachments = Attachments(FileStore(self._database), games, self.reading)
        self.timekeeper = Timekeeper(self.playing, self.read_models)
        self.carriers = carriers = Carriers(settings)
        self.subscribers = Subscribers(self.people.data, access_store, live, carriers)
        self.courier = Courier(
            settings,
            carriers,
            self.subscribers,
            self.seating,
            games,
            live,
            self.mail,
            self.read_models,
        )
        self.previews = Previews(live, self.reading)
        self.auditing = Auditing(games, live, self.reading, self.key)
        self.importing = Importing(self._database, games, access_store, self.auditing, self.people)
        self.notebooks = Notebooks(self._database, games, live)
        self.reports = Reports(games, live, self.reading, self.notebooks, self.read_models)
        self.odds = OddsQueries(games, live, self.reading, self.reports)
        self.counterfactuals = Counterfactuals(
            games, live, self.new_games, self.reading, self.reports
        )
        self.kept_simulations = KeptSimulations(self._database, self.counterfactuals, self.reports)

        self.studies = studies = StudyStore(self._database, keyring, self.register)
        files, seating, workers = FileStore(self._database), self.seating, self.workers
        self.planning = Planning(studies, games, live, access_store, files)
        self.study_links = StudyLinks(studies)
        self.questionnaires = asking = Questionnaires(
            studies, games, access_store, live, seating, self.people.data
        )
        self.study_progress = StudyProgress(
            studies, access_store, live, seating, asking, self.read_models
        )
        self.gathering = Gathering(
            studies, games, access_store, live, seating, self.notebooks, asking, workers
        )
        self.plays = Plays(
            studies,
            self.planning,
            games,
            access_store,
            live,
            self.new_games,
            seating,
            self.accounts,
            self.gathering,
            workers,
        )
        self.coders = Coders(studies, games, seating, self.gathering)
        self.comparing = Comparing(studies, games, self.planning, self.gathering, workers)
        self.handing_over = HandingOver(
            studies,
            self.gathering,
            self.reading,
            seating,
            self.register,
            files,
            keyring.signer,
            workers,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kept_simulations.cancel_all()
        self._database.close()

    def games(self, prefix: str = "") -> list[GameSummary]:
        with self.read_models.reading() as sql:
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
