"""A record that has been sent: as the whole body, or in a form with a key and receipts."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Annotated, BinaryIO, NamedTuple, TypeVar

from fastapi import Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile

from domain.errors import Malformed
from domain.record.checkpoints import VerifierKey
from domain.record.receipts import Receipt, read_receipts
from domain.values import Name
from service.api import uploads
from service.api.idempotency import digest_of

T = TypeVar("T")

MAX_RECORD_BYTES = 200_000_000

KeyInQuery = Annotated[Name | None, Query(description="The host's verifier key")]

DOCUMENTED_BODY = uploads.documented_form(
    "record", record=uploads.FILE, key=uploads.TEXT, receipts=uploads.FILES
)
DOCUMENTED_BODY["requestBody"]["content"]["application/jsonl"] = {"schema": uploads.FILE}


class Upload(NamedTuple):
    record: Path
    key: VerifierKey | None
    receipts: list[Receipt]

    def digest(self) -> str:
        with self.record.open("rb") as file:
            return digest_of(file)

    def given_to(self, read: Callable[[BinaryIO, VerifierKey | None, list[Receipt]], T]) -> T:
        with self.record.open("rb") as file:
            return read(file, self.key, self.receipts)


@asynccontextmanager
async def uploaded(request: Request, key: str | None = None) -> AsyncIterator[Upload]:
    """On disk, so that a long record takes no memory, and a worker can read it."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "record")
        if uploads.is_a_form(request):
            async with uploads.form_of(request) as form:
                upload = await run_in_threadpool(_upload_in, form, key, path)
        else:
            upload = Upload(path, _key_in(key), [])
            with path.open("wb") as record:
                async for chunk in request.stream():
                    record.write(chunk)
        yield upload


def _upload_in(form: FormData, key: str | None, path: Path) -> Upload:
    record = form.get("record")
    if not isinstance(record, UploadFile) or not (record.filename or record.size):
        raise Malformed("Choose a file to send as the 'record'.")
    files = uploads.files_in(form, "receipts")
    receipts = [receipt for file in files for receipt in read_receipts(file.text(), file.name)]
    with path.open("wb") as copy:
        copyfileobj(record.file, copy)
    return Upload(path, _key_in(uploads.text_in(form, "key") or key), receipts)


def _key_in(text: str | None) -> VerifierKey | None:
    # A key has plus signs, and a query that leaves them unescaped turns them into spaces.
    return VerifierKey.parse(text.strip().replace(" ", "+")) if text and text.strip() else None
