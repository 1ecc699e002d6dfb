"""How a rule, or the engine, changes what it records while older records still verify."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True, eq=False)
class Fix:
    """A change to a rule. Declare it beside the rule, and list it in the `fixes` of its ruleset.

    A game keeps the version that it began with, since nobody wants new rules in mid-game.
    `old_defaults` holds the former value of any option whose default it changes.
    """

    summary: str
    old_defaults: Mapping[str, Any] = field(default_factory=dict)


class EngineFix(NamedTuple):
    """A change that every game needs at once, such as the end of a leak.

    Each command is stamped with the `REVISION` that carried it out. So an old record replays as it
    was played, and an old live game gains the fix with its next command.
    """

    revision: int
    summary: str


REVISION = 2

DISCRETION = EngineFix(2, "What is done in private is private in all its parts.")
LONG_MEMORY = EngineFix(2, "Any fact can be cited, and any argument is known when it is repeated.")
OWN_SPEAKER = EngineFix(2, "A secret argument is revealed under the name of whoever made it.")
