"""What a device signs, and when its signature holds. The server and the auditor ask the same."""

from base64 import b64decode
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from pydantic import Field

from domain import events as e
from domain.digests import tagged
from domain.engine.commands import Command, read_command
from domain.engine.commands.declaration import EventNumber
from domain.errors import Forbidden, Malformed, Stale, validating
from domain.people import NAMING_MEMBERS
from domain.session.keys import DeviceKey, Keys
from domain.values import Data, Model

_ECDSA = ec.ECDSA(SHA256())


class Statement(Model):
    game: str
    seat: str = Field(description="The signer's own")
    size: EventNumber = Field(description="Of the last checkpoint that the device has seen")
    root: str = Field(description="That checkpoint's, in base64")
    previous: str = Field(description="The hash of the key's last accepted statement, or nothing")
    nonce: str = Field(min_length=32, description="Random, so that its hash gives nothing away")
    command: Data = Field(description="With nobody's name in it")

    @classmethod
    def of(cls, text: str) -> Self:
        with validating():
            return cls.model_validate_json(text)

    def as_command(self, names: Mapping[str, Any]) -> Command:
        """Names go beside a statement and never in it, so that they can be erased."""
        if not self.command.keys().isdisjoint(NAMING_MEMBERS):
            raise Malformed("Send 'person', 'typist' and 'owner' beside the statement, not in it.")
        return read_command(
            self.command | {key: names[key] for key in NAMING_MEMBERS if names.get(key)}
        )


def check_signed(
    signed: e.Signed,
    statement: Statement,
    game: str,
    key: DeviceKey,
    root_at: Callable[[int], str | None],
) -> None:
    if not holds(key.public, tagged("command", signed.statement), signed.signature):
        raise Forbidden("The signature is not that key's, on that statement.")
    if (statement.game, statement.seat) != (game, key.seat):
        raise Forbidden("It was signed for another game or seat.")
    if root_at(statement.size) != statement.root:
        raise Stale(f"The device had seen another history of the first {statement.size} events.")


def check_chained(statement: Statement, key: DeviceKey) -> None:
    if statement.previous != key.previous:
        raise Stale(f"It does not follow that key's last command, whose hash is '{key.previous}'.")


def check_recorded(command: Command, recorded: Mapping[str, Any]) -> None:
    """The engine may add to a command. Only a replay can tell that it added rightly."""
    for name, value in command.as_input().items():
        if name not in NAMING_MEMBERS and recorded.get(name) != value:
            raise Malformed(f"Its '{name}' is not as it was signed.")


def key_of(keys: Keys, key: str, seat: str, member: str | None) -> DeviceKey:
    if key not in keys or (keys[key].seat, keys[key].member) != (seat, member):
        raise Forbidden("That key has not been enrolled by its sender.")
    return keys[key]


def is_pledged(pledge: e.Pledge, game: str, keys: Keys) -> bool:
    key = keys.get(pledge.key)
    message = tagged("pledge", f"{game} {pledge.hash}")
    return bool(key and key.seat == pledge.seat and holds(key.public, message, pledge.signature))


def holds(public: str, message: bytes, signature: str) -> bool:
    """The signature is r and s side by side, as WebCrypto gives it."""
    try:
        raw = b64decode(signature, validate=True)
        r, s = int.from_bytes(raw[:32]), int.from_bytes(raw[32:])
        _public_key(public).verify(encode_dss_signature(r, s), message, _ECDSA)
    except (InvalidSignature, ValueError):
        return False
    return len(raw) == 64


@lru_cache(4096)
def _public_key(public: str) -> ec.EllipticCurvePublicKey:
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b64decode(public))
