"""What the event store holds, and the mapper that stores it under stable names.

| Stream | Holds |
|---|---|
| `<game>` | the game's own events, each as its line of the record. A branch starts at N + 1 |
| `checkpoints/<game>` | the checkpoint signed for each command, by the size that it covers |
| `origin/<game>` | an imported game's signer, and the checkpoint that it came with |
| `access/<game>` | token hashes, members, the sealed seed, and other settings outside the record |
| `notebook/<game>` | research questions and bookmarks, which are also outside the record |
| `drafts/<game>/<seat>` | the changes to a cell's shared drafts |
| `simulations/<game>`, `simulations/<game>/<id>` | the kept simulations, and how each ended |
| `studies/<id>` | a study's ledger |
| `studies/<id>/links`, `studies/<id>/coding/<game>` | who may open it, and its coders' tags |
| `files/<sha256>` | one attachment |
| `keys/<game>/<hash>` | one used idempotency key |
| `register` | the register of plays |
| `witness/<key id>` | the register's checkpoints that one witness has cosigned |
| `installation` | the store's version, and the key that it belongs to |
"""

from binascii import unhexlify
from dataclasses import dataclass
from typing import Any, Literal

import orjson
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from domain.events import PAYLOADS, Event
from domain.record.leaves import LINE_START, Entry
from domain.record.register import Attestation, Registration
from domain.studies import ledger
from domain.values import Model
from service.errors import Damaged

SNAPSHOT = "Snapshot"


@dataclass(slots=True)
class Blob:
    """A row that is stored as it is, and only decoded if somebody looks inside."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


@dataclass(slots=True)
class GameRow(Blob):
    _entry: Entry | None = None
    _event: Event | None = None

    @classmethod
    def of(cls, game: str, event: Event, entry: Entry) -> "GameRow":
        return cls(game, event.n, event.type, entry.line(), entry, event)

    @property
    def entry(self) -> Entry:
        """Checked against its leaf. Only a checkpoint can vouch for the leaf."""
        if self._entry is None:
            found = LINE_START.match(self.state)
            if not found:
                raise self.damaged()
            entry = Entry(unhexlify(found[1]), unhexlify(found[2]), self.state[found.end() : -1])
            if not entry.matches_its_leaf():
                raise self.damaged()
            self._entry = entry
        return self._entry

    @property
    def event(self) -> Event:
        if self._event is None:
            try:
                self._event = Event.from_data(orjson.loads(self.entry.event))
            except (KeyError, TypeError, ValueError):
                raise self.damaged() from None
        return self._event

    def damaged(self) -> Damaged:
        n, game = self.originator_version, self.originator_id
        return Damaged(f"Event {n} of game {game} has been altered in the database.")


class Row(Model):
    """The class's name is its topic, so it never changes."""

    originator_id: str
    originator_version: int


class Installed(Row):
    store_version: int
    key: str


class CheckpointSigned(Row):
    note: str


class Imported(Row):
    """Its version is how many events the game then had. A mere ancestor has no `note`."""

    key: str
    note: str | None
    mac: str
    attestations: tuple[Attestation, ...] = ()


class Registered(Row):
    """Its version is its index in the register, plus one."""

    entry: Registration


class WitnessAdded(Row):
    stream: str


class Cosigned(Row):
    """Its version is the size of the register that the witness cosigned."""

    note: str


class KeyUsed(Row):
    """A command's events run from `first` to `last`. Any other request says what it `made`."""

    digest: str
    first: int
    last: int
    made: dict[str, Any] = {}


class SeedSealed(Row):
    sealed: str


class TokensChanged(Row):
    """Each seat's new token hash, or None where it is revoked.

    The salt is random, so that no token is issued twice, even after a restore.
    """

    hashes: dict[str, str | None]
    salt: str = ""


class LinksShared(Row):
    """This game has no tokens of its own. Those of the game that it carries on open it."""

    game: str


class MemberChanged(Row):
    """All that there is to know of a member, apart from their name. `id` is their reference."""

    id: str
    seat: str
    role: str | None = None
    status: Literal["waiting", "in", "removed"] = "in"
    is_lead: bool = False
    cells: tuple[str, ...] | None = None
    """The only ones that this member of control deals with."""


class DeviceAdded(Row):
    """One that `is_a_code` opens nothing, but can be traded once for a credential that does."""

    hash: str
    member: str
    expires: str
    is_a_code: bool = False
    in_place_of: str | None = None


class DevicesSignedOut(Row):
    pass


class ApprovalSet(Row):
    seat: str
    is_required: bool


class ItemClaimed(Row):
    item: str
    member: str | None


class DraftChanged(Row):
    """`update` is a Yjs update, in base64."""

    draft: str
    update: str


class CarriedOn(Row):
    game: str


class BotsSeated(Row):
    seats: tuple[str, ...]
    styles: dict[str, str] = {}


class DebriefOpened(Row):
    pass


class FileStored(Row):
    base64: str


class QuestionsSet(Row):
    questions: tuple[str, ...]
    time: str = ""


class Bookmarked(Row):
    """The bookmark's id is this row's version."""

    event: int
    text: str
    tags: tuple[str, ...]
    seat: str
    person: str | None
    time: str


class SimulationBegun(Row):
    """The simulation's id is this row's version."""

    kind: str
    question: dict[str, Any]
    seat: str
    time: str


class SimulationEnded(Row):
    """With its result, or else with why it has none."""

    found: dict[str, Any] | None = None
    error: str = ""


class StudyEntered(Row):
    """Its version is its number in the study's ledger."""

    entry: ledger.Entry


class StudyLinkChanged(Row):
    """With no `salt`, the holder's link is revoked."""

    holder: str
    salt: str | None


class TextCoded(Row):
    """It takes the place of whatever this coder gave that text before. None takes that back."""

    coder: str
    event: int
    coding: dict[str, Any] | None


class StudyJoined(Row):
    """The game's members are asked this study's questions. `game` is what the study calls it."""

    study: str
    game: str
    asks_consent: bool


class ConsentAnswered(Row):
    member: str
    agrees: bool


class BookmarkRemoved(Row):
    bookmark: int


_ROWS = {row.__name__: row for row in Row.__subclasses__()}
_POSITION = {"originator_id", "originator_version"}


def bytes_of(stored: StoredEvent) -> bytes:
    """SQLite lets an editor put anything where there were bytes."""
    state: object = stored.state
    return state if isinstance(state, bytes) else str(state).encode()


class RowMapper(Mapper[str]):
    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        if isinstance(domain_event, Blob):
            topic, state = domain_event.topic, domain_event.state
        else:
            topic = type(domain_event).__name__
            state = domain_event.model_dump_json(exclude=_POSITION).encode()
        return StoredEvent(
            domain_event.originator_id, domain_event.originator_version, topic, state
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        stream, version = str(stored_event.originator_id), stored_event.originator_version
        topic, state = stored_event.topic, bytes_of(stored_event)
        if topic == SNAPSHOT:
            return Blob(stream, version, topic, state)
        if topic in PAYLOADS:
            return GameRow(stream, version, topic, state)
        try:
            members = orjson.loads(state)
            return _ROWS[topic](originator_id=stream, originator_version=version, **members)
        except (KeyError, TypeError, ValueError):
            raise Damaged(f"Row {version} of {stream} has been altered in the database.") from None
