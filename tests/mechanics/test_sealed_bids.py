from domain.mechanics.sealed_bids import highest_bid, open_bids


def test_a_bid_is_at_most_half_the_pool_but_one_is_always_allowed():
    assert [highest_bid(pool) for pool in (0, 1, 2, 3, 4, 25)] == [1, 1, 1, 1, 2, 12]
    assert highest_bid(25, round_up=True) == 13
    assert [highest_bid(25, less=carried) for carried in (5, 20)] == [7, 1]


def test_losers_carry_their_totals_on_and_the_winner_nothing():
    auction = open_bids({"a": 3, "b": 4, "c": 1}, {"a": 2, "c": 1}, wins_ties="b")
    assert auction == ("a", False, {"a": 5, "b": 4, "c": 2}, {"a": 0, "b": 4, "c": 2})


def test_a_tie_goes_to_the_bidder_named():
    for favoured in "ab":
        assert open_bids({"a": 3, "b": 3}, {}, favoured)[:2] == (favoured, True)
