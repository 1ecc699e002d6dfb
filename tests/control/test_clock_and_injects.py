import pytest

from domain import events as e
from domain.engine.commands import read_command
from domain.engine.commands.declaration import THE_CLOCK, Envelope
from domain.errors import Malformed, Stale
from domain.game_time import MINUTE, ClockSetUp
from tests.control.exercise import planning, verifies
from tests.noninterference import told_to
from tests.tabletop import Tabletop


def fired(top):
    return [each.inject for each in top.happened(e.InjectFired)]


@pytest.mark.parametrize(
    ("written", "minutes"),
    [
        ("09:15", 75),
        ("0915", 75),
        ("H+0:45", 45),
        ("H+2", 120),
        ("T+90", 90),
        ("D+1 08:00", 1440),
        ("Day 2 07:00", 1380),
        ("2031-01-16 08:01", 2881),
    ],
)
def test_game_times_are_read_as_planners_write_them(written, minutes):
    assert ClockSetUp(starts_at="2031-01-14 08:00").read(written) == minutes * MINUTE


def test_the_clock_runs_at_its_rate_pauses_and_jumps():
    top = planning()
    top.wait(10)
    top.send("umpire", type="clock", running=False)
    top.wait(500)
    assert (top.view("north").clock.label, fired(top)) == ("08:20", [])
    assert top.view("north").clock.deadlines[0].left == 30 * MINUTE
    top.send("umpire", type="clock", running=True, jump_to="D+1 06:00")
    assert (top.view("north").clock.label, fired(top)) == ("D+1 06:00", ["storm", "tip"])
    verifies(top)


def test_a_deadline_in_any_game_skips_the_teams_once_and_can_be_extended():
    top = Tabletop("waterloo")
    top.skip_until("french", "argue")
    top.send("umpire", type="clock", running=True)
    top.send("umpire", type="deadline", name="Arguments", minutes=2, result="skip")
    [deadline] = top.view("observer").clock.deadlines
    top.send("umpire", type="deadline", deadline=deadline.id, extend_by=1)
    top.wait(2)
    assert top.waiting == [("french", "argue")]
    top.wait(1)
    top.wait(60)
    assert top.waiting == [("allies", "argue")]
    verifies(top)


def test_nothing_can_be_laid_at_the_clocks_door_before_it_is_due():
    top = planning()
    early = read_command({"type": "time-up", "deadline": "hand-in"})
    with pytest.raises(Stale, match="not fallen due"):
        top.game.handle(early, Envelope(THE_CLOCK, top.now))


def test_a_retraction_gives_a_phase_back_the_time_that_it_had_left():
    top = planning()
    top.wait(15)
    top.do("north", "hand-in", None)
    version = top.state.version
    top.wait(30)
    top.send("umpire", type="retract", to=version, reason="Too soon")
    assert top.view().clock.deadlines[0].left == 25 * MINUTE


def test_injects_fire_by_time_by_threshold_or_by_hand_and_stay_private():
    top = planning()
    top.wait(15)
    before = told_to(top, "south")[:2]
    top.wait(15)
    assert fired(top) == ["storm", "tip"]
    assert [(each.seat, each.truth) for each in top.view("umpire").contacts] == [("north", "spy")]
    assert told_to(top, "south")[:2] == before
    top.rule({"track": {"track": "tension", "to": 5}})
    for _ in range(2):
        top.send("umpire", type="fire-inject", inject="envoy")
    top.send("umpire", type="mark-inject", inject="envoy", response="in-part")
    assert fired(top)[2:] == ["riot", "envoy", "envoy"]
    verifies(top)


def test_control_holds_edits_moves_repeats_and_adds_injects():
    top = planning()
    top.send("umpire", type="plan-inject", inject="storm", held=True)
    top.send("umpire", type="plan-inject", inject="tip", changes={"at": "08:10", "subject": "Soon"})
    top.wait(20)
    assert [each.subject for each in top.happened(e.MessageSent)] == ["Soon"]
    top.send("umpire", type="plan-inject", inject="storm", held=False)
    top.send("umpire", type="plan-inject", inject="storm", changes={"at": "08:50"})
    top.send("umpire", type="plan-inject", inject="new", changes={"at": "08:45", "text": "Hail"})
    top.wait(5)
    assert fired(top) == ["tip", "storm", "new", "storm"]
    with pytest.raises(Malformed, match=r"changes\.at"):
        top.send("umpire", type="plan-inject", inject="new", changes={"at": "teatime"})


def test_an_inject_whose_piece_has_gone_is_held_and_control_is_told_why():
    top = planning()
    top.rule({"remove": "spy"})
    top.wait(30)
    assert fired(top) == ["storm"]
    assert "'spy' is not on offer" in top.state.session.injects["tip"].held_because
