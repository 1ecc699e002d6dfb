"""Each seat's mailbox, kept in memory so that a new message costs the reading of only itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from threading import Lock

from pydantic import Field

from domain.secrecy import Viewer
from domain.table import Table
from domain.values import Model
from projections.views.mailbox import MAIL_EVENTS, Mailbox, MessageView, Wanted
from projections.views.phrases import Phrasebook
from service.games.stores import Service

_MAILBOXES_KEPT = 512
_TOPICS = {kind.__name__ for kind in MAIL_EVENTS}


class Messages(Model):
    messages: list[MessageView] = Field(description="The latest first")
    unread: dict[str, int] = Field(description="By channel")
    waiting: int = Field(description="How many wait on control")
    version: int


@dataclass
class _Kept:
    mailbox: Mailbox
    upto: int = 0
    lock: Lock = field(default_factory=Lock)


class Mail(Service):
    def __post_init__(self) -> None:
        super().__post_init__()
        self._kept = lru_cache(_MAILBOXES_KEPT)(lambda game, viewer: _Kept(Mailbox(viewer)))

    def messages(self, game: str, viewer: Viewer, wanted: Wanted, at: int | None) -> Messages:
        kept = self._kept(game, viewer) if at is None else _Kept(Mailbox(viewer))
        words, name = self._words(game, viewer), self._live.namer(game)
        with kept.lock:
            upto = self._games.version(game) if at is None else at
            rows = self._games.rows(game, kept.upto, upto)
            kept.mailbox.take_in([row.event for row in rows if row.topic in _TOPICS])
            kept.upto = upto
            page = islice(kept.mailbox.find(wanted, words), wanted.limit)
            found = [_named(each, name) for each in page]
            unread, waiting = kept.mailbox.unread(), kept.mailbox.waiting()
            return Messages(messages=found, unread=unread, waiting=waiting, version=upto)

    def _words(self, game: str, viewer: Viewer) -> Phrasebook:
        """The table gives the names of any pieces that a form mentions."""
        definition, table = self._live.definition(game), Table()
        if definition.ruleset and any(each.form for each in definition.scenario.channels):
            with self._live.held(game) as live_game:
                table = viewer.table(live_game.game.state.table)
        return Phrasebook(definition.wording, self._live.scenario_for(game, viewer), table)


def _named(message: MessageView, name: Callable[[str], str]) -> MessageView:
    """Only as it leaves, so that a name that is erased is in no mailbox."""
    request = message.request and message.request.model_copy(
        update={"owner": name(message.request.owner)}
    )
    return message.model_copy(
        update={"person": message.person and name(message.person), "request": request}
    )
