"""A game's attachments. Whoever may see an event may have the files that it names."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from domain.attachments import MAX_FILE_BYTES, Attachment, attachments_in
from domain.errors import Malformed, NotFound, Stale, validating
from domain.secrecy import Viewer
from service.access.caller import Caller
from service.errors import TooLarge
from service.games.bundles import RECORD_IN_A_BUNDLE
from service.games.reading import Reading
from service.games.stores import Service


@dataclass
class Attachments(Service):
    _reading: Reading

    def upload(self, caller: Caller, name: str, content: bytes) -> Attachment:
        """Nobody can fetch it until a command has named it."""
        if self._games.has_ended(caller.game):
            raise Stale("The game has ended.")
        if not content:
            raise Malformed("The file is empty.")
        if len(content) > MAX_FILE_BYTES:
            raise TooLarge(f"An attachment may be at most {MAX_FILE_BYTES // 10**6} MB.")
        with validating():
            attachment = Attachment.of(name, content)
        self._files.put(content)
        return attachment

    def download(
        self, game: str, viewer: Viewer, digest: str, event: int | None
    ) -> tuple[Attachment, bytes]:
        """With no `event`, it is one of the scenario's."""
        if event is None:
            named = attachments_in(self._reading.scenario(game, viewer).as_data())
        else:
            upto = min(event, self._games.version(game))
            named = self._named_in(game, viewer, event - 1, upto)
        if attachment := next((each for each in named if each.sha256 == digest), None):
            return attachment, self._files.get(digest)
        raise NotFound("There is no such attachment.")

    def write_bundle(self, game: str, viewer: Viewer, out: BinaryIO) -> None:
        """A zip of the viewer's record, and of each file that it names."""
        version = self._games.version(game)
        named = {each.sha256: each for each in self._named_in(game, viewer, 0, version)}
        with ZipFile(out, "w", ZIP_DEFLATED) as bundle:
            with bundle.open(RECORD_IN_A_BUNDLE, "w", force_zip64=True) as record:
                record.writelines(self._reading.record(game, viewer))
            for digest in filter(self._files.has, named):
                bundle.writestr(f"files/{digest}{named[digest].ending}", self._files.get(digest))

    def _named_in(self, game: str, viewer: Viewer, after: int, upto: int) -> Iterator[Attachment]:
        rows = (row for row in self._games.rows(game, after, upto) if b'"sha256"' in row.state)
        for event in viewer.sift(row.event for row in rows):
            yield from attachments_in(event.data.as_data())
