"""Refusals that come from the service and not from a game's rules."""

from domain.errors import Refusal


class Unauthenticated(Refusal):
    """The token is missing, wrong or revoked."""


class TooLarge(Refusal):
    """The input is past a stated limit."""


class TooMany(Refusal):
    """The caller is past a stated limit for now, and may try again in `wait` seconds."""

    def __init__(self, message: str, wait: int = 5) -> None:
        super().__init__(message)
        self.wait = wait


class Unavailable(Refusal):
    """The store can't be used now. A write was stored whole or not at all."""


class Damaged(Refusal):
    """What is stored is not what was signed."""
