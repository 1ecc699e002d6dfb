"""Whoever a request is from, once their token has been checked."""

from typing import NamedTuple

from domain.engine.commands.declaration import Envelope
from domain.errors import Forbidden
from domain.scenario import Role
from domain.seats import UMPIRE
from domain.secrecy import Viewer
from service.store.rows import MemberChanged


class Caller(NamedTuple):
    """A seat at one game. With no `member`, it has shown the seat's own token, or is the admin."""

    game: str
    viewer: Viewer
    bots: tuple[str, ...] = ()
    """The seats that answer by themselves once this one has."""

    member: MemberChanged | None = None
    role: Role | None = None
    expires: str | None = None
    """When the credential that it showed does."""

    has_yet_to_consent: bool = False
    """Its game is a play of a study, and it has said neither yes nor no."""

    @property
    def seat(self) -> str:
        return self.viewer.seat

    @property
    def is_waiting(self) -> bool:
        """To be let in."""
        return self.member is not None and self.member.status == "waiting"

    @property
    def may(self) -> str:
        """Within its cell: `release`, `draft`, `read` or `record`."""
        return self.role.may if self.role else "release"

    @property
    def cells(self) -> tuple[str, ...] | None:
        """The only ones that this member of control deals with."""
        return self.member.cells if self.member else None

    @property
    def leads(self) -> bool:
        """Whether it may manage its own seat's members."""
        has_a_leading_role = self.role is not None and self.may == "release"
        return self.member is None or self.member.is_lead or has_a_leading_role

    def manages(self, seat: str) -> bool:
        """Whether it may let in, change and remove that seat's members."""
        if self.seat == UMPIRE:
            return self.leads and (self.cells is None or seat in self.cells)
        return self.leads and self.seat == seat

    def may_write_on(self, channel: str) -> bool:
        """As far as its role goes."""
        channels = self.role.channels if self.role else None
        if channels is None:
            return self.may == "release"
        return channel in channels and self.may in ("release", "draft")

    @property
    def member_id(self) -> str | None:
        return self.member.id if self.member else None

    @property
    def identity(self) -> str:
        return self.member_id or self.seat

    def envelope(self, time: str, key: str | None = None) -> Envelope:
        return Envelope(self.seat, time, key, member=self.member_id)

    def require_umpire(self, deed: str) -> None:
        if self.seat != UMPIRE:
            raise Forbidden(f"Only the umpire may {deed}, and you are {self.seat}.")

    def require_full_sight(self, deed: str) -> None:
        if not self.viewer.sees_everything:
            raise Forbidden(f"Only a seat that sees everything may {deed}.")
