"""Sealed bids, in which a losing bid is not wasted."""

from collections.abc import Mapping
from typing import NamedTuple


class Auction(NamedTuple):
    """`totals` are the bids with what they carried in, and `carried` is what they carry on."""

    winner: str
    tied: bool
    totals: dict[str, int]
    carried: dict[str, int]


def highest_bid(pool: int, *, round_up: bool = False, less: int = 0) -> int:
    """Half the pool, but a bid of 1 is always allowed."""
    return max(1, (pool + round_up) // 2 - less)


def open_bids(
    bids: Mapping[str, int], carried: Mapping[str, int], wins_ties: str, *, piles_up: bool = True
) -> Auction:
    """Each loser carries its whole total on, or only its latest bid if nothing `piles_up`."""
    totals = {bidder: bid + carried.get(bidder, 0) for bidder, bid in bids.items()}
    winner = max(totals, key=lambda bidder: (totals[bidder], bidder == wins_ties))
    tied = list(totals.values()).count(totals[winner]) > 1
    kept = totals if piles_up else bids
    return Auction(winner, tied, totals, {**kept, winner: 0})
