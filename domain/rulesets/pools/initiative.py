"""The sealed bids for next turn's initiative."""

from domain.engine.fields import Number
from domain.engine.waits import Phase
from domain.mechanics.sealed_bids import highest_bid, open_bids
from domain.rulesets.pools.components import CARRIED_BID, INITIATIVE_HOLDER, track_of
from domain.rulesets.pools.options import Game
from domain.rulesets.pools.pool import INITIATIVE, Pool
from domain.seats import only


async def bidding(game: Game) -> Phase:
    seats, house = game.rules.seats, game.rules.house.bids
    sealed = await game.together(_seal_a_bid(game, seat) for seat in seats)
    await game.interruptions()

    # Exhaustion dice or a ruling may have shrunk a pool since its bid was sealed.
    bids = {seat: min(bid, _most(game, seat)) for seat, bid in zip(seats, sealed, strict=True)}
    carried = {seat: _carried(game, seat) for seat in seats}
    holder = game.table.marker(INITIATIVE_HOLDER)
    wins_ties = holder if house.tie_goes_to == "holder" else game.rules.enemy_of(holder)
    auction = open_bids(bids, carried, wins_ties, piles_up=house.carry_over == "until-it-wins")
    for seat in seats:
        shown = {"bid": bids[seat], "carried": carried[seat], "total": auction.totals[seat]}
        game.explain("bid", "with-carry-over" if carried[seat] else "revealed", shown, seat=seat)
    outcome = "kept" if auction.winner == holder else "seized"
    game.explain("tied-bid" if auction.tied else "initiative", outcome, seat=auction.winner)

    game.mark(INITIATIVE_HOLDER, auction.winner)
    for seat in seats:
        game.set_track(track_of(seat, CARRIED_BID), auction.carried[seat], "carry-over")
        if seat == auction.winner or house.who_pays == "both":
            Pool(game, seat, INITIATIVE).spend(bids[seat], "bid")
    # To return would let an exhausted pool hold up this phase, and the pause would betray it.
    # In the next phase both sides have secret business anyway.
    game.cut_to(Phase("command", new_turn=True))


async def _seal_a_bid(game: Game, seat: str) -> int:
    """A side that can only bid 1 is still asked, or its silence would show its pool."""
    about = {"carried": _carried(game, seat) or None}
    bid = await game.ask(seat, "bid", lambda: _bid_form(game, seat), about)
    game.explain("bid", "sealed", {"bid": bid}, seat=seat, audience=only(seat))
    return bid


def _bid_form(game: Game, seat: str) -> Number:
    return Number("Initiative points", 1, _most(game, seat), "bid")


def _most(game: Game, seat: str) -> int:
    house = game.rules.house.bids
    return highest_bid(
        Pool(game, seat, INITIATIVE).value,
        round_up=house.half_rounds == "up",
        less=_carried(game, seat) if house.carry_over_counts_against_half else 0,
    )


def _carried(game: Game, seat: str) -> int:
    return game.table.track(track_of(seat, CARRIED_BID))
