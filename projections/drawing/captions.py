"""The few letters that tell one counter from another."""

import re

from domain.scenario import Scenario
from projections.views.game_view import PieceView

_LONGEST = 10
_FILLERS = {"the", "of", "in", "on", "at", "from", "and", "unit"}


class Captions:
    """From a piece's name, less what the board shows anyway: whose it is, what, and where.

    "91st Division armour" is "91st Div", and "IDF 2 Platoon squad 3" is "2", or "2/3" if numbered.
    A bare serial number is written "No. 3", or it would pass for a count.
    """

    def __init__(self, scenario: Scenario) -> None:
        places = " ".join(place.name for place in scenario.map.places if not place.box)
        self._needless = _FILLERS | set(_words(places.lower()))
        self._owners = {seat.id: _stems(seat.name) for seat in scenario.seats}

    def of(self, piece: PieceView, *, numbered: bool) -> str:
        if piece.name == piece.id:
            return ""
        shown = _stems(piece.kind.replace("-", " ")) | self._owners.get(piece.owner or "", set())
        words = [word for word in _words(piece.name) if not _stems(word) & shown]
        serial = words.pop() if words and _is_serial(words[-1]) else ""
        words = [word for word in words if word.lower() not in self._needless]
        caption = "/".join(filter(None, (_gist(words), serial if numbered else "")))
        return f"No. {caption}" if caption.isdigit() else caption


def _stems(name: str) -> set[str]:
    """So that Lebanese goes with Lebanon."""
    return {word[:5] for word in _words(name.lower())}


def _words(name: str) -> list[str]:
    return re.sub(r"['’]s?(?= |$)", "", name).split()


def _is_serial(word: str) -> bool:
    return word.isdigit() or (len(word) == 1 and word.isupper())


def _gist(words: list[str]) -> str:
    if not words:
        return ""
    first, whole = words[0], " ".join(words)
    if first.isdigit():
        return first
    if len(whole) < _LONGEST:
        return whole[0].upper() + whole[1:]
    if first[0].isdigit() and words[1:]:
        return f"{first[:5]} {words[1] if len(words[1]) <= 4 else words[1][:3]}"
    return first[0].upper() + (first[1:] if len(first) <= _LONGEST else f"{first[1:5]}.")
