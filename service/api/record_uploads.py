"""A record that has been sent: as the whole body, or in a form with a key and receipts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryFile
from typing import Annotated, BinaryIO, NamedTuple

from fastapi import Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile

from domain.errors import Malformed
from domain.record.checkpoints import VerifierKey
from domain.record.receipts import Receipt, read_receipts
from domain.values import Name
from service.api import uploads

MAX_RECORD_BYTES = 200_000_000

KeyInQuery = Annotated[Name | None, Query(description="The host's verifier key")]

DOCUMENTED_BODY = uploads.documented_form(
    "record", record=uploads.FILE, key=uploads.TEXT, receipts=uploads.FILES
)
DOCUMENTED_BODY["requestBody"]["content"]["application/jsonl"] = {"schema": uploads.FILE}


class Upload(NamedTuple):
    record: BinaryIO
    key: VerifierKey | None
    receipts: list[Receipt]


@asynccontextmanager
async def uploaded(request: Request, key: str | None = None) -> AsyncIterator[Upload]:
    """On disk, so that a long record takes no memory."""
    if uploads.is_a_form(request):
        async with uploads.form_of(request) as form:
            yield await run_in_threadpool(_upload_in, form, key)
        return
    verifier = _key_in(key)
    with TemporaryFile() as record:
        async for chunk in request.stream():
            record.write(chunk)
        record.seek(0)
        yield Upload(record, verifier, [])


def _upload_in(form: FormData, key: str | None) -> Upload:
    record = form.get("record")
    if not isinstance(record, UploadFile) or not (record.filename or record.size):
        raise Malformed("Choose a file to send as the 'record'.")
    files = uploads.files_in(form, "receipts")
    receipts = [receipt for file in files for receipt in read_receipts(file.text(), file.name)]
    return Upload(record.file, _key_in(uploads.text_in(form, "key") or key), receipts)


def _key_in(text: str | None) -> VerifierKey | None:
    # A key has plus signs, and a query that leaves them unescaped turns them into spaces.
    return VerifierKey.parse(text.strip().replace(" ", "+")) if text and text.strip() else None
