from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from domain.mechanics.scrud import Throw, hit_chances, pair_off


def by_enumeration(attackers, defenders, capped):
    def sorted_scores(modifiers):
        for faces in product(range(1, 7), repeat=len(modifiers)):
            scores = [face + modifier for face, modifier in zip(faces, modifiers, strict=True)]
            yield tuple(sorted((min(max(s, 1), 6) if capped else s for s in scores), reverse=True))

    results = Counter()
    defences = Counter(sorted_scores(defenders))
    for attack, ways in Counter(sorted_scores(attackers)).items():
        for defence, other_ways in defences.items():
            pairs = list(zip(attack, defence, strict=False))
            hits = sum(a < d for a, d in pairs), sum(d < a for a, d in pairs)
            results[hits] += ways * other_ways
    return {hits: Fraction(ways, results.total()) for hits, ways in results.items()}


def test_odds_worked_by_hand():
    assert hit_chances([2], [-1]) == {
        (0, 1): Fraction(5, 6),
        (0, 0): Fraction(1, 12),
        (1, 0): Fraction(1, 12),
    }
    assert hit_chances([2, 2], [0, -1]) == {
        (0, 2): Fraction(119, 162),
        (0, 1): Fraction(161, 1296),
        (1, 1): Fraction(103, 1296),
        (1, 0): Fraction(35, 1296),
        (2, 0): Fraction(1, 54),
        (0, 0): Fraction(7, 432),
    }


@pytest.mark.parametrize("seed", range(30))
def test_exact_odds_agree_with_enumeration(seed):
    rng = Random(seed)
    attackers, defenders = ([rng.randint(-2, 4) for _ in range(rng.randint(0, 4))] for _ in "ad")
    capped = seed % 3 == 0
    assert hit_chances(attackers, defenders, capped) == by_enumeration(attackers, defenders, capped)


def test_six_against_six_is_exact_and_symmetrical():
    one, other = [4, 3, 2, 1, 0, -2], [3, 2, 1, 0, -1, -2]
    chances = hit_chances(one, other)
    assert sum(chances.values()) == 1
    assert {(d, a): chance for (a, d), chance in chances.items()} == hit_chances(other, one)


def test_dice_pair_off_from_the_top_and_surplus_dice_are_ignored():
    attackers = [Throw("a", 1, 2), Throw("b", 6, 0), Throw("c", 1, 0)]
    pairs = pair_off(attackers, [Throw("x", 4, -1), Throw("y", 6, 1)])
    assert pairs == [("b", 6, "y", 7), ("a", 3, "x", 3)]
    assert [pair.defeated for pair in pairs] == ["b", None]


def test_equal_scores_go_by_modifier_and_then_by_id():
    attackers = [Throw("c", 4, 0), Throw("b", 4, 0), Throw("z", 2, 2)]
    pairs = pair_off(attackers, [Throw(unit, 1, 0) for unit in "pqr"])
    assert [pair.attacker for pair in pairs] == ["z", "b", "c"]


def test_capping_turns_a_win_into_a_tie():
    sides = [Throw("a", 6, 2)], [Throw("x", 6, 0)]
    assert [pair_off(*sides, capped)[0].defeated for capped in (False, True)] == ["x", None]
