"""Routes for a device that signs its commands, adds to the dice, and watches the history."""

from typing import Annotated

from fastapi import APIRouter, Body, Path, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from domain.engine.commands.trust import Enrol
from domain.events import Signed
from domain.record.signatures import Statement
from domain.values import Model, Name
from service.api.callers import App, At, GameId, Seated, Shown
from service.api.game_routes import carry_out
from service.api.idempotency import Key
from service.api.models import CommandAccepted
from service.api.problems import documented
from service.games.devices import History, OwnKey

routes = APIRouter(tags=["Devices"])

Hash = Annotated[str, Path(pattern="^[0-9a-f]{64}$")]


class SignedCommand(Model):
    key: Name
    statement: str = Field(description="JSON text, as the record's format describes it")
    signature: Name
    person: Name | None = None
    typist: Name | None = None
    owner: Name | None = None


class NewPledge(Model):
    key: Name
    signature: Name


@routes.post("/commands/signed", response_model=CommandAccepted, responses=documented(409))
async def signed_command(
    credentials: Shown, game: GameId, sent: SignedCommand, key: Key = None
) -> Response:
    """As `/commands`, but the record keeps the signature."""
    signed = Signed(key=sent.key, statement=sent.statement, signature=sent.signature)
    return await run_in_threadpool(
        carry_out,
        credentials,
        game,
        lambda: Statement.of(sent.statement).as_command(vars(sent)),
        key,
        signed,
    )


@routes.get("/history")
def history(app: App, caller: Seated, after: At = None) -> History:
    """The record's lines after those that a device has checked, up to a signed checkpoint."""
    return app.devices.history(caller, after)


@routes.get("/keys")
def keys(app: App, caller: Seated) -> list[OwnKey]:
    """Those of the caller's own seat."""
    return app.devices.keys(caller)


@routes.put("/keys", responses=documented(409))
def enrol(app: App, caller: Seated, new: Annotated[Enrol, Body()]) -> OwnKey:
    """As the command `enrol`, but it can be sent again."""
    return app.devices.enrol(caller, new)


@routes.put("/pledges/{hash}", status_code=204)
def pledge(app: App, caller: Seated, hash: Hash, new: NewPledge) -> None:
    """Offer a number for shared dice, by its hash. It may be called in the next 45 seconds."""
    app.devices.pledge(caller, new.key, hash, new.signature)


@routes.put("/numbers/{number}", status_code=204)
def show_number(app: App, caller: Seated, number: Hash) -> None:
    """Show a number, once a signed checkpoint covers the `DiceCalled` that names its hash."""
    app.devices.show_number(caller, number)
