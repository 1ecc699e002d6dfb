"""A witness, which cosigns a log only if it has done nothing but grow. It needs no store."""

import re
import secrets
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import time

from fastapi import FastAPI, Request
from fastapi.responses import PlainTextResponse

from domain.errors import Malformed
from domain.record.checkpoints import Checkpoint, VerifierKey
from domain.record.cosignatures import Cosigner
from domain.record.proofs import is_consistent
from domain.record.register import name_of_register
from domain.record.tree import Tree
from service.api.limits import RequestLimits
from service.api.problems import explain_errors
from service.runtime.private_files import writing_privately

_REQUEST = re.compile(
    r"old (0|[1-9][0-9]{0,15})\n((?:[A-Za-z0-9+/]{43}=\n){0,63})\n(.*)", re.DOTALL
)


class WitnessOffice:
    """It keeps its key, and the last checkpoint of each register, as files in `folder`."""

    def __init__(self, name: str, folder: Path, hosts: Sequence[VerifierKey]) -> None:
        if not re.fullmatch(r"[^\s+@,]+", name):
            raise Malformed("A witness's name has no spaces, and no +, @ or comma.")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (
            suppress(FileExistsError),
            writing_privately(folder / "witness.key", replace=False) as out,
        ):
            out.write(secrets.token_hex(32).encode())
        self.cosigner = Cosigner(name, bytes.fromhex((folder / "witness.key").read_text()))
        self._folder = folder
        self._hosts = {name_of_register(key): key for key in hosts}

    def add_checkpoint(self, body: str) -> PlainTextResponse:
        if not (asked := _REQUEST.fullmatch(body)):
            return PlainTextResponse("That is not an old size, a proof and a checkpoint.\n", 400)
        old, proof, note = int(asked[1]), [*map(b64decode, asked[2].split())], asked[3]
        register = note.partition("\n")[0].removeprefix("whitecell/")
        if register not in self._hosts:
            return PlainTextResponse("This witness does not know that log.\n", 404)
        if not self._hosts[register].has_signed(note):
            return PlainTextResponse("The checkpoint is not signed with that log's key.\n", 403)
        new, last = Checkpoint.of(note), self._last(register)
        if old > new.size:
            return PlainTextResponse("The old size is larger than the checkpoint's.\n", 400)
        if old != last.size or (old == new.size and last.root != new.root):
            return PlainTextResponse(f"{last.size}\n", 409, {"Content-Type": "text/x.tlog.size"})
        if not is_consistent((old, last.root), (new.size, new.root), proof):
            return PlainTextResponse("The log has not only grown since it was last seen.\n", 422)
        with writing_privately(self._folder / register, replace=True) as out:
            out.write(note.encode())
        return PlainTextResponse(
            self.cosigner.line_for(note.rpartition("\n\n")[0] + "\n", int(time()))
        )

    def _last(self, register: str) -> Checkpoint:
        file = self._folder / register
        return (
            Checkpoint.of(file.read_bytes().decode())
            if file.exists()
            else Checkpoint(register, 0, Tree().root)
        )


def witness_api(office: WitnessOffice) -> FastAPI:
    api = FastAPI(openapi_url=None)
    api.add_middleware(RequestLimits)
    explain_errors(api)

    # On the event loop and with no await inside, so that two checkpoints never race.
    @api.post("/add-checkpoint")
    async def add_checkpoint(request: Request) -> PlainTextResponse:
        return office.add_checkpoint((await request.body()).decode(errors="replace"))

    return api
