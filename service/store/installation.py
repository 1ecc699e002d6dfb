"""Opening the store, and making sure that it and the server's key belong together."""

from collections.abc import Iterator
from contextlib import contextmanager

import orjson
from eventsourcing.persistence import PersistenceError

from service.errors import Damaged, Unavailable
from service.settings import Settings
from service.store.database import Database
from service.store.keyring import Keyring
from service.store.rows import Installed
from service.store.sqlite import SqliteDatabase

SCHEMA_VERSION = 3
INSTALLATION = "installation"


def open_installation(settings: Settings) -> tuple[Database, Keyring]:
    with opening(settings) as database, database.starting():
        installed = installed_in(database)
        keyring = Keyring.read(settings.key_file)
        if installed is None:
            keyring = keyring or Keyring.create(settings.key_file)
            database.create_tables()
            database.put(installing(keyring))
        elif keyring is None:
            raise Damaged(f"The store's key is missing. Put it back at {settings.key_file}.")
        elif not is_key_of(installed, keyring):
            whose = f"the key of this store, which is {installed.key}"
            raise Damaged(f"{settings.key_file} is not {whose}")
        elif installed.store_version < SCHEMA_VERSION:
            # Events never change shape. All else is made again from them as it is needed.
            database.discard_all_but_events()
            database.put(installing(keyring, after=installed))
        return database, keyring


@contextmanager
def opening(settings: Settings) -> Iterator[Database]:
    """The database, whatever is in it. It stays open unless the block fails."""
    place = "PostgreSQL" if settings.database_url else settings.data
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = _database_of(settings)
        try:
            yield database
        except BaseException:
            database.close()
            raise
    except (OSError, PersistenceError) as error:
        raise Unavailable(f"Can't open the store in {place}: {error}.") from error


def installed_in(database: Database) -> Installed | None:
    """A newer store is refused before anything else in it is read or changed."""
    if not database.has_tables():
        return None
    for latest in database.recorder.select_events(INSTALLATION, desc=True, limit=1):
        require_known_schema(_version_in(latest.state), database.place)
        installed: Installed = database.mapper.to_domain_event(latest)  # type: ignore[assignment]
        return installed
    if database.logged_to:
        raise Damaged(f"{database.place} holds events, but does not say whose key signed them.")
    return None


def require_known_schema(version: int, place: object) -> None:
    if version > SCHEMA_VERSION:
        raise Unavailable(
            f"A newer whitecell wrote {place}: its schema version is {version}, and this one"
            f" knows only {SCHEMA_VERSION}. Upgrade to open it."
        )


def installing(keyring: Keyring, after: Installed | None = None) -> Installed:
    return Installed(
        originator_id=INSTALLATION,
        originator_version=after.originator_version + 1 if after else 1,
        store_version=SCHEMA_VERSION,
        key=str(keyring.signer.verifier),
    )


def is_key_of(installed: Installed, keyring: Keyring) -> bool:
    return installed.key == str(keyring.signer.verifier)


def _database_of(settings: Settings) -> Database:
    if not settings.database_url:
        return SqliteDatabase(settings.sqlite_file)
    from service.store.postgres import PostgresDatabase  # Importing psycopg takes 0.1 s.

    return PostgresDatabase(settings.database_url)


def _version_in(state: bytes) -> int:
    """Read apart from the rest of its row, which a newer version may have changed."""
    try:
        return int(orjson.loads(state)["store_version"])
    except (KeyError, TypeError, ValueError):
        raise Damaged("The store's schema version has been altered in the database.") from None
