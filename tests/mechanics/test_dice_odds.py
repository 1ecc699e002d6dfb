"""Each formula against a list of every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from domain.mechanics.dice_odds import chance_of_any, chance_to_total, net_scores


def throws(dice):
    return list(product(range(1, 7), repeat=dice))


@pytest.mark.parametrize("dice", range(4))
def test_the_chance_of_a_total(dice):
    for at_least in range(-1, 21):
        enough = sum(sum(throw) >= at_least for throw in throws(dice))
        assert chance_to_total(dice, at_least) == Fraction(enough, 6**dice)


@pytest.mark.parametrize("dice", range(4))
def test_the_chance_that_any_die_scores(dice):
    for scores_on in range(9):
        scoring = sum(any(face >= scores_on for face in throw) for throw in throws(dice))
        assert chance_of_any(dice, scores_on) == Fraction(scoring, 6**dice)


@pytest.mark.parametrize(("dice", "saves"), [(0, 1), (3, 0), (3, 2), (1, 3)])
@pytest.mark.parametrize(("scores_on", "saves_on"), [(3, 5), (1, 7)])
def test_saves_cancel_scoring_dice(dice, scores_on, saves, saves_on):
    nets = Counter(
        max(sum(face >= scores_on for face in ours) - sum(face >= saves_on for face in theirs), 0)
        for ours, theirs in product(throws(dice), throws(saves))
    )
    expected = {net: Fraction(ways, nets.total()) for net, ways in nets.items()}
    assert net_scores(dice, scores_on, saves, saves_on) == expected
