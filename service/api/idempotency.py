"""The `Idempotency-Key` header, which every route that creates something takes."""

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


class _Once:
    def __init__(self, request: Request, key: str | None) -> None:
        self._key = key
        self._route = request.scope["route"].name

    def claim(self, caller: Caller | None, *asked: BaseModel | FormData | str) -> Claim | None:
        """For a seat or else the admin. What is `asked` must be the same every time."""
        return self.claim_of(*((caller.game, caller.identity) if caller else ADMIN), *asked)

    def claim_to_make(
        self, maker: Account | None, asked: BaseModel | FormData | str
    ) -> Claim | None:
        """One facilitator's key must not fetch another's game."""
        return self.claim_of(*((ADMIN[0], maker.id) if maker else ADMIN), asked)

    def claim_of(self, game: str, holder: str, *asked: BaseModel | FormData | str) -> Claim | None:
        return Claim.of(
            game, holder, self._key, self._key and [self._route, *map(_told_apart, asked)]
        )


async def _once(request: Request, key: Key = None) -> _Once:
    return _Once(request, key)


Once = Annotated[_Once, Depends(_once)]


def digest_of(file: BinaryIO) -> str:
    digest = file_digest(cast("BufferedReader", file), "sha256").hexdigest()
    file.seek(0)
    return digest


def _told_apart(asked: BaseModel | FormData | UploadFile | str) -> object:
    match asked:
        case BaseModel():
            return asked.model_dump_json()
        case FormData():
            return [[name, _told_apart(part)] for name, part in asked.multi_items()]
        case UploadFile():
            asked.file.seek(0)
            return digest_of(asked.file)
    return asked
