"""Asking outside witnesses to cosign the register, over the C2SP tlog-witness protocol."""

import logging
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from http.client import HTTPException
from threading import Event
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from domain.errors import Malformed
from domain.record.cosignatures import WitnessKey
from service.errors import Unavailable
from service.runtime.background import keep_doing
from service.store.register import Register

_REST_SECONDS = 1
_AFTER_A_FAILURE_SECONDS = 30
_PATIENCE_SECONDS = 10
_MOST_BYTES = 2**16

log = logging.getLogger(__name__)


class Witness(NamedTuple):
    key: WitnessKey
    url: str

    @classmethod
    def parse(cls, text: str) -> "Witness":
        """`KEY@URL`. With only a key, it can be believed but not asked."""
        key, _, url = text.partition("@")
        if url and not url.startswith(("https://", "http://")):
            raise Malformed("Give a witness as KEY@URL, where the URL begins with https://.")
        return cls(WitnessKey.parse(key), url.rstrip("/"))

    def ask(self, old: int, proof: Sequence[bytes], note: str) -> str | int:
        """Gives its cosignature, or else the size that it last cosigned if that is not `old`."""
        lines = [f"old {old}", *(b64encode(node).decode() for node in proof), "", note]
        request = Request(f"{self.url}/add-checkpoint", "\n".join(lines).encode())
        try:
            with urlopen(request, timeout=_PATIENCE_SECONDS) as reply:
                cosignature = self.key.line_in(
                    note + reply.read(_MOST_BYTES).decode(errors="replace")
                )
        except HTTPError as refusal:
            if refusal.code == HTTPStatus.CONFLICT and (size := refusal.read(20).strip()).isdigit():
                return int(size)
            raise Unavailable(f"The witness {self.key.name} refused: {refusal}.") from None
        except (OSError, HTTPException) as error:
            raise Unavailable(f"The witness {self.key.name} can't be reached: {error}.") from None
        if cosignature is None:
            raise Unavailable(f"The witness at {self.url} did not cosign with its key.")
        return cosignature


class Witnessing:
    """Each witness has a thread of its own, so that one that is down holds up nothing."""

    def __init__(self, register: Register, witnesses: Sequence[str]) -> None:
        self._register = register
        self._witnesses = [Witness.parse(each) for each in witnesses]
        if not all(witness.url for witness in self._witnesses):
            raise Malformed("WHITECELL_WITNESSES should list each witness as KEY@URL.")

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as threads:
            for witness in self._witnesses:
                stop = Event()
                threads.enter_context(keep_doing(self._errand(witness, stop), stop, _REST_SECONDS))
            yield

    def bring_up_to_date(self, witness: Witness) -> None:
        register = self._register
        old, size = register.witnessed_by(witness.key), register.size()
        if old >= size:
            return
        note = register.checkpoint(size)
        answer = witness.ask(old, register.consistency(old, size), note)
        if isinstance(answer, int) and answer <= size:
            answer = witness.ask(answer, register.consistency(answer, size), note)
        if isinstance(answer, int):
            raise Unavailable(
                f"The witness {witness.key.name} has seen {answer} entries, and we have {size}."
            )
        register.keep_cosigned(witness.key, note + answer)

    def _errand(self, witness: Witness, stop: Event) -> Callable[[], None]:
        def ask_a_witness() -> None:
            try:
                self.bring_up_to_date(witness)
            except Unavailable as failure:
                log.warning("%s", failure)
                stop.wait(_AFTER_A_FAILURE_SECONDS)

        return ask_a_witness
