"""A file that goes with a brief, a message or a move. The record holds only its hash."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Annotated, Any, Self

from pydantic import Field, StrictInt, StringConstraints, ValidationError, field_validator

from domain.values import Model, Name

MAX_FILE_BYTES = 10_000_000
MAX_ATTACHMENTS = 10

_OFFICE = "application/vnd.openxmlformats-officedocument"
MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".pdf": "application/pdf",
    ".docx": f"{_OFFICE}.wordprocessingml.document",
    ".xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    ".pptx": f"{_OFFICE}.presentationml.presentation",
    ".odt": "application/vnd.oasis.opendocument.text",
    ".ods": "application/vnd.oasis.opendocument.spreadsheet",
    ".odp": "application/vnd.oasis.opendocument.presentation",
    ".txt": "text/plain",
    ".csv": "text/csv",
}
"""None of these can hold a script that a browser would run."""

Sha256 = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]


class Attachment(Model):
    name: Name
    sha256: Sha256
    size: StrictInt = Field(ge=1, le=MAX_FILE_BYTES)

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(name=name, sha256=sha256(content).hexdigest(), size=len(content))

    @field_validator("name")
    @classmethod
    def _is_of_a_known_kind(cls, name: str) -> str:
        if _suffix(name) not in MEDIA_TYPES:
            raise ValueError(f"Attach a file whose name ends in one of {', '.join(MEDIA_TYPES)}")
        return name

    @property
    def ending(self) -> str:
        return _suffix(self.name)


Attachments = Annotated[tuple[Attachment, ...], Field(max_length=MAX_ATTACHMENTS)]


def attachments_in(data: Any) -> Iterator[Attachment]:
    """Wherever they are in an event or a scenario."""
    if isinstance(data, dict) and data.keys() == Attachment.model_fields.keys():
        with suppress(ValidationError):
            yield Attachment.model_validate(data)
    elif isinstance(data, dict | list | tuple):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from attachments_in(inner)


def _suffix(name: str) -> str:
    return "." + name.rpartition(".")[2].lower()
