from fractions import Fraction

import pytest
from pydantic import ValidationError

from domain.mechanics import argument_methods as methods


def test_the_chance_of_success_at_each_modifier():
    chances = [methods.weighted_chances(modifier)["success"] for modifier in range(-3, 4)]
    assert chances == [
        Fraction(1, 6),
        Fraction(5, 18),
        Fraction(5, 12),
        Fraction(7, 12),
        Fraction(13, 18),
        Fraction(5, 6),
        Fraction(11, 12),
    ]


def test_the_chance_of_each_band():
    assert methods.weighted_chances(-1) == {
        "success": Fraction(15, 36),
        "failure": Fraction(21, 36),
        "overwhelming-success": 0,
        "major-success": Fraction(3, 36),
        "major-failure": Fraction(7, 36),
        "overwhelming-failure": Fraction(3, 36),
    }


def test_the_band_of_each_score():
    degrees = [methods.BANDS[methods.HOUSE_BANDS.of_score(score)] for score in range(1, 14)]
    assert degrees == [-3, -3, -2, -2, -1, -1, 1, 1, 1, 2, 2, 3, 3]


def test_a_percentile_succeeds_at_or_under_its_target():
    rolls = (10, 11, 40, 41, 70, 71, 99, 100)
    degrees = [methods.BANDS[methods.HOUSE_BANDS.of_percentile(roll, 70)] for roll in rolls]
    assert degrees == [3, 2, 2, 1, 1, -1, -1, -2]
    assert [methods.estimative_chances(t)["success"] for t in (0, 70, 100)] == [
        0,
        Fraction(7, 10),
        1,
    ]


def test_picks_are_pooled():
    assert methods.pooled([90, 10, 30]) == 30
    assert methods.pooled([90, 10, 30, 100]) == 60
    assert methods.pooled([90, 10, 30], "mean") == 43


def test_bands_must_be_in_order():
    with pytest.raises(ValidationError, match="outwards from 7"):
        methods.Bands(major_success=6)
