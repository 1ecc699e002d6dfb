"""Finding people's names in what somebody typed, however they were spelt there."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping

SOMEBODY = "a participant"

_A_LETTER = r"[^\W\u2e80-\u9fff]"
"""Chinese and Japanese put no space round a name."""
_ALIKE = {"’": "'", "_": " ", "ı": "i"}


class _Bare(dict[int, str]):
    """Each letter without its case and accents. It stays one letter, so places don't move."""

    def __missing__(self, code: int) -> str:
        first, *marks = list(unicodedata.normalize("NFD", letter := chr(code)))
        bare = (first if all(map(unicodedata.combining, marks)) else letter).lower()[0]
        return self.setdefault(code, _ALIKE.get(bare, bare))


_BARE = _Bare()


class Mentions:
    """`aliases` is by name. `roles` are never taken for names, and `words` are the scenario's."""

    def __init__(
        self, aliases: Mapping[str, str], roles: Collection[str], words: Collection[str]
    ) -> None:
        parts = [(part, name) for name in aliases for part in _parts_of(name) if part not in words]
        bearers = Counter(_bare(part) for part, _ in parts)
        known = {
            _bare(p): aliases[name] if bearers[_bare(p)] == 1 else SOMEBODY for p, name in parts
        }
        known |= {_bare(name): alias for name, alias in aliases.items()}
        # Somebody may join as "12", but "12 ships" is not about them.
        never = {*map(_bare, roles), *filter(str.isdigit, known)}
        self._aliases = {name: alias for name, alias in known.items() if name not in never}
        self._words = words
        longest_first = "|".join(map(re.escape, sorted(self._aliases, key=len, reverse=True)))
        self._names = re.compile(f"(?<!{_A_LETTER})(?:{longest_first or '(?!)'})(?!{_A_LETTER})")

    def replaced_in(self, typed: str) -> str:
        text, pieces, end = unicodedata.normalize("NFC", typed), [], 0
        for found in self._names.finditer(text.translate(_BARE)):
            written = text[found.start() : found.end()]
            # Will and Do are names, and will and do are words.
            if not (written.islower() and (written in self._words or len(written) < 3)):
                pieces += [text[end : found.start()], self._aliases[found[0]]]
                end = found.end()
        return "".join((*pieces, text[end:])) if pieces else typed


def _bare(name: str) -> str:
    return unicodedata.normalize("NFC", name).translate(_BARE)


def _parts_of(name: str) -> list[str]:
    """A first name or a surname, but not the "van" or "de" between them."""
    parts = re.findall(r"\w[\w'’-]+", unicodedata.normalize("NFC", name))
    return [part for part in parts if name.islower() or not part[0].islower()]
