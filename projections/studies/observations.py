"""One play, boiled down to what a study compares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from domain import events as e
from domain.engine.commands.amending import is_an_amendment
from domain.table import Table
from projections.reports import written_moves
from projections.reports.chronicle import Chronicle
from projections.views.sheets import answers_to, in_lines
from projections.views.story import tell

Kind = Literal[
    "play", "outcome", "track", "roll", "fact", "argument", "reason", "move", "message",
    "inject", "answer", "score", "note", "coding", "code",
]  # fmt: skip

CODABLE = ("argument", "reason", "move", "message")
EVERYBODY = "all"
OPENING = "opening"

_STEPS_KEPT = 300
_NO_STEPS = ("phase", "clock", "answer")


class Observation(NamedTuple):
    kind: Kind
    item: str
    number: int | float | None
    text: str
    seat: str
    person: str
    time: str
    turn: int
    event: int


class Step(NamedTuple):
    event: int
    turn: int
    text: str
    gist: str
    """The same in two plays that went the same way, though their tracks stood apart."""


class Observed(NamedTuple):
    """`game` is the latest that the play has been carried on as."""

    game: str
    version: int
    turn: int
    ended: str | None
    """When."""
    winner: str | None
    scores: Mapping[str, float]
    by_people: frozenset[str]
    """The playing seats for which a person answered."""
    by_bots: frozenset[str]
    observations: list[Observation]
    steps: list[Step]
    facts_with: Mapping[str, frozenset[int]]
    """By the words that an outcome looks for: the events of the facts that hold them."""

    def of(self, kind: Kind, item: str | None = None) -> list[Observation]:
        return [o for o in self.observations if o.kind == kind and item in (None, o.item)]


def facts_holding(sought: Iterable[str], events: Sequence[e.Event]) -> dict[str, frozenset[int]]:
    """In events as they were typed, since a pseudonym may cover a word such as Price."""
    facts = {n: d.text.casefold() for n, d, _, _ in events if isinstance(d, e.FactEstablished)}
    return {words: frozenset(n for n in facts if words.casefold() in facts[n]) for words in sought}


def observe(
    chronicle: Chronicle, last: Table, point: int, facts_with: Mapping[str, frozenset[int]]
) -> Observed:
    """Of a play that went its own way after event `point`. The chronicle must show everything."""
    own, events = _own_events(chronicle, point), chronicle.events
    answers = [
        given
        for _, given, _, _ in own
        if isinstance(given, e.CommandGiven) and given.input["type"] in ("answer", "act")
        if given.seat in chronicle.scenario.players
    ]
    ending = events[-1].data if isinstance(events[-1].data, e.GameEnded) else None
    start = own[0].n - 1 if own else events[-1].n
    lines = tell(events, chronicle.scenario, chronicle.wording, chronicle.viewer)
    steps = (
        Step(line.n, line.turn, line.text, _gist(chronicle.by_number[line.n].data) or line.text)
        for line in lines
        if line.n > start and line.kind not in _NO_STEPS and chronicle.stands(line.n) and line.turn
    )
    return Observed(
        game=chronicle.game,
        version=events[-1].n,
        turn=last.turn,
        ended=chronicle.time_of(events[-1].n) if ending else None,
        winner=ending.winner if ending else None,
        scores=chronicle.scenario.scores(last),
        by_people=frozenset(each.seat for each in answers if not each.bot),
        by_bots=frozenset(each.seat for each in answers if each.bot),
        observations=[*_opening_tracks(chronicle, start), *_Reader(chronicle).observations(own)],
        steps=list(islice(steps, _STEPS_KEPT)),
        facts_with=facts_with,
    )


def _gist(data: e.Payload) -> str | None:
    if isinstance(data, e.TrackChanged) and data.was is not None:
        return f"{data.track} {data.value - data.was:+}"
    return None


def _own_events(chronicle: Chronicle, point: int) -> list[e.Event]:
    """Those that stand, after the set-up and after a treatment has been brought in."""
    amendments = (each.n for each in chronicle.events_from(point + 1) if is_an_amendment(each))
    begun = max(point, 1, next(amendments, 0) if point else 0)
    return [each for each in chronicle.events if each.cause > begun and chronicle.stands(each.n)]


def _opening_tracks(chronicle: Chronicle, start: int) -> Iterator[Observation]:
    changes = chronicle.standing(e.TrackChanged)
    values = {changed.track: changed.value for n, changed in changes if n <= start}
    when = chronicle.time_of(start), chronicle.turn_of(start), start
    for track, value in values.items():
        yield Observation("track", track, value, OPENING, EVERYBODY, EVERYBODY, *when)


class _Reader:
    def __init__(self, chronicle: Chronicle) -> None:
        self._chronicle = chronicle
        self._arguments = {each.id: each for each in written_moves.arguments_aloud(chronicle)}
        self._injects = {fired.message for _, fired in chronicle.every(e.InjectFired)}
        moves = written_moves.moves_in(chronicle)
        self._moves = {move.n: move for move in moves if not move.is_amended}

    def observations(self, events: list[e.Event]) -> Iterator[Observation]:
        chronicle = self._chronicle
        for n, data, _, _ in events:
            if what := self._read(n, data):
                cause = chronicle.cause_of(n)
                seat = getattr(data, "seat", None) or chronicle.seat_behind(n) or EVERYBODY
                person = getattr(data, "person", None) or getattr(cause, "person", None)
                person = "bot" if getattr(cause, "bot", False) else person or "unnamed"
                yield Observation(
                    *what, seat, person, chronicle.time_of(n), chronicle.turn_of(n), n
                )

    def _read(self, n: int, data: e.Payload) -> tuple[Kind, str, float | None, str] | None:
        match data:
            case e.TrackChanged():
                return "track", data.track, data.value, ""
            case e.DiceRolled():
                return "roll", f"{data.dice}d{data.sides}", data.sum, data.stream.partition("/")[2]
            case e.FactEstablished():
                return "fact", "fact", None, data.text
            case e.ArgumentMade() if n in self._arguments:
                succeeded = self._arguments[n].succeeded
                text = _joined(data.action, data.result, *data.reasons)
                return "argument", data.kind, None if succeeded is None else int(succeeded), text
            case e.ReasonGiven():
                return "reason", data.side, None, data.text
            case e.FormHandedIn() if n in self._moves:
                return "move", data.form, None, _joined(*in_lines(self._moves[n].answers))
            case e.MessageSent(of=None):
                words = self._chronicle.words
                answers = answers_to(data.form, data.answers, words) if data.form else []
                text = _joined(data.subject, data.text, *in_lines(answers))
                return "inject" if n in self._injects else "message", data.channel, None, text
            case e.NoteMade(argument=None):
                return "message", "note", None, data.text
        return None


def _joined(*lines: str) -> str:
    return "\n".join(filter(None, lines))
