"""What the table is asked when it rolls real dice, or draws real cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from domain.engine.fields import Field, Number, Schema, Wrapper
from domain.engine.forms import Form, Many
from domain.errors import Malformed

USE_THE_SEED = "seed"

Shown = tuple[int, ...] | int
"""Each face, or only their total."""


class OrTheSeed(Wrapper[Any]):
    """What came up at the table. Anybody with no dice to hand leaves it to the seed."""

    def read(self, value: Any) -> Any:
        return None if value == USE_THE_SEED else self.inner.read(value)

    def schema(self) -> Schema:
        seed = {"type": "string", "const": USE_THE_SEED, "title": "Leave it to whitecell"}
        return {"anyOf": [self.inner.schema(), seed], "x-kind": "maybe"}

    def plainest(self) -> str:
        return USE_THE_SEED


@dataclass(frozen=True)
class Handful:
    """`names` say what each die is for. `summed` says that the rule needs only their total."""

    count: int
    sides: int
    names: Sequence[str] = ()
    summed: bool = False

    def form(self) -> Field[Any]:
        count, sides = self.count, self.sides
        faces = Many("Faces", _Face("Face", 1, sides), least=count, most=count, titles=self.names)
        total = Form(lambda total: total, "Total", total=Number("Total", count, count * sides))
        return _FacesOrTotal(faces, total if self.summed and count > 1 else None, count)

    def as_recorded(self, shown: Shown) -> dict[str, Any]:
        if isinstance(shown, int):
            return {"faces": (), "total": shown, "count": self.count}
        return {"faces": shown}


@dataclass
class _FacesOrTotal(OrTheSeed):
    """A bare number is the face of one die, or the total of several."""

    total: Field[int] | None
    count: int

    def read(self, value: Any) -> Any:
        if type(value) is not int and not isinstance(value, dict):
            return super().read(value)
        if self.total:
            return self.total.read(value)
        if self.count > 1:
            raise Malformed(f"This rule looks at each die, so give all {self.count} faces.")
        return super().read([value.get("total") if isinstance(value, dict) else value])

    def schema(self) -> Schema:
        schema = super().schema()
        if self.total:
            schema["anyOf"].append(self.total.schema())
        return schema


class _Face(Number):
    def schema(self) -> Schema:
        return super().schema() | {"x-die": True}
