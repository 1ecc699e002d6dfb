"""What an audit tells of people, bots and dice, and what receipts add."""

import json
from collections import Counter

import pytest

from domain.record.fairness import fit
from domain.record.receipts import Receipt
from tests.record.test_tampering import receipts_for
from tests.tabletop import Tabletop, audit, signed_record

ARGUMENT = {"action": "The guns open fire", "reasons": ["They are in range"]}


def test_every_intervention_is_listed_under_its_seat():
    top = Tabletop("waterloo").autoplay(2)
    top.skip_until("french", "argue")
    top.do("french", "argue", ARGUMENT)
    top.do("umpire", "rate", "weak")
    top.do("french", "contest", {"whose": "french", "reason": "They are loaded"})
    top.do("umpire", "reconsider", "strong")
    top.do("allies", "argue", None)
    top.do("umpire", "dice", {"source": "table", "once": True})
    top.do("umpire", "throw", True)
    before = top.state.version
    top.do("french", "roll", [6], person="Ney")
    top.do("umpire", "retract", {"to": before, "reason": "It was cocked"})
    top.rule({"fact": "It rains"})

    seats = top.audit().seats
    assert [each.kind for each in seats["french"]] == [
        "bot answer",
        "entered roll",
        "retracted roll",
    ]
    assert (seats["french"][1].person, seats["french"][1].detail[:12]) == ("Ney", "1d6 showed 6")
    kinds = [each.kind for each in seats["umpire"]]
    assert kinds == ["chosen seed", "changed rating", "ruling", "retraction", "ruling"]
    assert "from weak to strong" in seats["umpire"][1].detail
    assert [(each.source, each.counts) for each in top.audit().dice] == [
        ("entered", (0, 0, 0, 0, 0, 1))
    ]


@pytest.mark.parametrize(
    ("counts", "chi_square", "p"),
    [((10,) * 6, 0, 1), ((5, 8, 9, 8, 10, 20), 13.4, 0.0199), ((1, 1, 1, 1, 1, 1), None, None)],
)
def test_the_goodness_of_fit_is_pearsons(counts, chi_square, p):
    found = fit("seed", 6, Counter(dict(enumerate(counts, start=1))))
    assert (found.chi_square, found.p) == pytest.approx((chi_square, p), abs=1e-4)


def test_two_teams_who_were_shown_different_games_find_out_from_each_others_receipts():
    def shown(text):
        top = Tabletop("waterloo")
        top.do("umpire", "note", text)
        top.do("umpire", "end", {"reason": "Time"})
        events = [event.as_data() for event in top.events()]
        return signed_record(events, [top.seed]), list(receipts_for(events))

    (one, own), (_, theirs) = shown("It rains"), shown("It is dry")
    assert audit(one, receipts=own).verdict == "verified"
    found = audit(one, receipts=theirs)
    assert (found.verdict, found.first_bad_event) == ("failed", theirs[1].entry.event["n"])


def test_every_seats_copy_has_one_root_and_honours_its_receipts(server):
    game = server.new_game("operation-unthinkable")
    game.autoplay(20)
    receipt = Receipt.model_validate(
        game.send("west", type="note", text="Ours", audience=[])["receipt"]
    )
    game.send("umpire", type="end", reason="Time")
    copies = {seat: game.record(seat) for seat in game.tokens}
    found = {seat: audit(copy, key=None, receipts=[receipt]) for seat, copy in copies.items()}

    assert len({each.root for each in found.values()}) == 1
    assert {each.checks[4].result for each in found.values()} == {"passed"}
    for seat in ("west", "ussr", "observer"):
        _, *lines, trailer = map(json.loads, copies[seat].splitlines())
        audiences = [line["event"]["audience"] for line in lines if "event" in line]
        assert all(audience == "all" or seat in audience for audience in audiences)
        assert (trailer["seeds"], b"Ours" in copies[seat]) == ([], seat == "west")
