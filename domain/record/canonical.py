"""Canonical JSON (RFC 8785), and the tags that keep one use of a hash apart from another."""

import re
from typing import Any

import orjson
import rfc8785

# Sorted orjson is fifty times as fast, and differs from the RFC only on floats and on the order
# of keys outside the Basic Multilingual Plane.
_MAY_DIFFER = re.compile(rb"[\xf0-\xf4]|(?:^|[:,\[])-?\d+[.e]")


def canonical(value: Any) -> bytes:
    quick = orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
    return rfc8785.dumps(value) if _MAY_DIFFER.search(quick) else quick


def tag(purpose: str) -> bytes:
    return f"whitecell/1/{purpose}\0".encode()
