"""Notices, from a served game to a real mail server and a chat's webhook."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta

import pytest

from domain.errors import Malformed
from service.application import Whitecell
from service.notifications import courier
from service.notifications.carriers import Carriers
from service.settings import Settings
from tests.machines import machine_where
from tests.members.cells import Room
from tests.members.post import post_office
from tests.postgres import eventually
from tests.server import Server

MOVE, DEADLINE, MESSAGE = "It's your move", "A deadline is near", "You have a message"
ROUTE = "/me/notifications"


@pytest.fixture
def post():
    with post_office() as opened:
        yield opened


@pytest.fixture(scope="module")
def office(tmp_path_factory, new_settings):
    """Its server takes down addresses, but only the tests' own nodes look round."""
    with post_office() as post:
        folder = tmp_path_factory.mktemp("server")
        resting = (
            "from service.notifications.courier import Courier; Courier.look_round = lambda _: None"
        )
        settings = new_settings(folder / "data")
        with Server(settings, **post.variables, **machine_where(folder, resting)) as server:
            yield post, server


@pytest.fixture
def room(office):
    post, server = office
    room = Room.opened_on(server)
    room.post = post
    yield room
    room.try_to("umpire", type="action", kind="end", value={"reason": "Enough"})
    post.letters.clear()
    post.chat.clear()


@pytest.fixture
def node(office, monkeypatch):
    """Starts another node on the same store."""
    for name, value in office[1].environment.items():
        if name.startswith("WHITECELL"):
            monkeypatch.setenv(name, value)
    with ExitStack() as nodes:

        def started(wait=0):
            settings = replace(Settings.from_environment(), notify_after=wait)
            return nodes.enter_context(Whitecell(settings))

        yield started


def subscribe(room, name, seat, role=None, **preferences):
    room.join(name, seat, role)
    asked = {"email": f"{name}@example.org", "warning_minutes": 10} | preferences
    reply = room.call(name, "PUT", ROUTE, json=asked)
    assert reply.status_code == 204, reply.text


def told_by(room, *nodes):
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda each: each.courier.look_round(), nodes))
    return room.post.headlines()


@pytest.mark.both_databases
def test_each_notice_goes_once_from_several_nodes_and_after_a_restart(room, node, database):
    nodes = node(), node(), node()
    subscribe(room, "ann", "north", "chief")
    subscribe(room, "vic", "north", "visitor")
    subscribe(room, "sam", "south", kinds=["message"])
    assert told_by(room, *nodes) == [("ann", MOVE)]

    room.write("south", "hotline", to=["north"])
    assert told_by(room, *nodes) == [("ann", MESSAGE), ("vic", MESSAGE)]

    room.send("umpire", type="deadline", name="Lunch", minutes=11)
    assert told_by(room, *nodes) == []
    room.send("umpire", type="deadline", name="Tea", minutes=9)
    assert told_by(room, *nodes) == [("ann", DEADLINE), ("vic", DEADLINE)]

    assert room.call(
        "ann", "PUT", ROUTE, json={"email": "ann@example.org", "warning_minutes": 10}
    ).is_success
    assert told_by(room, *nodes, node()) == []


def test_a_notice_holds_only_fixed_words_and_the_names_of_the_game_and_the_seat(room, node):
    hook = f"{room.post.chat_url}/hooks/abc?key=1&template=/no/such/file"
    subscribe(room, "ann", "north", kinds=["message"], webhook=hook)
    room.write("south", "hotline", to=["north"], subject="Dawn", text="We attack at dawn")
    node().courier.look_round()

    words = "You have a message in The ford (North)"
    text = f"{words}.\nhttps://games.example.org/games/{room.id}/north"
    [(to, letter)] = room.post.letters
    assert (to, letter["Subject"]) == ("ann@example.org", words)
    assert letter.get_content().replace("\r", "").startswith(f"{text}\n\nYou asked for these")
    assert "dawn" not in (str(letter) + letter.get_content()).lower()
    assert room.post.chat == [("/hooks/abc?key=1&template=%2Fno%2Fsuch%2Ffile", {"text": text})]


def test_a_letter_goes_to_just_the_address_that_was_given(room, node):
    subscribe(room, "ann", "south", email="o'neil+games@bücher.example.org")
    node().courier.look_round()
    assert [to for to, _ in room.post.letters] == ["o'neil+games@xn--bcher-kva.example.org"]


def test_nobody_is_told_of_a_message_that_they_may_not_read(room, node):
    subscribe(room, "pat", "north", "planner", kinds=["message"])
    subscribe(room, "eve", "east", kinds=["message"])
    subscribe(room, "una", "umpire", kinds=["message"])
    room.write("south", "hotline", to=["north"])
    assert told_by(room, node()) == []
    room.write("south", "talks", to=["east"])
    assert told_by(room, node()) == [("una", MESSAGE)]


def test_somebody_at_the_game_is_spared_and_a_busy_hour_makes_one_notice(room, node, monkeypatch):
    subscribe(room, "ann", "north", kinds=["message"])
    room.write("south", "hotline", to=["north"])
    assert told_by(room, node(wait=60)) == []
    room.send("ann", type="read", channel="hotline")
    sender = node()
    assert told_by(room, sender) == []

    for expected in ([("ann", MESSAGE)], []):
        room.write("south", "hotline", to=["north"])
        assert told_by(room, sender) == expected
    monkeypatch.setattr(courier, "QUIET", timedelta(0))
    assert [told_by(room, sender), told_by(room, sender)] == [[("ann", MESSAGE)], []]


def test_a_notice_that_fails_is_shown_and_tried_again_but_not_for_ever(room, node, monkeypatch):
    monkeypatch.setattr(courier, "QUIET", timedelta(0))
    monkeypatch.setattr(room.post, "is_refusing", True)
    subscribe(room, "ann", "north", webhook=f"{room.post.chat_url}/moved")
    sender = node()
    assert told_by(room, sender) == []
    assert room.get("ann", ROUTE)["failing"] == ["email", "webhook"]

    room.post.is_refusing = False
    assert [notice for _ in range(7) for notice in told_by(room, sender)] == [("ann", MOVE)]
    assert room.get("ann", ROUTE)["failing"] == ["webhook"]
    assert [path for path, _ in room.post.chat] == ["/moved"] * 5  # No redirect is followed.


def test_notices_end_with_a_request_a_removal_or_an_erasure(room, node):
    for name in ("stops", "removed", "erased", "stays"):
        subscribe(room, name, "south")
    assert room.call("stops", "DELETE", ROUTE).status_code == 204
    assert room.change("umpire", "removed", status="removed") == 204
    sender = node()
    sender.people.erase("erased")
    assert told_by(room, sender) == [("stays", MOVE)]
    kept = str(sender.people.data.everything())
    assert [f"{name}@" in kept for name in ("stops", "erased", "stays")] == [False, False, True]


def test_a_member_can_name_no_host_but_the_operators(room):
    room.join("ann", "north")
    host = room.post.chat_url.removeprefix("http://")
    for status, asked in [
        (403, {"webhook": "http://127.0.0.1:1/hook"}),
        (403, {"webhook": f"http://{host}@127.0.0.1:1/hook"}),
        (403, {"webhook": f"https://{host}/hook"}),
        (422, {"webhook": f"json://{host}/hook"}),
        (422, {"email": "ann@example.org?smtp=127.0.0.1"}),
        (422, {"email": "ann@example.org, bob@example.org"}),
        (422, {"email": "ann@example.org\r\nBcc: bob@example.org"}),
        (422, {"email": "jürgen@example.org"}),
        (422, {}),
    ]:
        assert room.call("ann", "PUT", ROUTE, json=asked).status_code == status, asked


def test_nothing_can_be_asked_of_a_server_that_is_not_set_up(server):
    room = Room.opened_on(server)
    room.join("ann", "north")
    for asked in ({"email": "ann@example.org"}, {"webhook": f"{server.url}/hook"}):
        assert room.call("ann", "PUT", ROUTE, json=asked).status_code == 403


def test_a_server_sends_by_itself_and_play_goes_on_while_a_webhook_hangs(tmp_path, post):
    post.may_answer.clear()
    with Server(tmp_path, **post.variables, WHITECELL_NOTIFY_AFTER="0") as server:
        room = Room.opened_on(server)
        subscribe(room, "ann", "north", webhook=f"{post.chat_url}/hook")
        eventually(lambda: post.chat)
        assert room.write("ann").is_success
        assert room.get("ann", ROUTE)["failing"] == []  # So the webhook has not yet timed out.
        assert post.headlines() == [("ann", MOVE)]


@pytest.mark.parametrize(
    "setting",
    [
        {"mail_server": "smtp.example.org"},
        {"mail_server": "mailtos://smtp.example.org"},
        {"webhook_hosts": ["hooks.slack.com/services"]},
    ],
)
def test_a_mistyped_setting_is_named(tmp_path, setting):
    with pytest.raises(Malformed, match=f"WHITECELL_{next(iter(setting)).upper()}"):
        Carriers(Settings(tmp_path, **setting)).check()
