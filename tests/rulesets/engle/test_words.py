"""What the rules read in an argument's words: quantities, and the time."""

import pytest

from domain.errors import Illegal, Malformed
from domain.rulesets.engle.clock import time_argued
from domain.rulesets.engle.quantities import quantities
from tests.tabletop import Tabletop


@pytest.mark.parametrize(
    "text",
    [
        "The battalion falls back to the woods, out of musket range",
        "Losses are light but morale is shattered",
        "Several fires are burning, and virtually all the aircraft are lost",
        "I Corps and the 3rd Brigade join the 1/95th on Hill 60",
        "The 12-pounders and an M4 open fire",
        "The time is now 1230hrs",
        "It is 12:30 on 22nd August 1485",
        "An hour and a half has passed, and in 20 minutes it will be dark",
        "They retire for the Critical Distance, 800 yards",
        "One battalion breaks, and two infantry brigades come up",
    ],
)
def test_words_names_times_and_the_critical_distance_are_allowed(text):
    assert quantities(text, ["800 yards"]) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The battalion loses 50% of its men", ["50%"]),
        ("The tank has fired 5 rounds", ["5 rounds"]),
        ("They fall back 100 yards", ["100 yards"]),
        ("Everyone within 1,800 yards is affected", ["1,800 yards"]),
        ("The 3rd Brigade loses two hundred men", ["two hundred men"]),
        ("They may march 300 paces", ["300 paces"]),
        ("Two thousand infantry are killed", ["Two thousand infantry"]),
        ("It fires five HEAT rounds from half a mile", ["five HEAT rounds", "half a mile"]),
        ("Give the unit 3 casualties", ["3 casualties"]),
    ],
)
def test_quantities_are_found(text, found):
    assert quantities(text, ["800 yards"]) == found


@pytest.mark.parametrize(
    ("given", "action", "moment"),
    [
        (None, "The time is now 1230hrs", "1485-08-22 12:30"),
        (None, "It is now 3 pm", "1485-08-22 15:00"),
        (None, "An hour and a half has passed since the battle started", "1485-08-22 12:30"),
        (None, "Half an hour has passed", "1485-08-22 12:15"),
        (None, "Forty-five minutes have passed", "1485-08-22 12:30"),
        (None, "Three quarters of an hour has passed", "1485-08-22 12:30"),
        (None, "The guns cool, and 1.5 hours have passed", "1485-08-22 13:15"),
        (None, "One hour and thirty minutes have passed", "1485-08-22 13:15"),
        (None, "The time is now 0500hrs on 23rd August", "1485-08-23 05:00"),
        (None, "It is now noon, and the rain stops", "1485-08-22 12:00"),
        (None, "It is now 2 o'clock", "1485-08-22 14:00"),
        (None, "The time is now 1:30", "1485-08-22 13:30"),
        (None, "Before an hour has passed, the vanguard takes the ridge", None),
        (None, "The battery advances until it is now 300 paces from the ridge", None),
        (None, "The archers advance", None),
        ("14:05", "Time drags", "1485-08-22 14:05"),
        ("1485-08-24 06:00", "Two nights go by", "1485-08-24 06:00"),
    ],
)
def test_the_time_that_an_argument_proposes(given, action, moment):
    assert time_argued(given, action, now="1485-08-22 11:45", start="1485-08-22 11:00") == moment


@pytest.mark.parametrize(
    ("given", "refusal"), [("1485-08-22 09:00", Illegal), ("1030", Illegal), ("25:00", Malformed)]
)
def test_a_time_must_be_a_time_that_is_still_to_come(given, refusal):
    with pytest.raises(refusal):
        time_argued(given, "", now="1485-08-22 11:45", start="1485-08-22 11:00")


def test_an_evening_argument_may_pass_midnight():
    assert time_argued("0500", "", "1485-08-22 21:00", "1485-08-22 11:00") == "1485-08-23 05:00"


def test_the_umpire_is_shown_the_time_and_keeps_a_troubles_impact_in_words():
    top = Tabletop("waterloo")
    top.skip_until("french", "argue")
    argued = {"action": "Time goes by", "result": "It is now 1230hrs", "reasons": ["Mud"]}
    top.do("french", "argue", argued)
    assert "clock to 12:30 on 18 June 1815" in top.view().prompts[0].text
    top.skip_until("umpire", "judge")
    trouble = {"seat": "french", "impact": "I Corps loses 50% of its strength"}
    with pytest.raises(Illegal, match="50%"):
        top.do("umpire", "judge", {"happens": {"then": [{"trouble": trouble}]}})
