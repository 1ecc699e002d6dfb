"""What the parts of the rules put on a supreme command's menu."""

from collections.abc import Callable
from typing import NamedTuple

from domain.engine.fields import Field
from domain.engine.waits import Procedure

Order = Callable[[], Procedure[None]]


class RuledOut(NamedTuple):
    """An order that can't be given now."""

    rule: str
    reason: str


Offer = Field[Order] | RuledOut
