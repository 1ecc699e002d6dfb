"""Attachments, kept once each under their hash. They are rows of the log, so backups hold them."""

from base64 import b64decode, b64encode
from contextlib import suppress
from hashlib import sha256

from eventsourcing.persistence import IntegrityError

from domain.errors import NotFound
from service.errors import Damaged
from service.store.database import Database
from service.store.rows import FileStored


class FileStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, content: bytes) -> None:
        stream, text = _stream_of(sha256(content).hexdigest()), b64encode(content).decode()
        with suppress(IntegrityError):  # It is here already.
            self._database.put(FileStored(originator_id=stream, originator_version=1, base64=text))

    def has(self, digest: str) -> bool:
        with self._database.reading() as sql:
            return bool(
                sql("SELECT 1 FROM stored_events WHERE originator_id = ?", _stream_of(digest))
            )

    def get(self, digest: str) -> bytes:
        row = next(self._database.events.get(_stream_of(digest)), None)
        if not isinstance(row, FileStored):
            raise NotFound("That file is not here. The game was imported without its attachments.")
        with suppress(ValueError):
            if sha256(content := b64decode(row.base64)).hexdigest() == digest:
                return content
        raise Damaged(f"The attachment {digest} has been altered in the database.")


def _stream_of(digest: str) -> str:
    return f"files/{digest}"
