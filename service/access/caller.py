"""Whoever a request is from, once their token has been checked."""

from typing import NamedTuple

from domain.errors import Forbidden
from domain.seats import UMPIRE
from domain.secrecy import Viewer


class Caller(NamedTuple):
    """A seat at one game."""

    game: str
    viewer: Viewer
    bots: tuple[str, ...] = ()
    """The seats that answer by themselves once this one has."""

    @property
    def seat(self) -> str:
        return self.viewer.seat

    def require_umpire(self, deed: str) -> None:
        if self.seat != UMPIRE:
            raise Forbidden(f"Only the umpire may {deed}, and you are {self.seat}.")

    def require_full_sight(self, deed: str) -> None:
        if not self.viewer.sees_everything:
            raise Forbidden(f"Only a seat that sees everything may {deed}.")
