"""Replies that are files to save."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from fastapi import Response
from fastapi.responses import StreamingResponse

from service.api.uploads import FILE
from service.jobs.workers import Workers

_CHUNK_BYTES = 2**18
_OFFICE = "application/vnd.openxmlformats-officedocument"
_MEDIA_TYPES = {
    "csv": "text/csv",
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "geojson": "application/geo+json",
    "html": "text/html",
    "jsonl": "application/jsonl",
    "kml": "application/vnd.google-earth.kml+xml",
    "parquet": "application/vnd.apache.parquet",
    "qdpx": "application/x-qdpx",
    "pptx": f"{_OFFICE}.presentationml.presentation",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "zip": "application/zip",
}


def downloading(*suffixes: str) -> dict[str, Any]:
    """What such a route tells the OpenAPI document."""
    content = {_MEDIA_TYPES[suffix]: {"schema": FILE} for suffix in suffixes}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def download(content: bytes, name: str, suffix: str) -> Response:
    return Response(content, media_type=_MEDIA_TYPES[suffix], headers=_saved_as(name, suffix))


async def long_download(
    workers: Workers, write: Callable[[BinaryIO], None], name: str, suffix: str
) -> Response:
    """By way of the disk, so that it takes no memory."""
    folder = TemporaryDirectory()
    path = Path(folder.name, name)
    try:
        await workers.do(_write, write, path)
    except BaseException:
        folder.cleanup()
        raise

    def chunks() -> Iterator[bytes]:
        with folder, path.open("rb") as file:
            yield from iter(lambda: file.read(_CHUNK_BYTES), b"")

    return StreamingResponse(chunks(), 200, _saved_as(name, suffix), _MEDIA_TYPES[suffix])


def _write(write: Callable[[BinaryIO], None], path: Path) -> None:
    with path.open("wb") as file:
        write(file)


def _saved_as(name: str, suffix: str) -> dict[str, str]:
    """`name` is made of ids, and never of what a user typed."""
    return {"Content-Disposition": f'attachment; filename="whitecell-{name}.{suffix}"'}
