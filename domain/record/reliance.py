"""Who sent a record's commands and rolled its dice, and so what rests on whose word."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from domain.engine.commands.declaration import THE_CLOCK, THE_SERVER
from domain.values import Model


class Sender(Model):
    """A seat's commands, by how they came, and its devices' keys."""

    signed: int = 0
    unsigned: int = 0
    entered_by_control: int = 0
    by_bots: int = 0
    keys: tuple[str, ...] = ()


class Reliance:
    """Is shown each event in turn, as it is in the file."""

    def __init__(self) -> None:
        self._commands: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._keys: defaultdict[str, list[str]] = defaultdict(list)
        self._dice: Counter[str] = Counter()

    def note(self, event: dict[str, Any]) -> None:
        match event["type"], data := event["data"]:
            case "CommandGiven", {"input": {"type": "enrol"}}:
                pass
            case "CommandGiven", _ if data.get("entered_by") not in (THE_CLOCK, THE_SERVER):
                ways = {"bot": "by_bots", "entered_by": "entered_by_control", "signed": "signed"}
                how = next((way for mark, way in ways.items() if data.get(mark)), "unsigned")
                self._commands[str(data.get("seat"))][how] += 1
            case "KeyEnrolled", _:
                self._keys[str(data.get("seat"))].append(str(data.get("key")))
            case "DiceRevealed", _:
                numbers = data.get("numbers")
                self._dice["shared" if isinstance(numbers, list) and any(numbers) else "alone"] += 1
            case "DiceRolled" | "CardDrawn", {"seed": int()}:
                self._dice["seeded"] += 1

    def senders(self) -> dict[str, Sender]:
        seats = sorted({*self._commands, *self._keys})
        return {
            seat: Sender(keys=tuple(self._keys[seat]), **self._commands[seat]) for seat in seats
        }

    def on_somebodys_word(self, passed: Collection[str]) -> Iterator[str]:
        """`passed` names the checks that did."""
        yield "That ratings and rulings were fair, or that real dice were truly reported."
        yield "Who was at a keyboard, or that the clock was right."
        if seeded := self._dice["seeded"]:
            yield (
                f"That the host did not look ahead at the {seeded:,} rolls and draws from a seed,"
                " or collude with the last to add entropy. A chosen seed is known to its chooser."
            )
        if alone := self._dice["alone"]:
            yield f"That the host did not choose the {alone:,} shared rolls that no device joined."
        counts = sum(self._commands.values(), Counter[str]())
        if bare := counts["unsigned"] + counts["entered_by_control"]:
            yield (
                f"That the {bare:,} commands that their seats did not sign are as given,"
                " except where a receipt covers them."
            )
        if counts["signed"]:
            yield "That each key is a player's own, for which you have their word and the host's."
        if "witnesses" not in passed:
            yield "That no play is missing from the host's register. That takes a witness."
        yield "That a branch with the same dice lists what its parent really drew."
