"""Reading a game's past, for branches and retractions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from domain import events as e
from domain.engine.journal import Past
from domain.errors import Illegal, NotFound
from domain.state import State, turn_of

T = TypeVar("T")

ITEMS_PER_EVENT = 500

_EVENTS_AT_A_TIME = 64
_NO_DECISIONS = ("read", "enrol", "call-dice", "reveal-dice", "amend")


def is_free_draw(payload: e.Payload) -> bool:
    """Whether this starts a roll or a draw that nobody was prompted for."""
    match payload:
        case e.DiceRolled():
            return not payload.prompted and not payload.continued
        case e.CardDrawn():
            return not payload.prompted
    return False


def nearest_point(past: Past, head: State, n: int) -> int:
    """The last point at or before `n` where the rules wait for an answer or a roll."""
    point = nearest_wait(past, head, n)
    require_started(past.state_at(point), n)
    return point


def nearest_wait(past: Past, head: State, n: int) -> int:
    """The same, but it may be from before play started."""
    if not 0 <= n <= head.version:
        raise NotFound(f"There is no event {n}. The last one is {head.version}.")
    if n == head.version and not head.ending:
        return n
    earlier = backwards(past, min(n + 1, head.version))
    return next((event.n - 1 for event in earlier if follows_a_point(event.data)), 0)


def require_started(state: State, asked_for: int) -> None:
    if not state.started:
        raise Illegal("point", f"Play had not started at event {asked_for}. Choose a later one.")


def first_wait(past: Past, phase_started: int, last: int) -> int:
    """Where a phase first waits for an answer or a roll, or else where it ends."""
    for event in forwards(past, phase_started, last):
        if follows_a_point(event.data) or isinstance(event.data, e.PhaseStarted | e.GameEnded):
            return event.n - 1
    return last


def next_point(past: Past, n: int, last: int) -> int:
    """The first point at or after `n`, in whatever phase."""
    later = forwards(past, n, last)
    return next((event.n - 1 for event in later if follows_a_point(event.data)), last)


def forwards(past: Past, after: int, last: int) -> Iterator[e.Event]:
    for start in range(after, last, _EVENTS_AT_A_TIME):
        yield from past.events(start, min(start + _EVENTS_AT_A_TIME, last))


def follows_a_point(payload: e.Payload) -> bool:
    return isinstance(payload, e.CommandGiven | e.GameBranched) or is_free_draw(payload)


def backwards(past: Past, last: int) -> Iterator[e.Event]:
    for upto in range(last, 0, -_EVENTS_AT_A_TIME):
        yield from reversed(list(past.events(max(upto - _EVENTS_AT_A_TIME, 0), upto)))


def before_the_last_decision(past: Past, last: int) -> int:
    """The point before the latest command that a person gave, or 0 if there was none."""
    given = (event for event in backwards(past, last) if isinstance(event.data, e.CommandGiven))
    return next((event.n - 1 for event in given if _is_a_persons(event.data)), 0)


def _is_a_persons(given: Any) -> bool:
    return not given.bot and given.input["type"] not in _NO_DECISIONS


def words_of_fact(past: Past, fact: int) -> str:
    established = (event.data for event in past.events(fact - 1, fact))
    return next((data.text for data in established if isinstance(data, e.FactEstablished)), "")


def standing(events: Sequence[e.Event]) -> list[e.Event]:
    """Without what has been retracted. The retractions that took it back are kept."""
    kept: list[e.Event] = []
    for event in events:
        while isinstance(event.data, e.Retracted) and kept and kept[-1].n > event.data.to:
            kept.pop()
        kept.append(event)
    return kept


def ranges_drawn(events: Iterable[e.Event]) -> Iterator[e.DrawRange]:
    """Every roll and card draw, retracted or not, in the order they were made."""
    for event in events:
        match data := event.data:
            case e.DiceRolled(seed=None):
                entered = {"sides": data.sides, "faces": data.faces, "total": data.total}
                yield _range_of(data, data.dice, **entered)
            case e.DiceRolled():
                yield _range_of(data, data.dice)
            case e.CardDrawn():
                yield _range_of(data, 1, card=data.card if data.seed is None else None)


def _range_of(draw: e.DiceRolled | e.CardDrawn, count: int, **entered: object) -> e.DrawRange:
    where = {"stream": draw.stream, "first": draw.first, "count": count, "seed": draw.seed}
    return e.DrawRange.model_validate(where | entered)


def counters_past(ranges: Iterable[e.DrawRange], state: State) -> dict[str, int]:
    """The highest count of each stream that has been drawn further than `state` knows."""
    counters: dict[str, int] = {}
    for drawn in ranges:
        reached = drawn.first + drawn.count
        known = counters.get(drawn.stream, state.position.drawn.get(drawn.stream, 0))
        if reached > known and turn_of(drawn.stream) >= state.table.turn:
            counters[drawn.stream] = reached
    return counters


def in_batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """So that no event outgrows a line of the record."""
    for start in range(0, len(items), ITEMS_PER_EVENT):
        yield items[start : start + ITEMS_PER_EVENT]
