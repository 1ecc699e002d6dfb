"""Wherever a person or a bot stepped in, which no check can pass judgement on."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import ValidationError

from domain import events as e
from domain.engine.commands.declaration import THE_CLOCK
from domain.errors import shortened
from domain.record.canonical import canonical
from domain.seats import ANALYST, UMPIRE

Kind = Literal[
    "ruling",
    "changed rating",
    "retraction",
    "retracted roll",
    "entered roll",
    "bot answer",
    "chosen seed",
    "branch",
    "what-if",
    "amendment",
    "inject",
    "reviewed message",
    "message in character",
    "unsigned command",
    "entered message",
    "missing number",
]

_NOTEWORTHY = (
    e.GameCreated,
    e.GameBranched,
    e.BranchMade,
    e.RulingMade,
    e.ArgumentRated,
    e.Retracted,
    e.DiceSourceSet,
    e.DiceScreened,
    e.GameEnded,
    e.InjectFired,
    e.InjectPlanned,
    e.MessageReviewed,
    e.KeyEnrolled,
    e.DiceCalled,
    e.DiceRevealed,
)
_NOTEWORTHY_TYPES = {kind.__name__ for kind in _NOTEWORTHY}


@dataclass(slots=True)
class Intervention:
    """It has one event, unless it is an unbroken run of a bot's answers, or of carried ones."""

    kind: Kind
    events: list[int]
    detail: str
    person: str | None = None


class Interventions:
    """Is shown each event in turn, as it is in the file. One that makes no sense is passed over."""

    def __init__(self) -> None:
        self._by_seat: defaultdict[str, list[Intervention]] = defaultdict(list)
        self._command: dict[str, Any] = {}
        self._runs: dict[tuple[str, Kind], Intervention] = {}
        self._signing: set[str] = set()
        self._pledges: tuple[e.Pledge, ...] = ()
        self._standing_draws: list[int] = []
        self._retracted_draws: dict[int, int] = {}

    def note(self, n: int, event: dict[str, Any]) -> None:
        kind, data = event["type"], event["data"]
        if kind == "CommandGiven":
            self._command = event
            self._note_command(n, data)
        elif kind in ("DiceRolled", "CardDrawn"):
            self._standing_draws.append(n)
            if data.get("seed", 0) is None and not data.get("shared"):
                self._note_entered(n, data, self._cause_of(event))
        elif kind in _NOTEWORTHY_TYPES or (kind == "Resolved" and data.get("rule") == "ruling"):
            with suppress(ValidationError):
                payload = e.PAYLOADS[kind].model_validate(data)
                self._note_payload(n, payload, command := self._cause_of(event))
                if deed := _deed_of_control(payload, command):
                    self._add(UMPIRE, deed[0], n, deed[1], command)

    def by_seat(self, data_of: Callable[[int], Any]) -> dict[str, tuple[Intervention, ...]]:
        """Once every event has been shown. `data_of` gives an event's data again."""
        while self._retracted_draws:
            n, retraction = self._retracted_draws.popitem()
            draw = data_of(n)
            detail = f"{_result_of(draw)}, taken back by event {retraction}."
            self._add(_seat_in(draw), "retracted roll", n, detail)
        return {
            seat: tuple(sorted(found, key=lambda each: each.events[0]))
            for seat, found in sorted(self._by_seat.items())
        }

    def _cause_of(self, event: dict[str, Any]) -> dict[str, Any]:
        """Its command, unless that is hidden from this copy."""
        is_known = self._command and self._command["n"] == event.get("cause")
        return self._command["data"] if is_known else {}

    def _note_command(self, n: int, given: dict[str, Any]) -> None:
        seat, asked = _seat_in(given), _input_of(given)
        sender, kind = str(given.get("entered_by") or seat), asked.get("type")
        is_vouched_for = given.get("signed") or given.get("bot") or kind == "enrol"
        if sender in self._signing and not is_vouched_for:
            self._add(sender, "unsigned command", n, "None of the seat's devices signed it.", given)
        if given.get("what_if") == "carried":
            self._extend_run(ANALYST, "what-if", n, "carried over from the parent")
        elif given.get("what_if"):
            detail = f"Changed what {seat} did, to {canonical(asked).decode()}."
            self._add(ANALYST, "what-if", n, detail, given)
        elif given.get("bot"):
            self._extend_run(seat, "bot answer", n, "given by a bot")
        elif kind in ("answer", "act"):
            self._runs.pop((seat, "bot answer"), None)
        if kind == "amend" and asked.get("changes"):
            detail = f"Changed the table: {shortened(canonical(asked['changes']).decode(), 2000)}."
            self._add(seat, "amendment", n, detail, given)
        if sender != seat and kind in ("message", "note"):
            detail = f"Entered for the seat by {shortened(sender)}."
            self._add(seat, "entered message", n, detail, given)
        if kind == "message" and asked.get("character"):
            detail = f"Wrote as {shortened(str(asked['character']), 200)}."
            self._add(seat, "message in character", n, detail, given)

    def _extend_run(self, seat: str, kind: Kind, n: int, how: str) -> None:
        if run := self._runs.get((seat, kind)):
            run.events.append(n)
            run.detail = f"{len(run.events):,} commands {how}, up to event {n}."
        else:
            self._runs[seat, kind] = self._add(seat, kind, n, f"One command {how}.")

    def _note_entered(self, n: int, draw: dict[str, Any], command: dict[str, Any]) -> None:
        how = "as it had fallen before"
        if draw.get("prompted") and command:
            how = f"entered by {shortened(str(command.get('entered_by') or _seat_in(command)))}"
        elif draw.get("prompted"):
            how = "entered at the table"
        self._add(_seat_in(draw), "entered roll", n, f"{_result_of(draw)}, {how}.", command)

    def _note_payload(self, n: int, data: e.Payload, command: dict[str, Any]) -> None:  # noqa: C901
        def add(kind: Kind, detail: str, seat: str = _seat_in(command)) -> None:
            self._add(seat, kind, n, detail, command or data.as_data())

        match data:
            case e.GameCreated(seed_origin="chosen"):
                add("chosen seed", "The game's seed was chosen, not random.")
            case e.GameBranched():
                self._runs.clear()
                self._signing.clear()
                left = "Took back the ending of" if data.carries_on else "Left"
                add("branch", f"{left} game {data.parent}, with {data.dice} dice.", data.seat)
                if data.amends:
                    add("amendment", "Gave the branch a scenario of its own.", data.seat)
                if data.seed_origin == "chosen":
                    add("chosen seed", "The branch's seed was chosen, not random.", data.seat)
            case e.KeyEnrolled():
                self._signing.add(data.seat)
            case e.DiceCalled():
                self._pledges = data.pledges
            case e.DiceRevealed():
                for pledge, number in zip(self._pledges, data.numbers, strict=False):
                    if number is None:
                        detail = f"The host says that key {pledge.key[:8]} gave none."
                        add("missing number", detail, pledge.seat)
            case e.BranchMade():
                made = f"Made branch {data.branch} at event {data.at}, with {data.dice} dice"
                through = f" It was this seat of branch {data.through}." if data.through else ""
                add("branch", f"{made}, while this game was live.{through}", data.seat)
            case e.ArgumentRated() if data.was not in (None, data.rating):
                change = f"Argument {data.argument} went from {data.was} to {data.rating}."
                add("changed rating", _with_reason(change, data.reason))
            case e.Retracted():
                back = f"Went back to event {data.to}, with {data.dice} dice."
                reason = data.reason or str(_input_of(command).get("reason", ""))
                add("retraction", _with_reason(back, reason), data.seat)
                while self._standing_draws and self._standing_draws[-1] > data.to:
                    self._retracted_draws[self._standing_draws.pop()] = n
            case _ if ruling := _ruling_in(data, command):
                add("ruling", ruling)

    def _add(
        self, seat: str, kind: Kind, n: int, detail: str, by: dict[str, Any] | None = None
    ) -> Intervention:
        person = by.get("person") if by else None
        added = Intervention(kind, [n], detail, person if isinstance(person, str) else None)
        self._by_seat[seat].append(added)
        return added


def _ruling_in(data: e.Payload, command: dict[str, Any]) -> str | None:
    match data, command.get("input"):
        case e.RulingMade(skips=str(seat), reason=reason), _:
            return _with_reason(f"Skipped {seat}.", reason)
        case e.RulingMade(text=text, reason=reason), {"effects": [_, *_] as effects}:
            return _with_reason(f"{text} Effects: {canonical(effects).decode()}.".strip(), reason)
        case e.RulingMade(text=text, reason=reason), _:
            return _with_reason(text, reason)
        case e.Resolved(argument=argument, outcome=outcome, inputs=inputs), _:
            decided = f"Decided argument {argument} without dice: {outcome}."
            return _with_reason(decided, str(inputs.get("reason", "")))
        case e.GameEnded(rule="umpire", winner=winner, reason=reason), {"type": "end"}:
            return _with_reason(f"Ended the game, won by {winner or 'nobody'}.", reason)
        case e.DiceSourceSet(source=source, once=once), _:
            dice = {"table": "real dice", "seed": "the seed", "shared": "shared dice"}[source]
            return f"Switched to {dice}{' for one roll' if once else ''}."
        case e.DiceScreened(lowered=False, once=once), _:
            return f"Chose to roll in private{', for one roll' if once else ''}."
    return None


def _deed_of_control(data: e.Payload, command: dict[str, Any]) -> tuple[Kind, str] | None:
    by_itself = ", as it fell due" if command.get("entered_by") == THE_CLOCK else ""
    match data:
        case e.InjectFired():
            effects = _input_of(command).get("effects")
            told = f" Effects: {canonical(effects).decode()}." if effects else ""
            return "inject", f"Fired inject {data.inject}{by_itself}.{told}"
        case e.InjectPlanned():
            verb = {True: "Held", False: "Let go of", None: "Changed"}[data.held]
            told = f" Changes: {canonical(data.changes).decode()}." if data.changes else ""
            return "inject", _with_reason(f"{verb} inject {data.inject}.{told}", data.reason)
        case e.MessageReviewed():
            edited = f", and changed its {' and '.join(data.changes)}" if data.changes else ""
            deed = f"{data.decision.capitalize()} message {data.message}{by_itself}{edited}."
            return "reviewed message", _with_reason(deed, data.reason)
    return None


def _input_of(command: dict[str, Any]) -> dict[str, Any]:
    return asked if isinstance(asked := command.get("input"), dict) else {}


def _with_reason(deed: str, reason: str) -> str:
    return f"{deed} Reason: {reason}".strip() if reason else deed


def _seat_in(data: dict[str, Any]) -> str:
    return str(data.get("seat") or UMPIRE)


def _result_of(draw: dict[str, Any]) -> str:
    match draw:
        case {"total": total, "count": count, "sides": sides}:
            result = f"{count}d{sides} came to {total}"
        case {"faces": list(faces), "sides": sides}:
            result = f"{len(faces)}d{sides} showed {', '.join(map(str, faces))}"
        case _:
            result = f"Drew {draw.get('card')}"
    return f"{result} for {draw.get('stream')}"
