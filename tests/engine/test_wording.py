"""A ruleset's templates become sentences that a person would write."""

import pytest

from domain.table import Table
from domain.wording import Wording
from projections.views.phrases import Phrasebook, listed
from scenarios.loading.loader import shipped_scenario

ROLL = ("It rolls {rolled}", ", and {by:+?} makes it {score}", ": a hit.")


@pytest.mark.parametrize(
    ("template", "values", "said"),
    [
        (ROLL, {"rolled": 7, "by": 0, "score": 7}, "It rolls 7: a hit."),
        (ROLL, {"rolled": 7, "by": -2, "score": 5}, "It rolls 7, and −2 makes it 5: a hit."),
        ("{n:hit/hits}", {"n": 0}, "no hits"),
        ("{n:hit/hits}", {"n": 1}, "1 hit"),
        ("{n:inch/inches}", {"n": [3, 1]}, "3 and 1 inches"),
        ("{now:time}", {"now": "1815-06-08 09:05"}, "09:05 on 8 June 1815"),
        ("{now:time}", {"now": "dusk"}, "dusk"),
        ("{s:seat} asks {s:seat}.", {"s": "umpire"}, "The umpire asks the umpire."),
        ("Halt! {s:seat}: {why}", {"s": "umpire", "why": "the mud"}, "Halt! The umpire: the mud"),
    ],
)
def test_a_template_is_said(template, values, said):
    words = Phrasebook(Wording(), shipped_scenario("waterloo"), Table())
    assert words.say(template, values) == said


def test_each_run_of_numbered_names_is_said_once():
    names = ["Militia 3", "Militia 4", "Militia 5", "Army 1", "Army 2"]
    assert listed(names) == "Militia 3, 4 and 5, and Army 1 and 2"
