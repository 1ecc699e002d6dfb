"""The application, wired together. The API and the command line both go through it."""

from collections.abc import Callable, Iterable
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
from service.games.stores import Stores
from service.games.timekeeper import Timekeeper
from service.games.witnessing import Witnessing
from service.jobs.workers import Workers
from service.notifications.carriers import Carriers
from service.notifications.courier import Courier
from service.notifications.preferences import Subscribers
from service.settings import Settings
from service.store.access import AccessStore
from service.store.draws import Draws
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
        database, keyring = open_installation(settings)
        self._database = database
        self._games = games = GameStore(database, keyring)
        self.key = keyring.signer.verifier
        self.store = database.place
        self.url = settings.url
        self.people = People(database)
        self.register = Register(database, games, keyring.signer)
        self.register.enter_older_games()
        self.read_models = ReadModelUpdater(database, games)
        self.studies = StudyStore(database, keyring, self.register)
        access, files = AccessStore(database, keyring), FileStore(database)
        live = LiveGames(games, access, keyring, self.people, self.register, on_change)
        stores = Stores(database, games, access, live, self.read_models, files, self.studies)
        self.workers = workers = Workers(settings, self)

        self.operators = Operators(settings, keyring)
        self.accounts = Accounts(settings, keyring, self.people.data)
        self.presence = Presence(database, games.version)
        self.seating = Seating(stores, self.presence)
        self.members = Members(stores, self.presence)
        self.my_games = MyGames(stores, self.accounts, self.members, self.seating)

        self.long_play = LongPlay(workers, live)
        dice = SharedDice(database, keyring)
        self.playing = Playing(stores, self.long_play, dice)
        self.new_games = NewGames(stores, self.long_play, dice, Draws(games))
        self.reading = Reading(stores)
        self.devices = Devices(stores, dice, self.playing)
        self.drafts = Drafts(database, on_change)
        self.mail = Mail(stores)
        self.attachments = Attachments(stores, self.reading)
        self.previews = Previews(stores, self.reading)
        self.timekeeper = Timekeeper(self.playing, self.read_models)
        self.witnessing = Witnessing(self.register, settings.witnesses)
        self.auditing = Auditing(stores, self.reading, self.key)
        self.importing = Importing(stores, self.auditing)

        self.carriers = carriers = Carriers(settings)
        self.subscribers = subscribers = Subscribers(stores, self.people.data, carriers)
        self.courier = Courier(stores, settings, carriers, subscribers, self.seating, self.mail)

        self.notebooks = Notebooks(stores)
        self.reports = Reports(stores, self.reading, self.notebooks)
        self.odds = OddsQueries(stores, self.reading, self.reports)
        self.counterfactuals = Counterfactuals(stores, self.new_games, self.reading, self.reports)
        self.kept_simulations = KeptSimulations(stores, self.counterfactuals, self.reports)

        self.planning = Planning(stores)
        self.study_links = StudyLinks(self.studies)
        self.questionnaires = Questionnaires(stores, self.people.data)
        self.study_progress = StudyProgress(stores, self.seating, self.questionnaires)
        self.gathering = gathering = Gathering(stores, self.notebooks, self.questionnaires, workers)
        self.plays = Plays(
            stores, self.planning, self.new_games, self.seating, self.accounts, gathering, workers
        )
        self.coders = Coders(stores, gathering)
        self.comparing = Comparing(stores, self.planning, gathering, workers)
        self.handing_over = HandingOver(stores, gathering, self.reading, keyring.signer, workers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kept_simulations.cancel_all()
        self._database.close()

    def games(self, prefix: str = "") -> list[GameSummary]:
        with self.read_models.reading() as sql:
            return queries.games(sql, prefix)

    def find_game(self, prefix: str) -> str:
        ids = [game.id for game in self.games(prefix.lower())] if prefix.isalnum() else []
        return one_of(ids, prefix, "game", "`whitecell games` lists them.")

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


def one_of(ids: Iterable[str], prefix: str, what: str, hint: str = "") -> str:
    """The only one that starts so."""
    found = [each for each in ids if prefix and each.startswith(prefix.lower())]
    if not found:
        raise NotFound(f"There is no {what} '{shortened(prefix)}'. {hint}".strip())
    if len(found) > 1:
        raise Malformed(f"'{prefix}' could be any of {', '.join(found[:5])}. Give more of it.")
    return found[0]
