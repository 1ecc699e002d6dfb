import pytest

from domain import events as e
from domain.errors import Forbidden, Malformed, NotFound, Stale
from domain.secrecy import Viewer
from projections.views.mailbox import Mailbox, Wanted
from projections.views.phrases import Phrasebook
from tests.control.exercise import planning, verifies
from tests.noninterference import told_to
from tests.tabletop import Tabletop


def write(top, seat, **message):
    return next(
        ev.n for ev in top.send(seat, type="message", **message) if ev.type == "MessageSent"
    )


def mail(top, seat, **wanted):
    mailbox = Mailbox(Viewer(seat))
    mailbox.take_in(top.events())
    words = Phrasebook(top.game.ruleset.wording, top.game.scenario, top.table)
    return list(mailbox.find(Wanted(**wanted), words))


def test_every_game_has_channels_with_threads_unread_marks_and_search():
    top = Tabletop("waterloo")
    first = write(top, "french", channel="cells", to=["allies"], subject="Terms", text="Yield")
    write(top, "allies", reply_to=first, text="Jamais, Général")
    reply, _ = mail(top, "french", thread=first)
    assert (reply.subject, reply.to, reply.is_unread) == ("Terms", ("french",), True)
    assert [each.id for each in mail(top, "french", q="general JAMAIS")] == [reply.id]
    top.send("french", type="read", thread=first)
    assert not mail(top, "french")[0].is_unread
    assert mail(top, "umpire")[0].read_by == ["french"]
    assert mail(top, "observer") == []
    verifies(top)


def test_a_channel_is_for_its_own_seats_and_a_hidden_message_is_no_message():
    top = planning()
    secret = write(top, "north", channel="hotline", to=["south"], text="Hush")
    for refusal, seat, message in [
        (Forbidden, "east", {"channel": "hotline", "to": ["north"]}),
        (Malformed, "north", {"channel": "hotline", "to": ["east"]}),
        (Malformed, "north", {"channel": "hotline"}),
        (Malformed, "north", {"channel": "control", "to": ["south"]}),
        (Forbidden, "north", {"channel": "news"}),
        (Forbidden, "north", {"channel": "control", "character": "The king"}),
        (NotFound, "east", {"reply_to": secret}),
    ]:
        with pytest.raises(refusal):
            write(top, seat, text="Hello", **message)


def test_control_edits_and_delays_a_message_and_keeps_the_original():
    top = planning()
    before = told_to(top, "south")
    held = write(top, "north", channel="talks", to=["south"], text="We attack at dawn")
    top.send(
        "umpire", type="review", message=held, decision="delay", minutes=5, text="We attack at…"
    )
    top.wait(4)
    assert told_to(top, "south")[:2] == before[:2]
    top.wait(1)
    assert [(m.sender, m.text, m.review) for m in mail(top, "south")] == [
        ("north", "We attack at…", None)
    ]
    assert [(m.text, m.review.state) for m in mail(top, "north")] == [("We attack at dawn", "held")]
    assert [m.text for m in mail(top, "umpire")] == ["We attack at…", "We attack at dawn"]
    with pytest.raises(Stale):
        top.send("umpire", type="review", message=held, decision="stop")
    verifies(top)


def test_a_stopped_message_never_arrives_and_its_sender_may_be_told():
    top = planning()
    held = write(top, "north", channel="talks", to="all", text="Rise up")
    top.send(
        "umpire", type="review", message=held, decision="stop", reason="Jammed", tell_sender=True
    )
    assert (mail(top, "north")[0].review.reason, mail(top, "south")) == ("Jammed", [])


def test_only_the_white_cell_knows_who_wrote_as_a_character():
    top = planning()
    sent = write(
        top,
        "umpire",
        channel="control",
        to=["north"],
        character="The mayor",
        text="Help",
        person="Ann",
    )
    assert "Ann" not in str(told_to(top, "north"))
    assert mail(top, "north")[0].sender_name == "The mayor"
    assert top.happened(e.CommandGiven)[-1].person == "Ann"
    write(top, "north", reply_to=sent, text="Coming")
    assert mail(top, "umpire")[0].is_unread


def test_a_request_has_a_number_an_owner_a_state_and_a_time_to_answer():
    top = planning()
    write(top, "south", channel="rfi", text="Is it raining?")
    top.wait(3)
    asked = write(top, "north", channel="rfi", text="How deep is the ford?")
    top.send("umpire", type="request", request=asked, owner="Ben")
    ours, controls = (mail(top, seat, thread=asked)[0].request for seat in ("north", "umpire"))
    assert (ours.number, ours.state, ours.due, ours.owner) == (
        "North 1",
        "in-hand",
        13 * 60_000,
        "",
    )
    assert controls.owner == "Ben"
    write(top, "umpire", reply_to=asked, text="Waist deep")
    assert [each.text for each in mail(top, "umpire", waiting=True)] == ["Is it raining?"]
    assert mail(top, "north")[-1].request.state == "answered"


def test_no_retraction_takes_a_message_back():
    top = planning()
    version = top.state.version
    top.rule({"fact": "It rains"})
    write(top, "north", channel="control", text="Noted")
    top.send("umpire", type="retract", to=version, reason="A slip")
    assert [line.lasting for line in top.story("north") if line.kind == "message"] == [True]


def test_a_thread_that_is_read_only_so_far_is_replayed_the_same():
    top = planning()
    first = write(top, "north", channel="hotline", to=["south"], text="One")
    write(top, "north", reply_to=first, text="Two")
    top.send("south", type="read", thread=first, upto=first, seen=first)
    marks = [each.data for each in top.game.journal.events(0, top.game.state.version)]
    assert [each.upto for each in marks if isinstance(each, e.MessagesRead)] == [first]
    verifies(top)
