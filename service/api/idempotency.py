"""The `Idempotency-Key` header, which every route that creates something takes."""

from dataclasses import dataclass
from hashlib import file_digest
from io import BufferedReader
from typing import Annotated, BinaryIO, cast

from fastapi import Depends, Header, Request
from pydantic import BaseModel
from starlette.datastructures import FormData, UploadFile

from service.access.accounts import Account
from service.access.caller import Caller
from service.store.idempotency import ADMIN, Claim

Key = Annotated[
    str | None,
    Header(alias="Idempotency-Key", description="Send it again, and nothing is made twice"),
]


Asked = BaseModel | FormData | str
"""It must be the same every time."""


@dataclass
class _Once:
    _route: str
    _key: str | None

    def claim(self, who: Caller | Account | None, *asked: Asked) -> Claim | None:
        """For a seat, a facilitator or else the admin. Nobody's key fetches another's reply."""
        if isinstance(who, Caller):
            return self.claim_of(who.game, who.identity, *asked)
        return self.claim_of(*((ADMIN[0], who.id) if who else ADMIN), *asked)

    def claim_of(self, game: str, holder: str, *asked: Asked) -> Claim | None:
        return Claim.of(
            game, holder, self._key, self._key and [self._route, *map(_told_apart, asked)]
        )


async def _once(request: Request, key: Key = None) -> _Once:
    return _Once(request.scope["route"].name, key)


Once = Annotated[_Once, Depends(_once)]


def digest_of(file: BinaryIO) -> str:
    digest = file_digest(cast("BufferedReader", file), "sha256").hexdigest()
    file.seek(0)
    return digest


def _told_apart(asked: Asked | UploadFile) -> object:
    match asked:
        case BaseModel():
            return asked.model_dump_json()
        case FormData():
            return [[name, _told_apart(part)] for name, part in asked.multi_items()]
        case UploadFile():
            asked.file.seek(0)
            return digest_of(asked.file)
    return asked
