"""A record that has been sent: as the whole body, or in a form with a key and receipts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryFile
from typing import Annotated, Any, BinaryIO, NamedTuple

from fastapi import Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from domain.errors import Malformed, shortened
from domain.record.checkpoints import VerifierKey
from domain.record.receipts import Receipt, read_receipts
from domain.values import Name
from scenarios.files import MAX_FILE_BYTES, File

MAX_RECORD_BYTES = 200_000_000

KeyInQuery = Annotated[Name | None, Query(description="The host's verifier key")]

_FILE = {"type": "string", "format": "binary"}
_FORM = {
    "type": "object",
    "required": ["record"],
    "properties": {
        "record": _FILE,
        "key": {"type": "string"},
        "receipts": {"type": "array", "items": _FILE},
    },
}
DOCUMENTED_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {
            "application/jsonl": {"schema": _FILE},
            "multipart/form-data": {"schema": _FORM},
        },
    }
}


class Upload(NamedTuple):
    record: BinaryIO
    key: VerifierKey | None
    receipts: list[Receipt]


@asynccontextmanager
async def uploaded(request: Request, key: str | None = None) -> AsyncIterator[Upload]:
    """On disk, so that a long record takes no memory."""
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        verifier = _key_in(key)
        with TemporaryFile() as record:
            async for chunk in request.stream():
                record.write(chunk)
            record.seek(0)
            yield Upload(record, verifier, [])
        return
    try:
        form = await MultiPartParser(request.headers, request.stream()).parse()
    except (MultiPartException, ValueError) as error:
        raise Malformed(f"The form can't be read: {shortened(str(error))}") from None
    try:
        yield await run_in_threadpool(_upload_in, form, key)
    finally:
        await form.close()


def _upload_in(form: FormData, key: str | None) -> Upload:
    record, given = form.get("record"), form.get("key") or key
    if not isinstance(record, UploadFile) or not (record.filename or record.size):
        raise Malformed("Choose a file to send as the 'record'.")
    receipts: list[Receipt] = []
    for part in form.getlist("receipts"):
        # A browser sends a file field that was left empty as a file without a name.
        if part and (isinstance(part, str) or part.filename):
            receipts += read_receipts(*_text_and_name(part))
    return Upload(record.file, _key_in(given and _text_and_name(given)[0]), receipts)


def _text_and_name(part: str | UploadFile) -> tuple[str, str]:
    if isinstance(part, str):
        return part, "The form"
    file = File(shortened(part.filename or "A file"), part.file.read(MAX_FILE_BYTES + 1))
    return file.text(), file.name


def _key_in(text: str | None) -> VerifierKey | None:
    # A key has plus signs, and a query that leaves them unescaped turns them into spaces.
    return VerifierKey.parse(text.strip().replace(" ", "+")) if text and text.strip() else None
