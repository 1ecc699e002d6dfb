"""From the names that people write to ids."""

import re
import unicodedata

_UNACCENTED = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"})

KEPT_BACK = "secret|hidden|private|confidential|concealed"
"""Words that say that a column, or a row, is not for everybody."""

THE_UMPIRE = "umpire|facilitator|referee|gm|white.cell|excon"


def simplified(text: str) -> str:
    """For matching names: without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if letter.isalnum() or letter in "#%")


def id_from(name: str) -> str:
    """Empty, if the name has no Latin letters or digits."""
    letters = unicodedata.normalize("NFKD", name[:200]).casefold().translate(_UNACCENTED)
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return re.sub(r"[^a-z0-9._]+", "-", plain)[:70].strip("-._")


def is_latin(text: str) -> bool:
    """Otherwise an id would keep only a scrap of it."""
    letters = (letter for letter in text[:200] if letter.isalpha() and not letter.isascii())
    return all(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)


def kind_from(name: str) -> str:
    """Like an id, but in any script."""
    if is_latin(name):
        return id_from(name) or name
    return re.sub(r"[\s\x00-/:-@\[-`{-\x7f]+", "-", name.lower())[:70].strip("-")
