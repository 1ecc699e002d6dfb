"""Changes to what the engine and the rules record, each under the revision that brought it.

Every command is stamped with the revision that carried it out. So an old record replays as it was
played, and an old live game gains the fixes with its next command.
"""

from typing import NamedTuple

REVISION = 2


class Fix(NamedTuple):
    revision: int
    summary: str


DISCRETION = Fix(2, "What is done in private is private in all its parts.")
LONG_MEMORY = Fix(2, "Any fact can be cited, and any argument is known when it is repeated.")
OWN_SPEAKER = Fix(2, "A secret argument is revealed under the name of whoever made it.")
