"""Commands that let a record be trusted without its host: devices' keys, and shared dice."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, StringConstraints

from domain import events as e
from domain.digests import digest, key_id
from domain.engine.commands.declaration import PLAYERS, Command
from domain.errors import Forbidden, Illegal, Stale
from domain.scenario import Scenario
from domain.seats import UMPIRE, WHITE_CELL, Audience
from domain.state import Prompt, State

if TYPE_CHECKING:
    from domain.engine.game import Game

MAX_KEYS_A_SEAT = 500


class Enrol(Command):
    """Tell everybody the public key that this device will sign with."""

    given_by = (PLAYERS, *WHITE_CELL)
    is_public = lasts = is_for_any_role = True

    type: Literal["enrol"]
    public: Annotated[str, StringConstraints(pattern=r"^B[A-Za-z0-9+/]{86}=$")] = Field(
        description="An uncompressed P-256 point, in base64"
    )

    def acting_seat(self, caller: str, scenario: Scenario, state: State) -> str:
        if super().acting_seat(caller, scenario, state) != caller:
            raise Forbidden("A device enrols its own key, and nobody else can.")
        return caller

    def carry_out(self, game: "Game", seat: str) -> None:
        keys, key = game.state.session.keys, key_id(self.public)
        if key in keys:
            raise Stale("That key has been enrolled already.")
        if sum(each.seat == seat for each in keys.values()) >= MAX_KEYS_A_SEAT:
            raise Illegal("enrol", f"A seat has at most {MAX_KEYS_A_SEAT} keys.")
        who = {"member": game.state.cause.member, "person": self.person}
        game.journal.emit(e.KeyEnrolled(seat=seat, key=key, public=self.public, **who))


class CallDice(Command):
    """The server commits to a secret, and names the devices' numbers that will be mixed with it."""

    given_by = (UMPIRE,)
    is_internal = lasts = True

    type: Literal["call-dice"]
    called: e.DiceCalled

    def carry_out(self, game: "Game", seat: str) -> None:
        audience = waiting_for_dice(game.state)
        if audience is None or game.state.dice.call:
            raise Stale("No shared dice are waiting to be called.")
        game.journal.emit(self.called, audience)


class RevealDice(Command):
    """The server shows its secret and the numbers that came, and the dice fall."""

    given_by = (UMPIRE,)
    is_internal = True

    type: Literal["reveal-dice"]
    revealed: e.DiceRevealed
    prompts: tuple[int, ...] = ()

    def completed(self, game: "Game") -> "RevealDice":
        call = game.state.dice.call
        waiting = (p for p in _shared_prompts(game.state) if call and p.audience == call.audience)
        return self.model_copy(update={"prompts": tuple(each.id for each in waiting)})

    def carry_out(self, game: "Game", seat: str) -> None:
        call = game.state.dice.call
        if not (call and call.n == self.revealed.call and opens(self.revealed, call.called)):
            raise Stale("That is not the secret and the numbers that were called.")
        game.journal.emit(self.revealed, call.audience)

    def put_to_the_rules(self, game: "Game", seat: str) -> None:
        for prompt in self.prompts:
            game.driver.close(e.PromptClosed(prompt=prompt, how="answered"), None)


def waiting_for_dice(state: State) -> Audience | None:
    """The audience of the first roll that waits for shared dice."""
    return next((prompt.audience for prompt in _shared_prompts(state)), None)


def opens(revealed: e.DiceRevealed, called: e.DiceCalled) -> bool:
    pairs = zip(revealed.numbers, called.pledges, strict=False)
    return (
        digest("secret", revealed.secret) == called.commitment
        and len(revealed.numbers) == len(called.pledges)
        and all(n is None or digest("number", n) == pledge.hash for n, pledge in pairs)
    )


def _shared_prompts(state: State) -> list[Prompt]:
    return [prompt for prompt in state.prompts.values() if prompt.is_for_shared_dice]
