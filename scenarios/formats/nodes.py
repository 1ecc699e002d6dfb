"""Values that remember where they were written, so that a problem can point there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field

from domain.errors import Malformed, dotted
from domain.values import Model

Location = tuple[str | int, ...]

_MOST_SHOWN = 20


class Finding(Model):
    file: str
    line: int | None = Field(description="In a spreadsheet, the row")
    key: str = Field(description="Such as `pieces.3.place`")
    message: str
    where: str = Field(description="The file, the line and the key, in words")

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


class Faulty(Malformed):
    """A file with problems, each of which has its place."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__(listed(map(str, findings)))
        self.findings = findings


def listed(problems: Iterable[str]) -> str:
    lines = list(problems)
    more = len(lines) - _MOST_SHOWN
    rest = [f"There are {more} more problems. `whitecell check` lists them."] if more > 0 else []
    return "\n".join(lines[:_MOST_SHOWN] + rest)


@dataclass(slots=True)
class Node:
    """`value` is a scalar, or a list or a dictionary of nodes."""

    value: Any
    file: str
    line: int | None = None
    spot: str = ""
    """Where it is, in a file that doesn't go by lines."""

    written: str = ""
    """A number or a truth value as it was typed, in case text was meant."""

    header: str = ""
    """Of its column, if it comes from a sheet."""

    @property
    def data(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.data for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.data for node in self.value]
        return self.value

    @property
    def members(self) -> dict[str, "Node"]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list["Node"]:
        return self.value if isinstance(self.value, list) else []

    @property
    def text(self) -> str:
        """A scalar as it was typed. Anything else has none."""
        return self.value if isinstance(self.value, str) else self.written

    def __getitem__(self, key: str) -> "Node":
        """An empty node, if there is no such member."""
        return self.members.get(key) or self.like(None)

    def like(self, data: Any) -> "Node":
        """Plain data, as if it had been written here."""
        if isinstance(data, Node):
            return data
        if isinstance(data, dict):
            data = {key: self.like(value) for key, value in data.items()}
        elif isinstance(data, list | tuple):
            data = [self.like(item) for item in data]
        return Node(data, self.file, self.line, self.spot)

    def copy(self) -> "Node":
        if isinstance(self.value, dict):
            return replace(self, value={key: node.copy() for key, node in self.value.items()})
        if isinstance(self.value, list):
            return replace(self, value=[node.copy() for node in self.value])
        return replace(self)

    def trail(self, location: Sequence[str | int]) -> list["Node"]:
        """This node and those on the way to the location, as far as they go."""
        trail = [self]
        for step in location:
            if isinstance(step, int) and step < len(trail[-1].items):
                trail.append(trail[-1].items[step])
            elif isinstance(step, str) and step in trail[-1].members:
                trail.append(trail[-1].members[step])
            else:
                break
        return trail

    def at(self, location: Sequence[str | int]) -> "Node | None":
        trail = self.trail(location)
        return trail[-1] if len(trail) > len(location) else None

    def finding(self, message: str, location: Sequence[str | int] = ()) -> Finding:
        node, key = self.trail(location)[-1], dotted(location)
        where = node.spot or f"{node.file}, line {node.line or 1}"
        return Finding(
            file=node.file,
            line=node.line,
            key=key,
            message=message,
            where=f"{where}: {key}" if key else where,
        )

    def refusal(self, message: str, location: Sequence[str | int] = ()) -> Faulty:
        return Faulty([self.finding(message, location)])
