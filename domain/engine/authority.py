"""Who may give which command, and who sees that they did."""

from domain.engine import commands as c
from domain.errors import Forbidden, Malformed, Stale, shortened, suggestion
from domain.fixes import DISCRETION, REVISION
from domain.scenario import Scenario
from domain.seats import (
    ALL,
    ANALYST,
    SCRIBE,
    STAFF,
    UMPIRE,
    WHITE_CELL,
    Audience,
    audience_of,
    only,
)
from domain.secrecy import Viewer
from domain.state import Prompt, State

_THE_UMPIRES_OWN = (c.Ruling, c.Skip, c.SetDice, c.Retract, c.End, c.Autoplay)


def acting_seat(command: c.AnyCommand, caller: str, scenario: Scenario, state: State) -> str:
    """The seat that the command is recorded for."""
    seat = command.seat or caller
    require_seats([seat], scenario)
    enters_for_others = caller in (UMPIRE, SCRIBE)
    if seat != caller and not enters_for_others:
        raise Forbidden(f"Only the umpire and the scribe enter for others, and you are {caller}.")
    if not _may_give(command, seat, scenario):
        raise Forbidden(_why_not(command, seat))
    if isinstance(command, c.Answer):
        asked = open_prompt(command.prompt, caller, state).seat
        if asked != seat and (command.seat or not enters_for_others):
            raise Forbidden(f"Prompt {command.prompt} is for {asked} to answer, not {seat}.")
        return asked
    return seat


def analysts_standing(caller: str, state: State) -> str:
    """In a what-if, and only there, the analyst enters for any seat as the scribe does."""
    if caller != ANALYST or not state.is_a_branch:
        raise Forbidden("A what-if is the analyst's, and is played in a branch.")
    return SCRIBE


def _may_give(command: c.AnyCommand, seat: str, scenario: Scenario) -> bool:
    if isinstance(command, _THE_UMPIRES_OWN):
        return seat == UMPIRE
    if isinstance(command, c.NoteBranch):
        return seat in WHITE_CELL
    return isinstance(command, c.AddEntropy) or seat in (*scenario.players, UMPIRE, SCRIBE)


def _why_not(command: c.AnyCommand, seat: str) -> str:
    if isinstance(command, _THE_UMPIRES_OWN):
        return f"Only the umpire may give the '{command.type}' command, and you are {seat}."
    return f"The {seat} watches the game, and may not give the '{command.type}' command."


def open_prompt(prompt: int, caller: str, state: State) -> Prompt:
    """A prompt that is hidden from the caller is refused exactly as a closed one is."""
    visible = {each.id: each for each in Viewer(caller).prompts(state)}
    if prompt not in visible:
        waiting = ", ".join(f"{each.seat} (prompt {each.id})" for each in visible.values())
        hint = f" The game is waiting for {waiting}." if waiting else ""
        raise Stale(f"Prompt {prompt} is not open.{hint}")
    return visible[prompt]


def audience_for(
    command: c.AnyCommand, seat: str, scenario: Scenario, revision: int = REVISION
) -> Audience:
    """Any answer may hold a secret, so it is the seat's own. The rules publish what is public."""
    match command:
        case c.Answer() | c.Act() | c.Ruling() | c.Skip():
            return only(seat)
        case c.Retract() if revision >= DISCRETION.revision:
            return only(seat)
        case c.SetDice() if command.audience is not None:
            return only(seat)
        case c.Note() if command.audience != ALL:
            return named_audience([*command.audience, seat], scenario)
    return ALL


def named_audience(seats: c.Seats | list[str], scenario: Scenario) -> Audience:
    if seats != ALL:
        require_seats(seats, scenario)
    return audience_of(seats)


def require_seats(seats: list[str] | tuple[str, ...], scenario: Scenario) -> None:
    known = [*scenario.players, *STAFF]
    for seat in seats:
        if seat not in known:
            raise Malformed(f"There is no seat '{shortened(seat)}'. {suggestion(seat, known)}")
