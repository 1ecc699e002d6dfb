"""Opening the store, and making sure that it and the server's key belong together."""

from contextlib import suppress

from eventsourcing.persistence import IntegrityError, PersistenceError

from service.errors import Damaged, Unavailable
from service.keyring import Keyring
from service.settings import Settings
from service.store.database import Database
from service.store.rows import Installed

STORE_VERSION = 1

_STREAM = "installation"


def open_installation(settings: Settings) -> tuple[Database, Keyring]:
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = Database(settings)
        return database, _keyring_of(database, settings)
    except (OSError, PersistenceError) as error:
        raise Unavailable(f"Can't open the store in {settings.data}: {error}.") from error


def _keyring_of(database: Database, settings: Settings) -> Keyring:
    installed = _installed(database)
    keyring = Keyring.read(settings.key_file)
    if installed is None:
        keyring = keyring or Keyring.create(settings.key_file)
        first = Installed(
            originator_id=_STREAM,
            originator_version=1,
            store_version=STORE_VERSION,
            key=str(keyring.signer.verifier),
        )
        with suppress(IntegrityError):  # Another process got there first.
            database.save(first)
        installed = _installed(database) or first
    if installed.store_version > STORE_VERSION:
        raise Unavailable("A newer whitecell wrote this store. Upgrade to open it.")
    if keyring is None:
        raise Damaged(f"The store's key is missing. Put it back at {settings.key_file}.")
    if installed.key != str(keyring.signer.verifier):
        raise Damaged(f"{settings.key_file} is not the key of this store, which is {installed.key}")
    return keyring


def _installed(database: Database) -> Installed | None:
    latest = next(database.events.get(_STREAM, desc=True, limit=1), None)
    return latest if isinstance(latest, Installed) else None
