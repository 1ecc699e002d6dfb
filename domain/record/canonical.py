"""Canonical JSON (RFC 8785), and the tags that keep one use of a hash apart from another."""

import re
from typing import Any

import orjson
import rfc8785

_SHAPES = bytes.maketrans(b"123456789e", b"000000000.")
_ASTRAL = re.compile(rb"[\xf0-\xf4]")


def canonical(value: Any) -> bytes:
    # Sorted orjson is fifty times as fast, and differs from the RFC only on floats and on the
    # order of keys outside the Basic Multilingual Plane.
    quick = orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
    return rfc8785.dumps(value) if may_differ(quick) else quick


def may_differ(quick: bytes) -> bool:
    return holds_a_float(quick) or not (quick.isascii() or _ASTRAL.search(quick) is None)


def holds_a_float(json: bytes) -> bool:
    """Whether compact JSON has a point or an exponent outside its strings."""
    if json.translate(_SHAPES).find(b"0.") < 0:
        return False
    if b"\\" in json:
        json = json.replace(b"\\\\", b"").replace(b'\\"', b"")
    bare = b"".join(json.split(b'"')[::2])
    return b"." in bare or b"e" in bare.replace(b"true", b"").replace(b"false", b"")


def tag(purpose: str) -> bytes:
    return f"whitecell/1/{purpose}\0".encode()
