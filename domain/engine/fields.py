"""The kinds of field that prompts are built from.

A field reads an answer, gives its JSON Schema and can be sampled, so one definition serves the
API, the form in the browser and the bots. `forms` combines fields, and `board_fields` has those
that point at the map.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, Generic, TypeVar

from domain.errors import Illegal, Malformed, Refusal, RulesFault, shortened, suggestion, within
from domain.values import MAX_TEXT

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")
Schema = dict[str, Any]
Chances = Mapping[str, Fraction]

_SAMPLE_TRIES = 500


class Field(ABC, Generic[T_co]):
    is_asked = is_required = True
    """As a member of a form."""

    @abstractmethod
    def read(self, value: Any) -> T_co:
        """Turn JSON into what the rule wants, or raise `Malformed` or `Illegal`."""

    @abstractmethod
    def schema(self) -> Schema:
        """JSON Schema, with `x-kind` saying which control suits it."""

    @abstractmethod
    def sample(self, rng: Random) -> Any:
        """A legal answer, at random."""

    @abstractmethod
    def plainest(self) -> Any:
        """The answer that stands in when the umpire skips the seat."""

    def where(self, check: Callable[[T_co], object]) -> "Field[T_co]":
        """Add a rule that the schema can't state. `check` raises `Illegal`."""

        def checked(answer: Any) -> Any:
            check(answer)
            return answer

        return _Converted(self, checked)

    def to(self, convert: Callable[[T_co], U]) -> "Field[U]":
        return _Converted(self, convert)

    def if_skipped(self, answer: Any) -> "Field[T_co]":
        """Name the plainest answer, as JSON."""
        return _WithPlainest(self, answer)

    def accepts(self, value: Any) -> bool:
        try:
            self.read(value)
        except Refusal:
            return False
        return True


@dataclass
class Wrapper(Field[T_co]):
    """A field that behaves as another does, except where a subclass says otherwise."""

    inner: Field[Any]

    def read(self, value: Any) -> T_co:
        answer: T_co = self.inner.read(value)
        return answer

    def schema(self) -> Schema:
        return self.inner.schema()

    def sample(self, rng: Random) -> Any:
        return self.inner.sample(rng)

    def plainest(self) -> Any:
        return self.inner.plainest()


class Lazy(Wrapper[T_co]):
    """Built only if it is used. Most answers touch only a small part of a large form."""

    def __init__(self, build: Callable[[], Field[T_co]]) -> None:
        self._build = build

    @cached_property
    def inner(self) -> Field[T_co]:  # type: ignore[override]
        return self._build()


@dataclass
class _Converted(Wrapper[T_co]):
    convert: Callable[[Any], T_co]

    def read(self, value: Any) -> T_co:
        return self.convert(self.inner.read(value))

    def sample(self, rng: Random) -> Any:
        for _ in range(_SAMPLE_TRIES):
            if self.accepts(value := self.inner.sample(rng)):
                return value
        return self.plainest()


@dataclass
class _WithPlainest(Wrapper[T_co]):
    answer: Any

    def plainest(self) -> Any:
        return self.answer


@dataclass
class Settled(Field[T_co]):
    """Nothing to decide. Nobody is prompted, and an open prompt that comes to this lapses."""

    is_asked = is_required = False

    answer: T_co
    label: str = ""

    def read(self, value: Any) -> T_co:
        return self.answer

    def schema(self) -> Schema:
        return {"type": "null", "title": self.label, "x-kind": "settled"}

    def sample(self, rng: Random) -> None:
        return None

    def plainest(self) -> None:
        return None


@dataclass
class Confirm(Field[bool]):
    """One button."""

    label: str

    def read(self, value: Any) -> bool:
        if value is not True:
            raise Malformed("Answer true to go on.")
        return True

    def schema(self) -> Schema:
        return {"type": "boolean", "const": True, "title": self.label, "x-kind": "confirm"}

    def sample(self, rng: Random) -> bool:
        return True

    def plainest(self) -> bool:
        return True


@dataclass
class Flag(Field[bool]):
    label: str

    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise Malformed("Answer true or false.")
        return value

    def schema(self) -> Schema:
        return {"type": "boolean", "title": self.label, "x-kind": "flag"}

    def sample(self, rng: Random) -> bool:
        return rng.random() < 0.5

    def plainest(self) -> bool:
        return False


@dataclass
class Number(Field[int]):
    """With a `rule`, a number out of bounds is illegal. Without one it is malformed."""

    label: str
    least: int
    most: int
    rule: str | None = None

    def read(self, value: Any) -> int:
        if type(value) is not int:
            raise Malformed("Give a whole number.")
        if not self.least <= value <= self.most:
            raise refusal(self.rule, f"Give a number from {self.least} to {self.most}.")
        return value

    def schema(self) -> Schema:
        bounds = {"minimum": self.least, "maximum": self.most}
        return {"type": "integer", **bounds, "title": self.label, "x-kind": "number"}

    def sample(self, rng: Random) -> int:
        return rng.randint(self.least, self.most)

    def plainest(self) -> int:
        return min(max(0, self.least), self.most)


@dataclass
class Text(Field[str]):
    """`example` is a hint in the form, and what a random player says."""

    label: str
    example: str = ""
    longest: int = MAX_TEXT
    has_paragraphs: bool = False

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise Malformed("Give some text.")
        if not value.strip():
            raise Malformed("This may not be empty.")
        if len(value) > self.longest:
            raise Malformed(f"This may be at most {self.longest:,} characters long.")
        return value.strip()

    def schema(self) -> Schema:
        lengths = {"minLength": 1, "maxLength": self.longest}
        hints: Schema = {"examples": [self.example]} if self.example else {}
        hints |= {"x-paragraphs": True} if self.has_paragraphs else {}
        return {"type": "string", **lengths, **hints, "title": self.label, "x-kind": "text"}

    def sample(self, rng: Random) -> str:
        return self.example or "Nothing to add"

    def plainest(self) -> str:
        return "Skipped"


class Choice(Field[str]):
    """One of some ids, given as a list or with their labels.

    With a `rule`, any other id is illegal, and `why_not` may explain. Without one it is malformed.
    `odds` gives an option's chances, to be shown before it is chosen.
    """

    kind = "choice"

    def __init__(
        self,
        label: str,
        options: Mapping[str, str] | Iterable[str],
        *,
        rule: str | None = None,
        why_not: Callable[[str], str | None] | str = "",
        odds: Callable[[str], Chances] | None = None,
    ) -> None:
        self.label = label
        self.options = options if isinstance(options, Mapping) else {o: spoken(o) for o in options}
        self.rule = rule
        self.why_not = why_not
        self.odds = odds

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise Malformed(f"Name one option. {suggestion('', self.options)}")
        if value not in self.options:
            reason = self.why_not(value) if callable(self.why_not) else self.why_not
            raise refusal(self.rule, reason or not_on_offer(value, self.options))
        return value

    def schema(self) -> Schema:
        schema: Schema = {"type": "string", "enum": list(self.options), "title": self.label}
        schema |= {"x-kind": self.kind, "x-labels": dict(self.options)}
        if self.odds:
            schema["x-odds"] = {option: as_fractions(self.odds(option)) for option in self.options}
        return schema

    def sample(self, rng: Random) -> str:
        return rng.choice(self._ids())

    def plainest(self) -> str:
        return self._ids()[0]

    def unless_forced(self) -> Field[str | None]:
        """Ask only if there is a real choice. With no option at all, the answer is None."""
        return self if len(self.options) > 1 else Settled(next(iter(self.options), None))

    def _ids(self) -> list[str]:
        if not self.options:
            raise RulesFault(f"The choice '{self.label}' has no options.")
        return list(self.options)


@dataclass
class Allocation(Field[dict[str, int]]):
    """Share exactly `total` points. A share that is left out gets none."""

    label: str
    shares: Mapping[str, str]
    total: int
    rule: str

    def read(self, value: Any) -> dict[str, int]:
        given = members(value, self.shares)
        points = {}
        for share in self.shares:
            with within(share):
                points[share] = self._share(share).read(given.get(share, 0))
        if (spent := sum(points.values())) != self.total:
            raise Illegal(self.rule, f"Share exactly {self.total} points. These come to {spent}.")
        return points

    def schema(self) -> Schema:
        return {
            "type": "object",
            "properties": {share: self._share(share).schema() for share in self.shares},
            "additionalProperties": False,
            "title": self.label,
            "x-kind": "allocation",
            "x-total": self.total,
        }

    def sample(self, rng: Random) -> dict[str, int]:
        cuts = sorted(rng.randint(0, self.total) for _ in range(len(self.shares) - 1))
        spans = zip(self.shares, [0, *cuts], [*cuts, self.total], strict=True)
        return {share: high - low for share, low, high in spans}

    def plainest(self) -> dict[str, int]:
        each, over = divmod(self.total, len(self.shares))
        return {share: each + (index < over) for index, share in enumerate(self.shares)}

    def _share(self, share: str) -> Number:
        return Number(self.shares[share], 0, self.total, self.rule)


def refusal(rule: str | None, message: str) -> Refusal:
    return Illegal(rule, message) if rule else Malformed(message)


def not_on_offer(given: str, offered: Iterable[str]) -> str:
    return f"'{shortened(given)}' is not on offer. {suggestion(given, offered)}"


def members(value: Any, known: Mapping[str, object]) -> dict[str, Any]:
    """The value as an object that has only known keys."""
    if not isinstance(value, dict):
        raise Malformed(f"Give an object with {', '.join(known)}.")
    for key in value:
        if key not in known:
            raise Malformed(f"The key '{shortened(key)}' is not known. {suggestion(key, known)}")
    return value


def as_fractions(chances: Chances) -> dict[str, str]:
    return {outcome: str(chance) for outcome, chance in chances.items()}


def spoken(name: str) -> str:
    """An id as words: `very-weak` is "Very weak"."""
    words = name.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]
