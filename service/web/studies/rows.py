"""What the parts of a plan's form have in common."""

from typing import Any

from domain.engine.fields import Field
from domain.engine.forms import Hinted, Many

Row = dict[str, Any]

FAR = 10**6


def rows_of(label: str, one: str, row: Field[Any], least: int = 0, most: int = 100) -> Field[Any]:
    """Lists lie within lists, so each one's button says what it adds."""
    return Hinted(Many(label, row, least, most), {"x-add": f"Add {one}"})
