"""The hashes of record format 2. Each has a tag, so that none can stand in for another."""

from hashlib import sha256
from typing import Literal

Purpose = Literal["key", "command", "pledge", "number", "secret", "shared"]


def tagged(purpose: Purpose, text: str) -> bytes:
    return f"whitecell/2/{purpose}\0{text}".encode()


def digest(purpose: Purpose, text: str) -> str:
    return sha256(tagged(purpose, text)).hexdigest()


def key_id(public: str) -> str:
    return digest("key", public)[:32]
