"""The values that an event may hold: JSON that every language reads the same way."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import orjson
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

MAX_INTEGER = 2**53 - 1
MAX_DEPTH = 32
MAX_TEXT = 10_000
MAX_NAME = 200

_STRICTLY = orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER
_STRICTLY |= orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_DATETIME
_MAY_BE_A_FLOAT = re.compile(rb"[0-9][.e][-+0-9]+(?:[],}e]|$)")
_SHAPES = bytes.maketrans(b"123456789e{", b"000000000.[")
"""With this, any float has `0.` in it, and any container begins with `[`."""
_INDENTED = _STRICTLY | orjson.OPT_INDENT_2
_TOO_FAR_IN = b"\n" + b"  " * (MAX_DEPTH + 1)
_CONTAINERS = (list, tuple, dict)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    if _UNSTORABLE.search(text):
        raise ValueError("Text may not hold NUL characters or lone surrogates")
    return text


def plain(value: Any) -> Any:
    """The value as it will read back from the record: lists for tuples, and keys sorted."""
    # Every event comes this way. Whatever the quick round trip can't vouch for is walked instead.
    if not value:
        return {} if value == {} else _walked(value, 0)
    try:
        text = orjson.dumps(value, option=_STRICTLY)
    except TypeError:
        return _walked(value, 0)
    shape = text.translate(_SHAPES)
    is_doubtful = shape.find(b"0.") >= 0 and _MAY_BE_A_FLOAT.search(text)
    is_deep = shape.count(b"[") > MAX_DEPTH and _TOO_FAR_IN in orjson.dumps(value, option=_INDENTED)
    if not (is_doubtful or is_deep or text.find(b"\\u0000") >= 0):
        read_back = orjson.loads(text)
        if text.find(b"null") < 0 or read_back == value:  # orjson writes NaN as null.
            return read_back
    return _walked(value, 0)


def _walked(value: Any, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise ValueError(f"Values may nest at most {MAX_DEPTH} deep")
    match value:
        case None | bool():
            return value
        case str():
            return storable(str(value))
        case int() if abs(value) <= MAX_INTEGER:
            return int(value)
        case int():
            raise ValueError(f"Numbers must lie within ±{MAX_INTEGER}")
        case list() | tuple():
            return [_walked(item, depth + 1) for item in value]
        case Mapping() if all(isinstance(key, str) for key in value):
            return {storable(key): _walked(value[key], depth + 1) for key in sorted(value)}
        case float():
            raise ValueError("Numbers must be whole")
    raise ValueError(f"A {type(value).__name__} cannot be recorded")


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Objects merge at any depth. Any other change replaces what was there."""
    both = dict(base)
    for key, change in changes.items():
        are_objects = isinstance(change, Mapping) and isinstance(both.get(key), Mapping)
        both[key] = merged(both[key], change) if are_objects else change
    return both


def words_in(value: Any) -> list[str]:
    """Every string in it, keys too."""
    if isinstance(value, dict):
        value = (*value, *value.values())
    words: list[str] = []
    for item in value if isinstance(value, _CONTAINERS) else (value,):
        if isinstance(item, str):
            words.append(item)
        elif item and isinstance(item, _CONTAINERS):
            words += words_in(item)
    return words


Json = Annotated[Any, AfterValidator(plain)]
Data = Annotated[dict[str, Any], AfterValidator(plain)]

ID_PATTERN = r"^[a-z0-9][a-z0-9._-]{0,79}$"
Id = Annotated[str, StringConstraints(pattern=ID_PATTERN)]
KIND_PATTERN = r"^([a-z0-9]|[^\x00-\x7f])([a-z0-9._-]|[^\x00-\x7f]){0,79}$"
Kind = Annotated[str, StringConstraints(pattern=KIND_PATTERN)]
"""What sort of thing a piece is. Like an id, but in any script."""

Name = Annotated[str, StringConstraints(max_length=MAX_NAME), AfterValidator(storable)]
Prose = Annotated[str, StringConstraints(max_length=MAX_TEXT), AfterValidator(storable)]
Sentence = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT),
    AfterValidator(storable),
]


class Model(BaseModel):
    """Immutable, and intolerant of misspelt keys."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def as_data(self) -> dict[str, Any]:
        """Defaults are left out, so a member added later doesn't alter older records."""
        data: dict[str, Any] = self.__pydantic_serializer__.to_python(
            self, mode="json", exclude_defaults=True
        )
        return data
