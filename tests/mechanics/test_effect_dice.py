from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from domain.mechanics.effect_dice import chance_above_average, chance_to_beat, chances, effect_of

FACE_VALUES = (1, 2, 0, 0, 5, 6)


def totals(dice):
    return [sum(throw) for throw in product(FACE_VALUES, repeat=dice)]


def test_three_and_four_are_blank():
    assert [effect_of([face]) for face in range(1, 7)] == [1, 2, 0, 0, 5, 6]
    assert effect_of([2, 3, 5]) == 7


@pytest.mark.parametrize("dice", range(5))
def test_chances_agree_with_listing_every_throw(dice):
    counted = Counter(totals(dice))
    assert chances(dice) == {total: Fraction(n, 6**dice) for total, n in counted.items()}


@pytest.mark.parametrize("dice", range(5))
def test_the_chance_of_beating_the_average_of_seven_thirds_a_die(dice):
    above = sum(total > Fraction(7, 3) * dice for total in totals(dice))
    assert chance_above_average(dice) == Fraction(above, 6**dice)


def test_four_turns_on_the_defensive_cost_about_23_will():
    mean = sum(total * chance for total, chance in chances(1 + 2 + 3 + 4).items())
    assert mean == Fraction(70, 3)


@pytest.mark.parametrize(("dice", "against"), [(0, 0), (0, 2), (2, 0), (3, 2), (1, 3)])
@pytest.mark.parametrize("by", [-4, 0, 1, 7, 30])
def test_the_chance_of_a_margin_agrees_with_listing_every_throw(dice, against, by):
    wins = sum(one - other >= by for one, other in product(totals(dice), totals(against)))
    assert chance_to_beat(dice, against, by) == Fraction(wins, 6 ** (dice + against))
