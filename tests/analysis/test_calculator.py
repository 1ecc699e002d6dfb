"""The calculator, against fractions worked by hand and against icepool."""

from fractions import Fraction

import icepool
import pytest
from icepool import d6


@pytest.fixture
def odds(whitecell):
    def ask(question):
        answer = whitecell("odds", *question.split(), "--json").json
        assert answer["exact"]
        return {label: Fraction(chance) for label, chance in answer["outcomes"].items()}

    return ask


def chances_of(die, label=str):
    return {label(each): die.probability(each) for each in die.outcomes() if die.quantity(each)}


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("roll-off strong weak --contradict 1,2", "4/5 1/5"),
        ("roll-off strong weak", "6/7 3/7"),
        ("roll-off strong weak average --contradict 1,2", "2/3 1/6 7/12"),
        ("roll-off absurd very-weak", "0 1"),
        ("conflict average average", "2/3 1/3"),
        ("conflict weak strong", "3/7 4/7"),
        ("conflict absurd absurd", "0 0"),
    ],
)
def test_engles_odds(odds, question, expected):
    assert list(odds(question).values()) == [Fraction(each) for each in expected.split()]


def test_a_roll_off_is_icepools_re_roll(odds):
    both = icepool.map(lambda strong, weak: (strong, weak), d6 >= 3, d6 >= 5)
    standing = both.reroll([(False, False)], depth="inf")
    assert list(odds("roll-off strong weak").values()) == [
        standing.marginals[each].probability(True) for each in (0, 1)
    ]


@pytest.mark.parametrize("modifier", range(-3, 4))
def test_an_argument_on_two_dice(odds, modifier):
    by_hand = ["1/6", "5/18", "5/12", "7/12", "13/18", "5/6", "11/12"]
    found, total = odds(f"argument --modifier={modifier}"), 2 @ d6 + modifier
    assert found["success"] == Fraction(by_hand[modifier + 3]) == 1 - found["failure"]
    assert found["overwhelming-success"] == total.probability(">=", 12)
    assert found["major-failure"] == total.probability("<=", 4) - total.probability("<=", 2)


@pytest.mark.parametrize(
    ("attackers", "defenders"),
    [((2, 2), (0, -1)), ((0,), (1, 1, 0)), ((1, 1, 1, 0, 0, 0), (0, 0, 0, 0, -1, -1))],
)
def test_scrud(odds, attackers, defenders):
    def hits(attack, defence):
        pairs = list(zip(attack[::-1], defence[::-1], strict=False))
        return f"{sum(a < d for a, d in pairs)},{sum(a > d for a, d in pairs)}"

    sides = (icepool.Pool([d6 + each for each in side]).expand() for side in (attackers, defenders))
    listed = [",".join(map(str, side)) for side in (attackers, defenders)]
    found = odds(f"scrud --attackers={listed[0]} --defenders={listed[1]}")
    assert found == chances_of(icepool.map(hits, *sides))


def test_effect_dice(odds):
    assert odds("effect --dice 2") == chances_of(2 @ icepool.Die([1, 2, 0, 0, 5, 6]))


def test_a_strike(odds):
    markers = (3 @ (d6 == 1)).map({0: 0, 1: 0, 2: 1, 3: 1})  # The printed column
    assert odds("strike --dice 3 --density 2") == chances_of(markers)


def test_a_throw_too_large_to_enumerate_is_sampled_and_says_so(whitecell):
    side = ",".join(str(n % 5) for n in range(20))
    question = ("odds", "scrud", f"--attackers={side}", f"--defenders={side}")
    answer = whitecell(*question, "--json").json
    assert (answer["exact"], answer["samples"]) == (False, 20_000)
    assert sum(map(Fraction, answer["outcomes"].values())) == 1


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("roll-off storng weak", "Did you mean 'strong'"),
        ("roll-off strong weak --contradict 1,3", "names two arguments"),
        ("scrud --attackers=1", "--defenders: This is required"),
        ("scrud --attackers=x --defenders=1", "takes numbers"),
        ("argument --dice 2", "no bearing"),
        ("effect --dice 1000", "at most 100"),
        ("rolloff", "Did you mean 'roll-off'"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(whitecell, question, said):
    refused = whitecell("odds", *question.split())
    assert refused.status == 2
    assert said in refused.err
