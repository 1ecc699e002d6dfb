from fractions import Fraction

import pytest

from domain.mechanics.collateral import destruction, strike_chances

# Section 6.4, as printed: a row for each number of ones, and a column for densities 1 to 4.
PRINTED = [
    [0, 0, 0, 0],
    [0, 0, 0, 1],
    [0, 1, 1, 2],
    [0, 1, 2, 3],
    [1, 2, 3, 4],
    [1, 2, 3, 5],
]


@pytest.mark.parametrize("ones", range(6))
@pytest.mark.parametrize("density", range(1, 5))
def test_each_cell_of_the_collateral_table(ones, density):
    assert destruction(ones, density) == PRINTED[ones][density - 1]


def test_the_table_goes_on_past_its_edge():
    assert (destruction(3, 5), destruction(7, 2)) == (3, 3)


def test_the_odds_of_a_strike():
    assert strike_chances(3, 3) == {0: Fraction(25, 27), 1: Fraction(5, 72), 2: Fraction(1, 216)}
    assert strike_chances(0, 4) == {0: 1}
