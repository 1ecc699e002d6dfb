"""What a seat can ask of a game. Each command is one class that says all about it."""

from typing import TYPE_CHECKING, Annotated, Any, Union

from pydantic import Field, TypeAdapter, ValidationError

from domain.engine.commands import (
    amending,
    clock,
    dice,
    injects,
    mail,
    notes,
    playing,
    retracting,
    trust,
    umpiring,
)
from domain.engine.commands.declaration import KINDS, Command
from domain.errors import Malformed

__all__ = ["KINDS", "PUBLIC_KINDS", "AnyCommand", "Command", "read_command", "read_recorded"]
__all__ += ["clock", "dice", "injects", "mail", "notes", "playing", "retracting"]
__all__ += ["amending", "trust", "umpiring"]

PUBLIC_KINDS = {name: kind for name, kind in KINDS.items() if not kind.is_internal}

if TYPE_CHECKING:
    AnyCommand = Command
else:
    AnyCommand = Union[*PUBLIC_KINDS.values()]

_READER: TypeAdapter[Command] = TypeAdapter(Annotated[AnyCommand, Field(discriminator="type")])


def read_command(data: Any) -> Command:
    try:
        return _READER.validate_python(data)
    except ValidationError as error:
        refusal = Malformed.because(error)
        refusal.path = refusal.path[1:]
        raise refusal from None


def read_recorded(data: dict[str, Any]) -> Command:
    kind = KINDS.get(data.get("type", ""))
    return kind.model_validate(data) if kind and kind.is_internal else read_command(data)
