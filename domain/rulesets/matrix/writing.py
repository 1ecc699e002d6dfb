"""Simultaneous arguments: everybody writes one at once, and they are then heard in turn."""

from domain.engine.play import Play
from domain.events import ArgumentMade
from domain.mechanics.arguing.coalitions import actors
from domain.mechanics.arguing.proposals import Proposal, propose, put_forward
from domain.mechanics.arguing.variant import Variant
from domain.rulesets.matrix.options import Options
from domain.seats import only

Game = Play[Options]

_PREFIX = "written-"


async def collect(game: Game, variant: Variant) -> None:
    async def seal(seat: str) -> None:
        if proposal := await propose(game, variant, seat, "action", "argue"):
            signed = proposal.signed(game)
            sealed = signed._asdict() | {"made": signed.made.as_data()}
            game.mark(f"{_PREFIX}{seat}", sealed, only(seat))

    await game.together(map(seal, actors(game)))
    await game.interruptions()


async def read_out(game: Game, variant: Variant, seat: str) -> None:
    if (sealed := game.table.marker(f"{_PREFIX}{seat}")) is None:
        game.explain("pass", "passed", seat=seat)
        return
    game.mark(f"{_PREFIX}{seat}", None)
    await put_forward(game, variant, Proposal(**sealed | {"made": ArgumentMade(**sealed["made"])}))
