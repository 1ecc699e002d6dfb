"""Who is told of what the rules do."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from domain import events as e
from domain.engine.journal import Journal
from domain.fixes import DISCRETION, EngineFix, Fix
from domain.seats import ALL, Audience, shared_by
from domain.table import Table
from domain.values import words_in


class Discretion:
    """`audience` is those who are in on what is being done: everybody, unless it is private."""

    def __init__(self, journal: Journal, fixes: Collection[Fix]) -> None:
        self._fixes = fixes
        self._journal = journal
        self.audience: Audience = ALL

    @property
    def table(self) -> Table:
        """As it stands. Read it again after any `await`: the umpire may have changed it."""
        return self._journal.state.position.table

    def has(self, fix: Fix | EngineFix) -> bool:
        return fix in self._fixes if isinstance(fix, Fix) else self.table.has(fix)

    @contextmanager
    def in_private(self, audience: Audience) -> Iterator[None]:
        """Keep prompts, rolls, explanations, facts and new pieces to this audience.

        A change to something that is already on the table is seen by all who see that thing.
        """
        before, self.audience = self.audience, audience
        try:
            yield
        finally:
            self.audience = before

    def confined(self, audience: Audience = ALL) -> Audience:
        """Those of this audience who are in on what is being done."""
        if self.audience == ALL or not self.has(DISCRETION):
            return audience
        return shared_by(audience, self.audience)

    def emit(self, payload: e.Payload, audience: Audience = ALL) -> int:
        return self._journal.emit(payload, self.confined(audience))

    def who_sees(self, *mentions: Any) -> Audience:
        """Those who see every piece and contact that is named anywhere in this data."""
        audience: Audience = ALL
        table = self.table
        pieces, contacts = table.pieces, table.contacts
        for word in words_in(mentions) if any(mentions) and table.has(DISCRETION) else ():
            if named := pieces.get(word) or contacts.get(word):
                audience = shared_by(audience, named.audience)
        return audience

    def _private_suffix(self) -> str:
        """For whatever is numbered, so that no public number skips one that was used in private."""
        audience = self.confined()
        return "" if audience == ALL else "-".join(("", "for", *audience))

    def _who_saw(self, rolls: Collection[int]) -> Audience:
        """Those who saw these rolls, and the one that has just been made behind the screen."""
        state = self._journal.state
        screen = state.dice.screen
        audience = screen.audience if screen and screen.hides_a_roll else ALL
        for event in reversed(state.position.tape) if rolls else ():
            if event.n in rolls:
                audience = shared_by(audience, event.audience)
            if event.n <= min(rolls):
                break
        return audience
