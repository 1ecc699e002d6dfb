"""Refusals that come from the service and not from a game's rules."""

from domain.errors import Refusal


class Unauthenticated(Refusal):
    """The token is missing, wrong or revoked."""


class TooLarge(Refusal):
    """The input is past a stated limit."""


class Unavailable(Refusal):
    """The store can't be used now. Nothing was changed."""


class Damaged(Refusal):
    """What is stored is not what was signed."""
