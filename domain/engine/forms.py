"""Fields made of other fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from domain.engine.fields import (
    Choice,
    Field,
    Schema,
    Settled,
    Wrapper,
    members,
    not_on_offer,
    refusal,
    spoken,
)
from domain.errors import Malformed, suggestion, within
from domain.seats import ALL, UMPIRE, Audience, only

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Omissible(Wrapper[T_co]):
    """A member that a form's answer may leave out."""

    is_required = False

    def __init__(self, inner: Field[T_co], default: T_co) -> None:
        super().__init__(inner)
        self.default = default

    def read(self, value: Any) -> T_co:
        return self.default if value is None else super().read(value)

    def sample(self, rng: Random) -> Any:
        return self.inner.sample(rng) if rng.random() < 0.5 else None

    def plainest(self) -> None:
        return None


class Maybe(Omissible[T_co | None]):
    """An answer that may be null, to pass."""

    def __init__(self, inner: Field[T_co], decline: str = "Pass") -> None:
        super().__init__(inner, None)
        self.decline = decline

    def schema(self) -> Schema:
        decline = {"type": "null", "title": self.decline}
        return {"anyOf": [self.inner.schema(), decline], "x-kind": "maybe"}

    def sample(self, rng: Random) -> Any:
        return self.inner.sample(rng) if rng.random() < 0.8 else None


class Form(Field[T_co]):
    """An object whose members become the keyword arguments of `build`.

    `Settled` members are not asked for. A form with just one member that must be given also
    takes that member by itself, so `"strong"` will do for `{"rating": "strong"}`.
    """

    def __init__(self, build: Callable[..., T_co], label: str = "", /, **fields: Field[Any]):
        self.build = build
        self.label = label
        self.fields = fields
        self.asked = {name: f for name, f in fields.items() if f.is_asked}
        self.required = [name for name, f in fields.items() if f.is_required]

    def read(self, value: Any) -> T_co:
        if len(self.required) == 1 and isinstance(value, str | int):
            value = {self.required[0]: value}
        given = members(value, self.asked)
        answers = {}
        for name, field in self.fields.items():
            if (member := given.get(name)) is None and not field.is_required:
                answers[name] = field.read(None)
                continue
            with within(name):
                if member is None:
                    raise Malformed("This is required.")
                answers[name] = field.read(member)
        return self.build(**answers)

    def schema(self) -> Schema:
        return {
            "type": "object",
            "properties": {name: field.schema() for name, field in self.asked.items()},
            "required": self.required,
            "additionalProperties": False,
            "title": self.label,
            "x-kind": "form",
        }

    def sample(self, rng: Random) -> dict[str, Any]:
        sampled = {name: field.sample(rng) for name, field in self.asked.items()}
        return {name: value for name, value in sampled.items() if value is not None}

    def plainest(self) -> dict[str, Any]:
        return {name: self.asked[name].plainest() for name in self.required}


class Members(Form[dict[str, Any]]):
    """A form that is read as a plain dictionary."""

    def __init__(self, label: str = "", /, **fields: Field[Any]) -> None:
        super().__init__(dict, label, **fields)


@dataclass
class Many(Field[tuple[T, ...]]):
    """A list. With a `rule`, one of the wrong length or with a forbidden repeat is illegal.

    `titles` say what each item is for, where their order matters.
    """

    label: str
    item: Field[T]
    least: int = 0
    most: int = 100
    distinct: bool = False
    rule: str | None = None
    titles: Sequence[str] = ()

    def read(self, value: Any) -> tuple[T, ...]:
        if not isinstance(value, list):
            raise Malformed("Give a list.")
        if not value and self.least == 1:
            raise refusal(self.rule, "Give at least one.")
        if not self.least <= len(value) <= self.most:
            span = f"from {self.least} to {self.most}" if self.least < self.most else self.most
            raise refusal(self.rule, f"The list must hold {span}, and it holds {len(value)}.")
        items = []
        for index, item in enumerate(value):
            with within(index):
                items.append(self.item.read(item))
                if self.distinct and item in value[:index]:
                    raise refusal(self.rule, "This is in the list twice.")
        return tuple(items)

    def schema(self) -> Schema:
        return {
            "type": "array",
            "items": self.item.schema(),
            "minItems": self.least,
            "maxItems": self.most,
            "uniqueItems": self.distinct,
            "title": self.label,
            "x-kind": "list",
            **({"x-titles": list(self.titles)} if self.titles else {}),
        }

    def sample(self, rng: Random) -> list[Any]:
        length = rng.randint(self.least, min(self.most, self.least + 2))
        if self.distinct and isinstance(self.item, Choice):
            return rng.sample(list(self.item.options), min(length, len(self.item.options)))
        items = [self.item.sample(rng) for _ in range(length)]
        if self.distinct:
            return [item for index, item in enumerate(items) if item not in items[:index]]
        return items

    def plainest(self) -> list[Any]:
        if self.distinct and isinstance(self.item, Choice):
            return list(self.item.options)[: self.least]
        return [self.item.plainest() for _ in range(self.least)]


@dataclass
class EmptyMeans(Wrapper[T_co]):
    """Names what an empty list or form does, so that a page can give that its own button."""

    name: str

    def schema(self) -> Schema:
        return self.inner.schema() | {"x-empty": self.name}


@dataclass
class Readers(Wrapper[T_co]):
    """A list of the seats that will read something. A page makes the sender choose.

    `everybody` is the answer that tells them all.
    """

    everybody: Any

    def schema(self) -> Schema:
        return self.inner.schema() | {"x-everybody": self.everybody}


@dataclass
class Hinted(Wrapper[T_co]):
    """Has more in its schema, for a page to use."""

    hints: Schema

    def schema(self) -> Schema:
        return self.inner.schema() | self.hints


class AsGiven(Wrapper[Any]):
    """Checks an answer, and gives it as it came, to be kept and read again later."""

    def read(self, value: Any) -> Any:
        self.inner.read(value)
        return value


@dataclass
class OneOf(Field[T_co]):
    """One of several kinds of answer: `{"move": {...}}`, or just `"pass"` for a `Settled` one.

    The first is the plainest. `ruled_out` holds the rule and the reason for each kind that the
    game has but doesn't allow now.
    """

    label: str
    kinds: Mapping[str, Field[T_co]]
    ruled_out: Mapping[str, tuple[str, str]] | None = None

    def read(self, value: Any) -> T_co:
        if isinstance(value, str):
            value = {value: None}
        if not isinstance(value, dict) or len(value) != 1:
            raise Malformed(f"Give an object with one key. {suggestion('', self.kinds)}")
        [(kind, details)] = value.items()
        if kind not in self.kinds:
            objection = (self.ruled_out or {}).get(kind)
            raise refusal(*objection or (None, not_on_offer(kind, self.kinds)))
        field = self.kinds[kind]
        with within(kind):
            return field.read({} if details is None and field.accepts({}) else details)

    def schema(self) -> Schema:
        kinds = [self._schema_of(kind) for kind in self.kinds]
        return {"oneOf": kinds, "title": self.label, "x-kind": "one-of"}

    def sample(self, rng: Random) -> Any:
        kind = rng.choice(list(self.kinds))
        return self._tagged(kind, self.kinds[kind].sample(rng))

    def plainest(self) -> Any:
        kind = next(iter(self.kinds))
        return self._tagged(kind, self.kinds[kind].plainest())

    def _tagged(self, kind: str, details: Any) -> Any:
        return kind if isinstance(self.kinds[kind], Settled) else {kind: details}

    def _schema_of(self, kind: str) -> Schema:
        details = self.kinds[kind].schema()
        title = details.get("title") or spoken(kind)
        if isinstance(self.kinds[kind], Settled):
            return {"type": "string", "const": kind, "title": title}
        shape = {"properties": {kind: details}, "required": [kind], "additionalProperties": False}
        return {"type": "object", **shape, "title": title}


class Menu(Wrapper[T_co]):
    """A `OneOf` that works out only the kind that an answer names.

    Each offer gives its field, or else the rule and the reason why it is ruled out.
    """

    def __init__(
        self, label: str, offers: Mapping[str, Callable[[], Field[T_co] | tuple[str, str]]]
    ) -> None:
        self._label = label
        self._offers = offers
        self._made: dict[str, Field[T_co] | tuple[str, str]] = {}

    @cached_property
    def inner(self) -> Field[T_co]:  # type: ignore[override]
        return self._of(self._offers)

    def read(self, value: Any) -> T_co:
        named = list(value) if isinstance(value, dict) else [value]
        if len(named) == 1 and isinstance(named[0], str) and named[0] in self._offers:
            return self._of(named).read(value)
        return super().read(value)

    def _of(self, kinds: Iterable[str]) -> OneOf[T_co]:
        offered, ruled_out = {}, {}
        for kind in kinds:
            made = self._made[kind] = self._made.get(kind) or self._offers[kind]()
            if isinstance(made, tuple):
                ruled_out[kind] = made
            else:
                offered[kind] = made
        return OneOf(self._label, offered, ruled_out)


def readers(label: str, players: Mapping[str, str]) -> Field[Audience]:
    """Some of these players, or the white cell alone, or everybody."""
    seat = Choice("Seat", {**players, UMPIRE: "The white cell"})
    return _AudienceOf(Many(label, seat, least=1, distinct=True), everybody=ALL)


class _AudienceOf(Readers[Audience]):
    def read(self, value: Any) -> Audience:
        return ALL if value == ALL else only(*self.inner.read(value or [UMPIRE]))
