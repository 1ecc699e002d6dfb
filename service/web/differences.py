"""Sends a page only the parts of a frame that it does not have already."""

from collections.abc import Hashable
from hashlib import blake2b
from threading import Lock
from typing import Any

from cachetools import LRUCache

from service.web.frames import Frame

_PARTS_REMEMBERED = 300_000


class Differences:
    """A page names the frame that it has. If that is forgotten here, it is sent every part."""

    def __init__(self) -> None:
        self._sent: LRUCache[tuple[Hashable, str], frozenset[str]] = LRUCache(
            _PARTS_REMEMBERED, len
        )
        self._lock = Lock()

    def since(self, reader: Hashable, held: str, frame: Frame) -> dict[str, Any]:
        """Each `reader` has frames of its own, or one could test a guess at what another sees."""
        keys = {html: _digest(html) for parts in frame.values() for html in parts}
        name = _digest("".join(keys.values()))
        with self._lock:
            known = self._sent.get((reader, held), frozenset())
            self._sent[reader, name] = frozenset(keys.values())
        return {
            "frameName": name,
            "slots": {slot: [keys[html] for html in parts] for slot, parts in frame.items()},
            "parts": {key: html for html, key in keys.items() if key not in known},
        }


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()
