"""A receipt: signed proof that a command is in a game's history."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import orjson
from pydantic import ValidationError

from domain.errors import Malformed
from domain.record.checkpoints import Checkpoint, VerifierKey
from domain.record.leaves import Entry
from domain.record.tree import Tree, root_from_proof, tree_before
from domain.values import Model

_NOT_SPACE = re.compile(r"\S")


class ReceiptEntry(Model):
    model_config = Model.model_config | {"extra": "ignore"}

    leaf: str
    salt: str
    event: dict[str, Any]


class Receipt(Model):
    model_config = Model.model_config | {"extra": "ignore"}

    checkpoint: str
    entry: ReceiptEntry
    proof: tuple[str, ...]

    @classmethod
    def issue(cls, checkpoint: str, before: Tree, entries: Sequence[Entry]) -> "Receipt":
        """For the first of the entries that take the tree from `before` to the checkpoint."""
        proof = before.proof_of_next([entry.leaf for entry in entries])
        return cls(
            checkpoint=checkpoint,
            entry=ReceiptEntry(**orjson.loads(entries[0].line())),
            proof=tuple(b64encode(node).decode() for node in proof),
        )

    def open(self, key: VerifierKey, game: str) -> "Promise":
        """What was vouched for. Raises `Malformed` if it doesn't hold.

        An ancestor of the `game` may have been imported from a host that has another key.
        """
        checkpoint, is_signed = Checkpoint.of(self.checkpoint), key.has_signed(self.checkpoint)
        if not is_signed and checkpoint.game == game:
            raise Malformed("It was not signed with this record's key.")
        try:
            n = self.entry.event["n"]
            leaf = Entry.of(self.entry.event, bytes.fromhex(self.entry.salt)).leaf
            proof = [b64decode(node, validate=True) for node in self.proof]
            root = root_from_proof(leaf, n - 1, checkpoint.size, proof)
        except (KeyError, TypeError, ValueError):
            raise Malformed("Its entry or its proof is damaged.") from None
        if leaf.hex() != self.entry.leaf or root != checkpoint.root:
            raise Malformed("Its proof does not lead from its entry to its checkpoint.")
        before = tree_before(n - 1, checkpoint.size, proof).root
        return Promise(checkpoint, n, leaf, before, is_signed)


class Promise(NamedTuple):
    """That event `n` has this leaf, and the events before it have the root `before`."""

    checkpoint: Checkpoint
    n: int
    leaf: bytes
    before: bytes
    is_signed: bool


def read_receipts(text: str, file: str) -> list[Receipt]:
    """Receipts, lists of them, or whole replies to commands, one after another."""
    if receipts := list(_receipts_in(text, file)):
        return receipts
    raise Malformed(f"{file} does not hold receipts: it is empty.")


def _receipts_in(text: str, file: str) -> Iterator[Receipt]:
    decoder, end = json.JSONDecoder(), 0
    try:
        while following := _NOT_SPACE.search(text, end):
            value, end = decoder.raw_decode(text, following.start())
            for each in value if isinstance(value, list) else [value]:
                is_a_reply = isinstance(each, dict) and "receipt" in each
                yield Receipt.model_validate(each["receipt"] if is_a_reply else each)
    except ValidationError as error:
        raise Malformed(f"{file} does not hold receipts. {Malformed.because(error)}") from None
    except (ValueError, RecursionError):
        raise Malformed(f"{file} does not hold receipts: it is not JSON.") from None
