"""Forms with files in them. FastAPI would read one before the token is checked."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from domain.errors import Malformed, shortened
from scenarios.formats.files import MAX_FILE_BYTES, File

FILE = {"type": "string", "format": "binary"}
FILES = {"type": "array", "items": FILE}
TEXT = {"type": "string"}


def documented_form(required: str, **members: dict[str, Any]) -> dict[str, Any]:
    """For `openapi_extra`."""
    schema = {"type": "object", "required": [required], "properties": members}
    return {
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
    }


def is_a_form(request: Request) -> bool:
    return request.headers.get("content-type", "").startswith("multipart/form-data")


@asynccontextmanager
async def form_of(request: Request) -> AsyncIterator[FormData]:
    if not is_a_form(request):
        raise Malformed("Send this as multipart/form-data.")
    try:
        form = await MultiPartParser(request.headers, request.stream()).parse()
    except (MultiPartException, ValueError) as error:
        raise Malformed(f"The form can't be read: {shortened(str(error))}") from None
    try:
        yield form
    finally:
        await form.close()


async def _form(request: Request) -> AsyncIterator[FormData]:
    async with form_of(request) as form:
        yield form


SentForm = Annotated[FormData, Depends(_form)]
"""A router's own dependencies come before it."""


def files_in(form: FormData, name: str) -> list[File]:
    """A browser sends a file field that was left empty as a file without a name."""
    return [
        File(shortened(part.filename, 250), part.file.read(MAX_FILE_BYTES + 1))
        if isinstance(part, UploadFile) and part.filename
        else File("The form", str(part).encode(errors="replace"))
        for part in form.getlist(name)
        if (part.filename if isinstance(part, UploadFile) else part)
    ]


def text_in(form: FormData, name: str) -> str:
    """Typed in, or sent as a file."""
    return "\n".join(file.text() for file in files_in(form, name)).strip()
