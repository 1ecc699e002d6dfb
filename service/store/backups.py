"""Copying a whole installation to a file, and filling an empty one from it."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

import orjson
from eventsourcing.persistence import IntegrityError, StoredEvent
from pydantic import TypeAdapter, ValidationError

from domain.errors import Malformed, NotFound, Stale
from service.runtime.private_files import writing_privately
from service.settings import Settings
from service.store.access import with_new_links
from service.store.backup_file import reading_backup, write_backup
from service.store.database import Database, InUse
from service.store.installation import (
    INSTALLATION,
    installed_in,
    installing,
    is_key_of,
    open_installation,
    opening,
)
from service.store.keyring import Keyring
from service.store.personal import PersonalData
from service.store.rows import Installed

_ROWS_AT_A_TIME = 1000
_PERSONAL = "Personal"
_KEY_AND_VALUE = TypeAdapter(tuple[str, str])


def back_up(settings: Settings, file: Path) -> int:
    """Gives the number of games. Servers may go on playing meanwhile."""
    _require_safe_to_write(file, settings)
    _require_installation(settings)
    database, keyring = open_installation(settings)
    with closing(database):
        # Rows are numbered in the order of their commits, so this never cuts a command in two.
        upto = database.logged_to
        games = _count_games(database, upto)
        if not games and file.exists():
            raise Stale(f"{database.place} has no games, so {file} was left as it is.")
        try:
            with writing_privately(file, replace=True) as out:
                write_backup(
                    out, keyring, chain(_rows_in(database, upto), _personal_rows(database))
                )
        except OSError as error:
            raise Malformed(f"Can't write {file}: {error.strerror}.") from None
        return games


def restore(settings: Settings, file: Path, *, keep_links: bool = False) -> None:
    """All of it or none of it. The read models and snapshots are left to be rebuilt.

    A backup can't know which links were revoked after it, so all of them are replaced.
    """
    with (
        reading_backup(file) as (keyring, rows),
        opening(settings) as database,
        closing(database),
        database.starting(),
    ):
        installed = installed_in(database)
        _require_empty(database, installed)
        must_write_key = _must_write_key(settings.key_file, keyring, installed)
        if installed is None:
            database.create_tables()
        else:
            database.discard_all_but_events()
        adoption = database.mapper.to_stored_event(installing(keyring, after=installed))
        personal: list[tuple[str, str, str]] = []
        rows = _setting_personal_rows_aside(rows, personal)
        restored = rows if keep_links else with_new_links(rows, database.mapper, keyring)
        try:
            with database.filling(chain(restored, [adoption]), personal):
                if must_write_key:
                    _set_aside(settings.key_file)
                    keyring.write(settings.key_file)
        except InUse:
            # It would go on signing with the key that it started with.
            raise Stale(f"Stop every server that uses {database.place}, and try again.") from None
        except IntegrityError:
            raise Malformed(f"{file} holds a row twice. Nothing was restored.") from None


def _rows_in(database: Database, upto: int) -> Iterator[StoredEvent]:
    after = 0
    while page := database.recorder.select_notifications(after + 1, _ROWS_AT_A_TIME, upto):
        yield from (row for row in page if row.originator_id != INSTALLATION)
        after = page[-1].id


def _personal_rows(database: Database) -> Iterator[StoredEvent]:
    for scope, key, value in PersonalData(database).everything():
        yield StoredEvent(scope, 0, _PERSONAL, orjson.dumps([key, value]))


def _setting_personal_rows_aside(
    rows: Iterator[StoredEvent], personal: list[tuple[str, str, str]]
) -> Iterator[StoredEvent]:
    for row in rows:
        if row.topic != _PERSONAL:
            yield row
            continue
        try:
            personal.append((str(row.originator_id), *_KEY_AND_VALUE.validate_json(row.state)))
        except ValidationError:
            raise Malformed(
                "The backup's list of people is damaged. Nothing was restored."
            ) from None


def _count_games(database: Database, upto: int) -> int:
    with database.reading() as sql:
        [(games,)] = sql(
            "SELECT count(*) FROM stored_events WHERE originator_id LIKE 'access/%'"
            f" AND originator_version = 1 AND {database.LOG_POSITION} <= ?",
            upto,
        )
    return int(games)


def _require_installation(settings: Settings) -> None:
    """Or a mistyped setting would replace last night's backup with an empty one."""
    if settings.database_url or settings.sqlite_file.exists():
        with opening(settings) as database, closing(database):
            if installed_in(database):
                return
    place = "that PostgreSQL database" if settings.database_url else settings.data
    raise NotFound(f"There is nothing to back up: whitecell has never used {place}.")


def _require_safe_to_write(file: Path, settings: Settings) -> None:
    if file.exists() and not file.is_file():
        raise Malformed(f"Can't write {file}: it is not a file.")
    own = (settings.key_file.resolve(), settings.sqlite_file.resolve())
    if file.resolve() in own or str(file.resolve()).startswith(f"{own[1]}-"):
        raise Malformed(f"Can't write {file}: it is part of the installation itself.")


def _require_empty(database: Database, installed: Installed | None) -> None:
    if installed is not None:
        with database.reading() as sql:
            if sql("SELECT 1 FROM stored_events WHERE originator_id <> ? LIMIT 1", INSTALLATION):
                raise Stale(
                    f"Restore needs an empty installation, and {database.place} is not. To add"
                    " a game to it, use `whitecell export` and `whitecell import`."
                )


def _must_write_key(file: Path, keyring: Keyring, installed: Installed | None) -> bool:
    """The key of an installation that has no games may give way. Any other is somebody's."""
    present = Keyring.read(file)
    if present and present.secret == keyring.secret:
        return False
    if present and not (installed and is_key_of(installed, present)):
        raise Stale(f"{file} is the key of some other store. Restore into another data folder.")
    return True


def _set_aside(file: Path) -> None:
    """Kept, in case a store of the other kind shares this folder and this key."""
    if present := Keyring.read(file):
        file.replace(file.with_name(f"{file.name}.replaced-{present.signer.verifier.id.hex()}"))
