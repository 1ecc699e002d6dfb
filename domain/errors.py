"""The ways a request can be refused. A refusal changes nothing."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from domain.values import ID_PATTERN, KIND_PATTERN

_PLAINER_WORDS = {
    "Input should be": "This must be",
    "greater than or equal to": "at least",
    "less than or equal to": "at most",
    "a valid integer": "a whole number",
    "a valid string": "text",
    "a valid boolean": "true or false",
    "a valid dictionary": "an object",
    "String should have": "Give",
    "Tuple should have": "Give",
    "List should have": "Give",
    " after validation": "",
}


class Refusal(Exception):
    """Its message is a sentence for the person who asked."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
        self.path: tuple[str | int, ...] = ()

    def __str__(self) -> str:
        return f"{dotted(self.path)}: {self.message}" if self.path else self.message

    def __reduce__(self) -> tuple[Any, ...]:
        """Whole, from a worker's process, whatever arguments its kind is made with."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class Malformed(Refusal):
    """The input has the wrong shape."""

    @classmethod
    def because(cls, error: ValidationError) -> "Malformed":
        path, message = problems(error)[0]
        refusal = cls(message)
        refusal.path = path
        return refusal


class Illegal(Refusal):
    """The input is well formed, but a rule forbids it."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class Stale(Refusal):
    """The game has moved on, or has not got there yet."""


class Forbidden(Refusal):
    """This seat may not do that."""


class NotFound(Refusal):
    """There is no such game, scenario, seat or moment."""


class RulesFault(Exception):
    """A ruleset misbehaved. This is a bug, and never the caller's doing."""


@contextmanager
def validating() -> Iterator[None]:
    """What pydantic rejects in here is refused."""
    try:
        yield
    except ValidationError as error:
        raise Malformed.because(error) from None


class within:  # noqa: N801
    """Say which part of an answer a refusal is about. `contextmanager` would be felt here."""

    def __init__(self, step: str | int) -> None:
        self._step = step

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refusal):
            error.path = (self._step, *error.path)


def dotted(path: Iterable[str | int]) -> str:
    return ".".join(shortened(str(step)) for step in path)


def problems(error: ValidationError) -> list[tuple[tuple[str | int, ...], str]]:
    """Each of pydantic's complaints, as a path and a sentence."""
    complaints = error.errors(include_url=False, include_input=False)
    return [(each["loc"], plainly(each["type"], each["msg"])) for each in complaints]


def plainly(kind: str, complaint: str) -> str:
    plainer = {
        "extra_forbidden": "This key is not known",
        "missing": "This is required",
        "tuple_type": "Give a list",
        "model_type": "Give an object",
        "union_tag_not_found": "Say which 'type' it is",
        "string_unicode": "Text may not hold lone surrogates",
    }
    if kind == "string_pattern_mismatch" and (ID_PATTERN in complaint or KIND_PATTERN in complaint):
        return "An id is lower-case letters, digits and hyphens, such as 'first-corps'."
    sentence = plainer.get(kind, complaint).removeprefix("Value error, ")
    for validators, ours in _PLAINER_WORDS.items():
        sentence = sentence.replace(validators, ours)
    sentence = shortened(sentence, 300)
    return sentence if sentence.endswith((".", "?", "…")) else f"{sentence}."


def shortened(text: str, limit: int = 80) -> str:
    """Users' text as an error may quote it: brief, and safe to print."""
    start = text[:limit]
    if not start.isprintable():
        start = "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in start)
    return start + ("…" if len(text) > limit else "")


def require_known(
    what: str, given: str, known: Collection[str], refusal: type[Refusal] = Malformed
) -> None:
    if given not in known:
        raise refusal(no_such(what, given, known))


def no_such(what: str, given: str, known: Iterable[str]) -> str:
    return f"There is no {what} '{shortened(given)}'. {suggestion(given, known)}"


def suggestion(given: str, known: Iterable[str]) -> str:
    """A sentence that points from a wrong name to the right ones."""
    names = list(known)
    if close := get_close_matches(given[:80], names, n=1):
        return f"Did you mean '{close[0]}'?"
    if not names:
        return "There is nothing to choose from."
    more = ", …" if len(names) > 12 else "."
    return f"Choose from {', '.join(names[:12])}{more}"
