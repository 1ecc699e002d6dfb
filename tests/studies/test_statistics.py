"""Against worked examples that others have published."""

import pytest

from projections.studies import statistics

# Cushny and Peebles's hours of sleep gained, as Student (1908) gives them. R ships them as `sleep`.
FIRST_DRUG = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
SECOND_DRUG = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]


def share(yes, of):
    return [1.0] * yes + [0.0] * (of - yes)


def ends(interval):
    return interval.low, interval.high


def test_students_and_welchs_intervals_for_the_sleep_data():
    gains = [b - a for a, b in zip(FIRST_DRUG, SECOND_DRUG, strict=True)]
    assert ends(statistics.mean(gains, is_yes_or_no=False)) == pytest.approx((0.7001142, 2.4598858))
    welch = statistics.difference(FIRST_DRUG, SECOND_DRUG, is_yes_or_no=False)
    assert ends(welch) == pytest.approx((-3.3654832, 0.2054832))


def test_newcombes_examples_of_shares_and_their_differences():
    """From his two papers in Statistics in Medicine 17 (1998)."""
    wilson = statistics.mean(share(81, 263), is_yes_or_no=True)
    assert ends(wilson) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    for one, other, due in (
        (share(56, 70), share(48, 80), (0.0524, 0.3339)),
        (share(10, 10), share(0, 20), (0.6791, 1)),
    ):
        assert ends(statistics.difference(one, other, is_yes_or_no=True)) == pytest.approx(
            due, abs=5e-5
        )


def test_fishers_lady_tasting_tea():
    """One way in 70 is all right, and 17 are right three times or more. Our test has two sides."""
    assert statistics.randomisation_test(share(4, 4), share(0, 4)) == pytest.approx(2 / 70)
    assert statistics.randomisation_test(share(3, 4), share(1, 4)) == pytest.approx(34 / 70)


def test_efron_and_tibshiranis_mice():
    """An Introduction to the Bootstrap, chapter 15, finds about 0.14 on one side."""
    treated, others = [94, 197, 16, 38, 99, 141, 23], [52, 104, 146, 10, 50, 31, 40, 27, 46]
    assert statistics.randomisation_test(treated, others) / 2 == pytest.approx(0.14, abs=0.01)


def test_benjamini_and_hochberg_reject_four_of_their_fifteen():
    chances = [0.0001, 0.0004, 0.0019, 0.0095, 0.0201, 0.0278, 0.0298, 0.0344, 0.0459, 0.324]
    chances += [0.4262, 0.5719, 0.6528, 0.759, 1]
    assert [p < 0.05 for p in statistics.adjusted(chances)] == [True] * 4 + [False] * 11


@pytest.mark.parametrize(("effect", "plays"), [(0.5, 64), (0.8, 26)])
def test_cohens_sample_sizes(effect, plays):
    """A Power Primer (1992), table 2."""
    assert statistics.plays_needed(effect) == plays


def units(*coders):
    by_unit = zip(*(each.split() for each in coders), strict=True)
    return [{str(n): v for n, v in enumerate(unit) if v != "."} for unit in by_unit]


def test_krippendorffs_own_examples():
    """Computing Krippendorff's Alpha-Reliability (2011), examples A and C."""
    binary = units("0 1 0 0 0 0 0 0 1 0", "1 1 1 0 0 1 0 0 0 0")
    with_gaps = units(
        "1 2 3 3 2 1 4 1 2 . . .",
        "1 2 3 3 2 2 4 1 2 5 . 3",
        ". 3 3 3 2 3 4 2 2 5 1 .",
        "1 2 3 3 2 4 4 1 2 5 1 .",
    )
    assert [*map(statistics.alpha, (binary, with_gaps))] == pytest.approx([0.095, 0.743], abs=5e-4)
    assert statistics.alpha(units("0 0", "0 0")) is None


def test_three_plays_of_each_can_never_tell_and_four_can():
    """At best, p is 2 in 20 ways of dealing them out, and then 2 in 70."""
    assert [statistics.could_tell_apart(n, n) for n in (3, 4)] == [False, True]


def test_plays_that_do_not_vary_give_no_interval():
    assert ends(statistics.mean([2, 2], is_yes_or_no=False)) == (None, None)
    assert ends(statistics.difference([2, 2], [1, 1], is_yes_or_no=False)) == (None, None)
