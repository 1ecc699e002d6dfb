"""A script: the commands of a game, written to be read.

Each step names a seat and what it does: the kind of prompt it answers, an action that it takes
out of turn, or a command.

    - french: {argue: {action: The guns open fire, reasons: [They are in range]}}
    - umpire: {rate: strong}
    - umpire: {ruling: {reason: The map was wrong}}

A script's author can't know event numbers, so a message or an argument is named by its first words.

    - umpire: {review: {message: {number_of: Our terms}, decision: release}}
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Protocol

from pydantic import BeforeValidator, ValidationError

from domain.engine.commands import PUBLIC_KINDS, Command, read_command
from domain.engine.commands.declaration import Envelope
from domain.engine.game import Game
from domain.errors import Malformed, NotFound, Refusal, Stale, problems, shortened, suggestion
from domain.events import ArgumentMade, CommandGiven, DiceSource, MessageSent
from domain.secrecy import Viewer
from domain.values import Data, Model, Name, Prose
from scenarios.formats.files import read_yaml
from scenarios.formats.names import id_from
from scenarios.formats.nodes import Node


class _Heading(Model):
    format: Literal[1] = 1
    name: Name = ""
    summary: Prose = ""
    dice: Annotated[DiceSource, BeforeValidator(lambda given: id_from(str(given)))] = "seed"
    seed: int | None = None
    options: Data = {}
    seats: tuple[Name, ...] = ()


class _Written(_Heading):
    steps: tuple[Data, ...]


class Playable(Protocol):
    def play(self, game: Game, time: str) -> None: ...


@dataclass(frozen=True)
class Step:
    seat: str
    verb: str
    value: Any
    person: str | None
    where: str

    def command(self, game: Game) -> Command:
        who = {"seat": self.seat, "person": self.person}
        for prompt in game.state.prompts.values():
            if (prompt.seat, prompt.kind) == (self.seat, self.verb):
                value = self._numbered(self.value, game, str)
                return read_command({"type": "answer", "prompt": prompt.id, "value": value} | who)
        if self.verb in game.ruleset.actions:
            value = self._numbered(self.value, game, str)
            return read_command({"type": "act", "action": self.verb, "value": value} | who)
        if self.verb in PUBLIC_KINDS:
            details = self.value if isinstance(self.value, dict) else {"text": self.value}
            if self.verb == "retract" and "steps" in details:
                details = _counted_back(details, game)
            return read_command({**self._numbered(details, game, int), "type": self.verb} | who)
        waiting = ", ".join(f"{p.seat} to '{p.kind}'" for p in game.state.prompts.values())
        now = f"is waiting for {waiting}" if waiting else "has ended"
        raise Stale(f"The script has {self.seat} '{shortened(self.verb)}', but the game {now}.")

    def _numbered(self, value: Any, game: Game, written: Callable[[int], Any]) -> Any:
        match value:
            case {"number_of": str(words)}:
                return written(_number_of(words, game, self.seat))
            case dict():
                return {key: self._numbered(each, game, written) for key, each in value.items()}
            case list():
                return [self._numbered(each, game, written) for each in value]
        return value

    def play(self, game: Game, time: str) -> None:
        try:
            game.handle(self.command(game), Envelope(self.seat, time))
            game.catch_up(time)
        except Refusal as refusal:
            refusal.message, refusal.path = f"{self.where} {refusal}", ()
            raise


class Script(_Heading):
    steps: tuple[Step, ...] = ()


def _number_of(words: str, game: Game, seat: str) -> int:
    """The latest that the seat has seen. A reply shares its subject, and is passed over."""
    seen = list(Viewer(seat).sift(game.journal.events(0, game.state.version)))
    for n, data, _, _ in reversed(seen):
        match data:
            case MessageSent() if data.thread in (None, data.of):
                if (data.subject or data.text).startswith(words):
                    return n
            case ArgumentMade() if data.action.startswith(words):
                return n
    raise NotFound(f"No message or argument that {seat} has seen begins '{shortened(words)}'.")


def _counted_back(retraction: dict[str, Any], game: Game) -> dict[str, Any]:
    """A script's author can't know event numbers, so says how many `steps` to take back."""
    details = dict(retraction)
    steps = details.pop("steps")
    events = game.journal.events(0, game.state.version)
    commands = [event.n for event in events if isinstance(event.data, CommandGiven)]
    if "to" in details or type(steps) is not int or not 0 < steps <= len(commands):
        raise Malformed(f"Give either 'to', or 'steps' from 1 to {len(commands)}.")
    return details | {"to": commands[-steps] - 1}


def scripts_beside(scenario_file: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(scenario_file.parent.glob("scripts/*.yaml"))}


def find_script(name: str, scenario_file: Path) -> Path:
    """A file, or the name of one in the scenario's `scripts` folder."""
    if Path(name).is_file():
        return Path(name)
    beside = scripts_beside(scenario_file)
    if name not in beside:
        hint = suggestion(Path(name).stem, beside) if beside else ""
        raise NotFound(f"There is no script '{shortened(name, 200)}'. {hint}".strip())
    return beside[name]


def read_script(path: Path) -> Script:
    document = read_yaml(path)
    is_bare = isinstance(document.data, list)
    try:
        contents = _Written.model_validate({"steps": document.data} if is_bare else document.data)
    except ValidationError as error:
        location, message = problems(error)[0]
        raise document.refusal(message, location[is_bare:]) from None
    within = () if is_bare else ("steps",)
    steps = (_step(given, (*within, i), document) for i, given in enumerate(contents.steps))
    return Script.model_validate(dict(contents) | {"steps": tuple(steps)})


def _step(given: dict[str, Any], location: tuple[str | int, ...], document: Node) -> Step:
    where = f"{document.file}, line {document.trail(location)[-1].line}:"
    seats = {key: value for key, value in given.items() if key != "person"}
    match list(seats.items()):
        case [(seat, dict(does))] if len(does) == 1:
            [(verb, value)] = does.items()
            return Step(
                id_from(seat) or seat, id_from(verb) or verb, value, given.get("person"), where
            )
    raise Malformed(f"{where} A step names one seat and one deed, as in 'umpire: {{rate: weak}}'.")
