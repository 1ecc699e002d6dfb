import pytest

from domain import events as e
from domain.errors import Illegal, Malformed
from domain.scenario import Scenario
from domain.secrecy import Viewer
from scenarios.loading.loader import shipped_scenario
from tests.tabletop import Tabletop

FRENCH_STRONGER = {"conflict": {"sides": ["french", "allies"], "why": "Numbers"}}


def says(action, **more):
    return {"action": action, "reasons": ["Because"]} | more


def battle(scenario="waterloo", **house):
    return Tabletop(scenario, options={"house": {"movement": "none"} | house})


def argue(top, seat, action, rating, prompt="argue", **more):
    top.do(seat, prompt, says(action, **more))
    top.do("umpire", "rate", rating)


def roll_off(top, *faces, contradictions=()):
    top.load_dice(*faces)
    top.do("umpire", "contradictions", list(contradictions))
    assert not top.luck.faces


def throw(top, *faces):
    top.load_dice(*faces)
    top.do("umpire", "throw", True)
    assert not top.luck.faces


def succeeding(action="I Corps attacks", top=None, **more):
    """The French argument has succeeded, and the umpire is to say what follows."""
    top = top or battle()
    argue(top, "french", action, "average", **more)
    top.do("allies", "argue", None)
    throw(top, 6)
    return top


def in_conflict():
    top = succeeding(result="The line breaks")
    top.do("umpire", "judge", FRENCH_STRONGER)
    return top


def standing(top):
    return [argument.seat for argument in top.table.arguments.values()]


def facts(top):
    return [fact.text for fact in top.table.facts]


def trouble(seat, impact):
    return {"trouble": {"seat": seat, "impact": impact}}


# Movement


def test_both_sides_move_freely_before_the_arguments():
    top = Tabletop("waterloo")
    assert top.waiting == [("french", "move"), ("allies", "move")]
    with pytest.raises(Illegal):
        top.do("allies", "move", [{"pieces": ["bulow"], "to": "plancenoit"}])
    top.do("allies", "move", [{"pieces": ["picton", "hill"], "to": "rossomme"}])
    top.do("french", "move", [])
    assert {piece.id for piece in top.table.pieces_at("rossomme")} == {"guard", "picton", "hill"}
    assert top.waiting == [("french", "argue")]


def test_the_house_may_limit_moves_and_have_them_approved():
    top = battle(movement="adjacent", umpire_approves_moves=True)
    with pytest.raises(Illegal):
        top.do("french", "move", [{"pieces": ["guard"], "to": "crossroads"}])
    for allowed, place in ((False, "rossomme"), (True, "plancenoit")):
        top.do("french", "move", [{"pieces": ["guard"], "to": "plancenoit"}])
        top.do("umpire", "approve-moves", allowed)
        assert top.table.pieces["guard"].place == place


# Ratings


@pytest.mark.parametrize(
    ("rating", "needs"),
    [("very-weak", 6), ("weak", 5), ("average", 4), ("strong", 3), ("very-strong", 2)],
)
def test_each_rating_needs_its_score(rating, needs):
    top = battle()
    argue(top, "french", "Advance", rating)
    argue(top, "allies", "Stand", rating)
    roll_off(top, needs - 1, needs)
    assert standing(top) == ["allies"]


def test_the_odds_are_shown_to_everybody_before_the_die():
    top = battle()
    argue(top, "french", "Advance", "strong")
    top.do("allies", "argue", None)
    assert top.view("observer").prompts[0].odds.outcomes == {"success": "2/3", "failure": "1/3"}


def test_an_argument_must_say_why():
    with pytest.raises(Malformed, match="reasons"):
        battle().do("french", "argue", {"action": "Advance", "reasons": []})


def test_the_dice_wait_for_a_contested_rating():
    top = battle()
    argue(top, "french", "Advance", "very-strong")
    argue(top, "allies", "Stand", "average")
    top.do("allies", "contest", {"whose": "french", "reason": "Mud"})
    with pytest.raises(Illegal):
        top.do("allies", "contest", {"whose": "french", "reason": "More mud"})
    top.do("umpire", "contradictions", [])
    assert top.waiting == [("umpire", "reconsider")]
    top.load_dice(4, 4)
    top.do("umpire", "reconsider", "weak")
    assert top.happened(e.ArgumentRated, was="very-strong", rating="weak")
    assert standing(top) == ["allies"]


def test_a_rating_can_change_only_until_the_dice_are_called_for():
    top = Tabletop("waterloo", source="table")
    top.skip_until("french", "argue")
    argue(top, "french", "Advance", "weak")
    top.do("umpire", "rerate", {"whose": "french", "rating": "strong", "reason": "I misheard"})
    top.do("allies", "argue", None)
    top.do("umpire", "throw", True)
    with pytest.raises(Illegal):
        top.do("allies", "contest", {"whose": "french", "reason": "Too late"})
    top.do("french", "roll", 3)
    assert top.waiting == [("umpire", "judge")]


def test_private_reasoning_stays_with_the_white_cell():
    top = battle()
    argue(top, "french", "Advance", {"rating": "weak", "private": "600 against 400"})
    assert "600 against" in str(top.events("analyst"))
    assert "600 against" not in str(top.events("french"))


def test_a_repeat_in_a_later_round_is_pointed_out_with_its_last_rating():
    top = battle(first_to_argue="fixed")
    argue(top, "french", "The battery limbers up", "average")
    argue(top, "allies", "Stand", "strong")
    roll_off(top, 1, 6)
    top.skip_until("french", "argue")
    top.do("french", "argue", says("the battery limbers up."))
    assert "It was average in round 1" in top.view().prompts[0].text


def test_the_first_to_argue_changes_each_round():
    top = battle()
    top.skip_until("umpire", "end-of-round")
    top.do("umpire", "end-of-round", "play-on")
    assert (top.table.turn, top.waiting) == (2, [("allies", "argue")])


# The first roll-off. Every argument is average, and so needs a 4.


def three_players():
    data = shipped_scenario("waterloo").as_data()
    data["seats"].append({"id": "prussians", "name": "Prussia"})
    top = battle(Scenario.model_validate(data))
    for seat in ("french", "allies", "prussians"):
        argue(top, seat, f"The {seat} act", "average")
    return top


CLASH = [["french", "allies"]]
CHAIN = [*CLASH, ["allies", "prussians"]]


@pytest.mark.parametrize(
    ("contradictions", "throws", "stand"),
    [
        ([], ["441"], ["french", "allies"]),
        ([], ["111", "333", "141"], ["allies"]),
        (CLASH, ["411"], ["french"]),
        (CLASH, ["441", "44", "14"], ["allies"]),
        (CLASH, ["444", "11"], ["prussians"]),
        (CLASH, ["441", "11", "414"], ["french", "prussians"]),
        (CHAIN, ["444", "414"], ["french", "prussians"]),
    ],
    ids=[
        "several succeed",
        "nobody succeeds, so all roll again",
        "a contradiction that failed is no obstacle",
        "contradictory successes roll again",
        "they both fail, but another stands",
        "they both fail and nothing stands, so it all restarts",
        "contradiction is between pairs",
    ],
)
def test_the_first_roll_off(contradictions, throws, stand):
    top = three_players()
    roll_off(top, *map(int, "".join(throws)), contradictions=contradictions)
    assert standing(top) == stand
    assert len(top.happened(e.DiceRolled)) == len("".join(throws))


@pytest.mark.parametrize(
    ("house", "then"), [("nothing-happens", "end-of-round"), ("argue-again", "argue")]
)
def test_when_every_argument_is_absurd(house, then):
    top = battle(all_absurd=house)
    argue(top, "french", "Fly", "absurd")
    argue(top, "allies", "Tunnel", "absurd")
    roll_off(top)
    assert (facts(top), top.waiting[0][1]) == ([], then)


# Conflict


def test_a_conflict_ignores_the_stated_outcome_and_the_stronger_side_argues_first():
    top = in_conflict()
    argue(top, "french", "They take the crest", "average", "argue-conflict")
    throw(top, 4)
    top.do("umpire", "results", {})
    assert facts(top) == ["They take the crest"]
    assert top.waiting == [("umpire", "end-of-round")]


def test_a_conflict_goes_round_and_an_identical_argument_keeps_its_rating():
    top = in_conflict()
    argue(top, "french", "They take the crest", "weak", "argue-conflict")
    throw(top, 4)
    argue(top, "allies", "They are thrown back", "strong", "argue-conflict")
    throw(top, 2)
    top.load_dice(4)
    top.do("french", "argue-conflict", says("They take the crest"))
    assert top.waiting == [("allies", "argue-conflict")]
    top.do("allies", "argue-conflict", says("They are thrown back", reasons=["A new reason"]))
    assert top.waiting == [("umpire", "rate")]


def test_the_umpire_rules_on_a_conflict_that_nobody_can_win():
    top = in_conflict()
    argue(top, "french", "They fly", "absurd", "argue-conflict")
    throw(top)
    top.do("allies", "argue-conflict", None)
    assert top.waiting == [("umpire", "rule-on-conflict")]


# Trouble


@pytest.mark.parametrize(
    ("face", "fact", "then"), [(3, "They are veterans", "end-of-round"), (2, "They bolt", "impact")]
)
def test_trouble_strikes_unless_it_is_argued_away(face, fact, then):
    top = succeeding("The ammunition explodes")
    top.do("umpire", "judge", {"happens": {"then": [trouble("allies", "They bolt")]}})
    argue(top, "allies", "They are veterans", "strong", "argue-trouble")
    throw(top, face)
    assert (facts(top), top.waiting) == (["The ammunition explodes", fact], [("umpire", then)])


def test_all_that_follows_from_an_argument_comes_before_the_next():
    top = battle()
    argue(top, "french", "It rains", "average")
    argue(top, "allies", "The reserve comes up", "average")
    roll_off(top, 4, 4)
    then = [trouble("allies", "Wet powder"), trouble("french", "Stuck guns")]
    top.do("umpire", "judge", {"happens": {"then": then}})
    top.do("allies", "argue-trouble", None)
    top.do("umpire", "impact", {"then": [FRENCH_STRONGER]})
    argue(top, "french", "Bayonets decide it", "average", "argue-conflict")
    throw(top, 4)
    top.skip_until("umpire", "end-of-round")
    order = ["It rains", "Wet powder", "Bayonets decide it", "Stuck guns", "The reserve comes up"]
    assert facts(top) == order


def test_trouble_nests_deeper_than_python_recurses():
    top = succeeding()
    top.do("umpire", "judge", {"happens": {"then": [trouble("allies", "Panic")]}})
    for _ in range(1100):
        top.do("allies", "argue-trouble", None)
        top.do("umpire", "impact", {"then": [trouble("allies", "Panic")]})
    assert top.waiting == [("allies", "argue-trouble")]


def test_an_earlier_argument_can_block_a_later_one():
    top = battle()
    argue(top, "french", "II Corps takes the farm", "average")
    argue(top, "allies", "Lambert enters the farm", "average")
    roll_off(top, 4, 4)
    blocked = {"blocked": {"by": "french", "then": FRENCH_STRONGER}}
    with pytest.raises(Illegal, match="earlier argument"):
        top.do("umpire", "judge", blocked)
    top.do("umpire", "judge", "happens")
    top.do("umpire", "judge", blocked)
    assert (facts(top), top.waiting) == (
        ["II Corps takes the farm"],
        [("french", "argue-conflict")],
    )


# Results


@pytest.mark.parametrize(
    ("ruling", "then"), [("waive", ("umpire", "rate")), ("reword", ("french", "argue"))]
)
def test_a_quantity_draws_a_warning(ruling, then):
    top = battle()
    top.do("french", "argue", says("They fall back 100 yards"))
    assert top.happened(e.Resolved, "french", outcome="warned")
    top.do("umpire", "quantities", ruling)
    assert top.waiting == [then]


def test_the_house_may_forbid_quantities_but_not_the_critical_distance_or_reasons():
    top = battle(umpire_may_waive_quantities=False)
    with pytest.raises(Illegal, match="100 yards"):
        top.do("french", "argue", says("They fall back 100 yards"))
    top.do("french", "argue", says("They fall back 800 yards", reasons=["It is 600 against 400"]))
    assert top.waiting == [("umpire", "rate")]


def test_a_status_is_in_words_and_only_destruction_removes_a_marker():
    top = succeeding()

    def judge(*effects, **more):
        top.do("umpire", "judge", {"happens": {"effects": list(effects)} | more})

    with pytest.raises(Illegal, match="50%"):
        judge({"status": {"piece": "picton", "status": "at 50%"}})
    judge({"status": {"piece": "picton", "status": "shattered"}}, {"destroy": "baring"})
    assert top.table.pieces["picton"].status == "shattered"
    assert "baring" not in top.table.pieces


def test_the_critical_distance_is_measured_on_the_map():
    # From the crossroads it is 570 yards to Mont-Saint-Jean, and 1,000 to the valley.
    def flee_to(place):
        effect = {"critical-distance": {"pieces": ["heavy-cavalry"], "to": place}}
        top.do("umpire", "judge", {"happens": {"effects": [effect]}})

    top = succeeding()
    with pytest.raises(Illegal, match="800 yards"):
        flee_to("valley")
    flee_to("mont-saint-jean")
    assert top.table.pieces["heavy-cavalry"].place == "mont-saint-jean"


@pytest.mark.parametrize(("face", "clock"), [(4, "1815-06-18 12:30"), (3, "1815-06-18 11:00")])
def test_only_a_successful_time_argument_moves_the_clock(face, clock):
    top = battle()
    argue(top, "french", "The time is now 1230hrs", "average")
    argue(top, "allies", "Stand", "average")
    roll_off(top, face, 6)
    top.skip_until("umpire", "end-of-round")
    assert top.table.marker("clock") == clock


# The end of the round


def test_the_battle_ends_at_nightfall():
    top = succeeding("Night falls", time="2100")
    top.do("umpire", "judge", "happens")
    top.do("umpire", "verdict", {"winner": "allies", "reason": "They held"})
    assert (top.state.ending.winner, top.state.ending.rule) == ("allies", "time-is-up")


@pytest.mark.parametrize(("allies_agree", "then"), [(True, "verdict"), (False, "argue")])
def test_the_players_may_all_agree_to_end(allies_agree, then):
    top = battle()
    top.skip_until("umpire", "end-of-round")
    top.do("umpire", "end-of-round", "ask-players")
    top.do("french", "agree-to-end", True)
    top.do("allies", "agree-to-end", allies_agree)
    assert top.waiting[0][1] == then


@pytest.mark.parametrize(("seat", "other"), [("french", "allies"), ("allies", "french")])
def test_the_briefing_gives_each_side_its_own_forces_in_numbers(seat, other):
    scenario = shipped_scenario("waterloo")
    ours, theirs = (Viewer(each).scenario(scenario).players[seat].brief for each in (seat, other))
    forces = [f"{p.name} {p.secrets['strength']:,}" for p in scenario.pieces if p.owner == seat]
    assert forces
    assert [force for force in forces if force not in ours or force in theirs] == []


def test_passing_and_the_twelve_hour_limit_are_not_credited_to_engle():
    game = battle().game
    said = {each.id: each.text for each in game.scenario.assumptions}
    cited = game.ruleset.wording.rules
    for text in (said["passing"], said["time"], cited["pass"], cited["time"]):
        assert "house rule" in text.lower()
