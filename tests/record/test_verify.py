import codecs
import json

import pytest

from domain.record.checkpoints import Signer
from domain.record.reading import NotARecord
from tests.tabletop import Tabletop, audit, signed_record


@pytest.fixture(scope="module")
def top():
    finished = Tabletop("waterloo").autoplay(30)
    finished.do("umpire", "end", {"reason": "Lunch"})
    return finished


@pytest.fixture
def events(top):
    return [event.as_data() for event in top.events()]


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


def results(found, result):
    return [check.name for check in found.checks if check.result == result]


def test_every_check_passes_on_an_untouched_record(top):
    assert results(top.audit(), "passed") == [
        *("format", "leaves", "signature", "key", "receipts", "dice", "replay", "completeness")
    ]


def test_a_changed_die_is_caught_even_when_it_is_signed_again(top, events):
    roll = first(events, "DiceRolled")
    roll["data"]["faces"] = [roll["data"]["faces"][0] % 6 + 1]
    found = audit(signed_record(events, [top.seed]))
    assert (found.verdict, found.first_bad_event) == ("failed", roll["n"])
    assert results(found, "failed") == ["dice", "replay"]


@pytest.mark.parametrize(
    ("kind", "change", "said"),
    [
        ("Resolved", lambda event: event["data"].update(outcome="triumph"), "data.outcome"),
        ("ArgumentRated", lambda event: event["data"].update(rating="absurd"), "data.rating"),
        ("ArgumentMade", lambda event: event.update(audience=[]), "audience"),
        ("DiceRolled", lambda event: event["data"].update(seed=None), "data.seed"),
        ("DiceRolled", lambda event: event["data"].update(first=7), "data.first"),
        ("ScenarioPart", lambda event: event.update(audience=[]), "audience"),
    ],
)
def test_replay_catches_what_does_not_follow_from_the_commands(top, events, kind, change, said):
    event = first(events, kind)
    change(event)
    [replay] = [c for c in audit(signed_record(events, [top.seed])).checks if c.name == "replay"]
    assert (replay.result, replay.event) == ("failed", event["n"])
    assert said in replay.detail


def test_a_command_from_the_wrong_seat_is_caught(top, events):
    events[-2]["data"]["seat"] = "french"
    found = audit(signed_record(events, [top.seed]))
    assert (found.verdict, found.first_bad_event) == ("failed", events[-2]["n"])


def test_a_public_event_cannot_be_left_out(top):
    lines = top.record().splitlines()
    lines[2] = json.dumps({"leaf": json.loads(lines[2])["leaf"]}).encode()
    found = audit(b"\n".join(lines))
    assert (results(found, "failed"), found.first_bad_event) == (["leaves"], 2)


def test_a_dropped_line_is_named(top):
    lines = top.record().splitlines()
    del lines[70]
    assert audit(b"\n".join(lines)).first_bad_event == 70


def test_a_stranger_cannot_sign_for_the_host(top, events):
    forged = signed_record(events, [top.seed], signer=Signer(b"x" * 32))
    assert results(audit(forged), "failed") == ["key"]


def test_what_cannot_be_checked_is_incomplete_and_not_failed(top, events):
    cases = {
        ("dice", "replay", "completeness"): audit(top.record("french")),
        ("dice", "completeness"): Tabletop("waterloo").autoplay(30).audit(),
        ("dice",): audit(signed_record(events, [])),
        ("replay",): audit(top.record(), rules=lambda ruleset, version: None),
        ("key",): audit(top.record(), key=None),
    }
    for unchecked, found in cases.items():
        assert (found.verdict, tuple(results(found, "incomplete"))) == ("incomplete", unchecked)


@pytest.mark.parametrize(
    "resave",
    [
        lambda record: record.replace(b"\n", b"\r\n"),
        lambda record: codecs.BOM_UTF8 + record,
        lambda record: record.rstrip(),
        lambda record: record.replace(b"\n", b"\n\n"),
        lambda record: "\n".join(json.dumps(json.loads(x)) for x in record.splitlines()).encode(),
    ],
)
def test_a_record_that_was_saved_again_still_verifies(top, resave):
    assert audit(resave(top.record())).verdict == "verified"


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda record: record[: len(record) // 2], "cut short"),
        (lambda record: record[: record.rindex(b'{"checkpoint"')], "no checkpoint"),
        (lambda record: record + record, "goes on"),
        (lambda record: record.replace(b'"n":9,', b'"n":9,"n":9,'), "twice"),
        (lambda record: record.replace(b'"n":9,', b'"n":9.0,'), "not whole"),
        (lambda record: record.replace(b'"n":9,', b'"n":9007199254740992,'), "too large"),
        (lambda record: record.replace(b"Lunch", b"\\ud800"), "surrogate"),
        (lambda record: record.replace(b"Lunch", b"x" * 2**21), "1 MB"),
    ],
)
def test_a_broken_file_fails_and_says_why(top, damage, said):
    found = audit(damage(top.record()))
    assert found.verdict == "failed"
    assert said in found.checks[0].detail


@pytest.mark.parametrize(
    "file", [b"", b"hello", b"{}", b"\x89PNG", b"[" * 10**5, b"x" * 2**21, "{}".encode("utf-16")]
)
def test_other_files_are_no_record(file):
    with pytest.raises(NotARecord):
        audit(file)
