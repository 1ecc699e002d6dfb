from fractions import Fraction

import pytest

from domain.mechanics.results_tables import OddsColumns, chances, ratio

COLUMNS = OddsColumns(["10-1", "1-1", "3-2", "1-2", "3-1"])


@pytest.mark.parametrize(
    ("attack", "defence", "column"),
    [
        (20, 6, "3-1"),
        (18, 6, "3-1"),
        (17, 6, "3-2"),
        (9, 6, "3-2"),
        (8, 6, "1-1"),
        (5, 6, "1-2"),
        (3, 6, "1-2"),
        (3, 7, None),
        (600, 6, "10-1"),
    ],
)
def test_odds_round_in_the_defenders_favour(attack, defence, column):
    assert COLUMNS.column(attack, defence) == column


def test_the_top_of_the_table_runs_to_the_next_whole_ratio():
    assert [COLUMNS.is_off_the_top(attack, 2) for attack in (21, 22)] == [False, True]


@pytest.mark.parametrize("heading", ["3:1", "3-0", "3", "-1", ""])
def test_a_heading_must_be_odds(heading):
    with pytest.raises(ValueError, match="such as 3-1"):
        ratio(heading)


def test_chances_count_the_rows():
    assert chances(["hit", "miss", "miss", "miss"]) == {
        "hit": Fraction(1, 4),
        "miss": Fraction(3, 4),
    }
