"""Routes for who sits at a game. None of this is in the record."""

from typing import Annotated

from fastapi import APIRouter, Depends

from domain.seats import UMPIRE
from domain.values import Name
from service.api.callers import App, GameId, Seated, Shown
from service.api.idempotency import Once
from service.api.models import BotSeats, TokenIssued
from service.api.problems import documented
from service.games.seating import SeatModel

routes = APIRouter(tags=["Seats"])


def _game_in_charge_of(credentials: Shown, game: GameId) -> str:
    """The admin and its owner too, or a lost umpire's link could never be replaced."""
    if not credentials.runs(game):
        credentials.admit(game).require_umpire("manage the seats")
    return game


Managed = Annotated[str, Depends(_game_in_charge_of)]


@routes.get("/seats")
def seats(app: App, game: Managed) -> list[SeatModel]:
    return app.seating.seats(game)


@routes.post("/seats/{seat}/token", status_code=201)
def issue_token(app: App, game: Managed, seat: Name, once: Once) -> TokenIssued:
    """A new token for the seat. Its old one stops working."""
    claim = once.claim(app.seating.seated_as(game, UMPIRE), seat)
    return TokenIssued(seat=seat, token=app.seating.issue_token(game, seat, claim))


@routes.delete("/seats/{seat}/token", status_code=204)
def revoke_token(app: App, game: Managed, seat: Name) -> None:
    app.seating.revoke_token(game, seat)


@routes.put("/bots", status_code=204, responses=documented(409))
def seat_bots(app: App, caller: Seated, bots: BotSeats) -> None:
    """From now on, exactly these seats answer by themselves."""
    app.playing.seat_bots(caller, bots.seats, bots.styles)


@routes.put("/debrief", status_code=204, responses=documented(409))
def open_debrief(app: App, caller: Seated) -> None:
    """Let every seat see everything, once the game and its ancestors have ended."""
    app.seating.open_debrief(caller)
