"""Replies that are files to save."""

from typing import Any

from fastapi import Response

from service.api.uploads import FILE

_OFFICE = "application/vnd.openxmlformats-officedocument"
_MEDIA_TYPES = {
    "csv": "text/csv",
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "html": "text/html",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
}


def downloading(*suffixes: str) -> dict[str, Any]:
    """What such a route tells the OpenAPI document."""
    content = {_MEDIA_TYPES[suffix]: {"schema": FILE} for suffix in suffixes}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def download(content: bytes, name: str, suffix: str) -> Response:
    return Response(content, media_type=_MEDIA_TYPES[suffix], headers=saved_as(name, suffix))


def saved_as(name: str, suffix: str) -> dict[str, str]:
    """`name` is made of ids, and never of what a user typed."""
    return {"Content-Disposition": f'attachment; filename="whitecell-{name}.{suffix}"'}
