"""A cell's shared drafts. Each is a Yjs document that no other seat can read, not even control."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass

from pycrdt import get_state, merge_updates

from domain.errors import Malformed
from domain.values import Model
from service.access.caller import Caller
from service.store.database import Database
from service.store.rows import DraftChanged


class DraftNews(Model):
    update: str | None
    """All the changes since the version that was asked for, as one update in base64."""

    version: int


@dataclass
class Drafts:
    _database: Database
    _on_change: Callable[[str], None]

    def version(self, game: str, seat: str) -> int:
        """Of all the cell's drafts together."""
        return self._database.version_of(_stream_of(game, seat))

    def read(self, caller: Caller, draft: str, after: int) -> DraftNews:
        rows = list(self._database.events.get(_stream_of(caller.game, caller.seat), gt=after))
        own = [
            b64decode(r.update) for r in rows if isinstance(r, DraftChanged) and r.draft == draft
        ]
        update = b64encode(merge_updates(*own)).decode() if own else None
        return DraftNews(update=update, version=rows[-1].originator_version if rows else after)

    def change(self, caller: Caller, draft: str, update: str) -> None:
        """An update that arrives twice, late or out of order does no harm."""
        try:
            get_state(b64decode(update, validate=True))
        except ValueError:
            raise Malformed("That is not a Yjs update in base64.") from None
        stream = _stream_of(caller.game, caller.seat)
        self._database.append(DraftChanged, stream, draft=draft, update=update)
        self._on_change(caller.game)


def _stream_of(game: str, seat: str) -> str:
    return f"drafts/{game}/{seat}"
