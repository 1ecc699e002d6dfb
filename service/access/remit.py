"""Whether a member's role, cells and claims allow a command that their seat may give."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from domain.engine.commands import Command
from domain.engine.commands.injects import FireInject, MarkInject, PlanInject, inject_in
from domain.engine.commands.mail import HandleRequest, Message, Review, message_in
from domain.engine.commands.notes import Note
from domain.engine.commands.playing import Act, Answer, Ruling, Skip
from domain.engine.game import Game
from domain.errors import Forbidden, Stale
from domain.seats import ALL, UMPIRE
from domain.values import words_in
from service.access.caller import Caller

_ANY_CELL = ALL


def require_within_remit(
    caller: Caller,
    command: Command,
    game: Game,
    claims: Mapping[str, str],
    name: Callable[[str], str],
) -> None:
    command = command.completed(game)
    if caller.has_yet_to_consent and not command.is_for_any_role:
        raise Forbidden("First say whether you agree to take part in the study. Either will do.")
    _require_the_role(caller, command)
    if caller.cells is not None and not command.is_for_any_role:
        cells = set(_cells_concerned(command, game)) - {UMPIRE}
        if not cells or not cells <= set(caller.cells):
            own = ", ".join(game.scenario.player_names[cell] for cell in caller.cells)
            raise Forbidden(f"You deal only with {own or 'no cell'}, and this goes beyond that.")
    if claims and caller.member and caller.viewer.sees_everything:
        for item in items_concerned(command, game):
            if (holder := claims.get(item, caller.member.id)) != caller.member.id:
                raise Stale(f"{name(holder)} has claimed this. Take it over first, if you must.")


def items_concerned(command: Command, game: Game) -> Iterator[str]:
    """In control's queue, each is `prompt-N`, `argument-N`, `message-N` or `inject-ID`."""
    yield from (f"argument-{argument}" for argument in _arguments(command, game))
    match command:
        case Answer(prompt=int(prompt)) | Skip(prompt=int(prompt)):
            yield f"prompt-{prompt}"
        case Review(message=n) | HandleRequest(request=n) | Message(reply_to=int(n)):
            yield f"message-{n}"
        case FireInject() | PlanInject():
            yield f"inject-{command.inject}"


def _require_the_role(caller: Caller, command: Command) -> None:
    if caller.role is None or command.is_for_any_role:
        return
    role, channel = caller.role, command.channel if isinstance(command, Message) else None
    if channel and role.channels is not None and channel not in role.channels:
        raise Forbidden(f"The role {role.name} has no part in that channel.")
    if role.may != "release" and not (role.may == "draft" and channel in (role.channels or ())):
        advice = " Put it in the cell's draft, for the lead to release." * (role.may == "draft")
        raise Forbidden(f"The role {role.name} may not send this.{advice}")


def _cells_concerned(command: Command, game: Game) -> Iterator[str]:
    """Nothing, for a command about the whole game."""
    arguments = game.state.table.arguments
    for argument in _arguments(command, game):
        parts = arguments[argument].details.get("actions", [argument])
        yield from (arguments[part].seat for part in parts if part in arguments)
    yield command.seat or UMPIRE
    match command:
        case Answer() | Skip() if command.prompt in game.state.prompts:
            yield game.state.prompts[command.prompt or 0].seat
        case Skip(player=str(player)):
            yield player
        case Review(message=n) | HandleRequest(request=n):
            yield message_in(game, n, UMPIRE).sender
        case Message(reply_to=int(n), to=None):
            earlier = message_in(game, n, UMPIRE)
            yield from (each for each in [earlier.sender] if each in game.scenario.players)
            yield from _named(earlier.to)
        case Message(to=to) | Note(audience=to) | Ruling(audience=to):
            yield from _named(to or ())
        case FireInject() | PlanInject() | MarkInject():
            yield from _named(inject_in(game, command.inject).to)


def _named(seats: Any) -> list[str]:
    return [_ANY_CELL] if seats == ALL else list(seats)


def _arguments(command: Command, game: Game) -> set[int]:
    """The open ones that it bears on. Forms offer them by their numbers, as text."""
    named: set[Any] = set()
    if isinstance(command, Answer) and command.prompt in game.state.prompts:
        named = {game.state.prompts[command.prompt].about.get("argument")}
    elif isinstance(command, Act):
        named = {
            command.about,
            *(int(word) for word in words_in(command.value) if word.isdecimal() and len(word) < 16),
        }
    return named & game.state.table.arguments.keys()
