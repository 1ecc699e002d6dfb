"""Joining, approval, roles, moving and removal, and a team of umpires."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from domain.errors import Refusal
from service.application import Whitecell
from service.games import members
from service.games.members import NewMember
from service.settings import Settings
from tests.control.exercise import orders
from tests.service.hosting import new_game

pytestmark = pytest.mark.both_databases(always=True)


def commands_in(room):
    return [event["data"] for event in room.events() if event["type"] == "CommandGiven"]


def test_the_record_holds_who_really_sent_each_command(room):
    room.join("Sam", "south")
    room.write("Sam")
    room.write("Sam", person="Kim")
    room.write("south", person="Sam")
    told = [
        (each["person"], each.get("typist"), each.get("member")) for each in commands_in(room)[-3:]
    ]
    sam = room.ids["Sam"]
    assert told == [("Sam", None, sam), ("Kim", "Sam", sam), ("Sam", None, None)]


def test_a_member_adds_a_device_with_a_code_that_works_once(room):
    room.join("Sam", "south")
    code = room.call("Sam", "PUT", "/me/device-code").json()["code"]
    room.tokens["code"], room.tokens["tablet"] = code, room.knock(code).json()["token"]
    assert room.get("tablet", "/me")["member"]["id"] == room.ids["Sam"]
    assert room.get("Sam", "/me")["member"]["is_online"]
    assert (room.knock(code).status_code, room.call("code", "GET").status_code) == (401, 401)


def test_a_cell_sees_its_own_members_and_its_lead_lets_people_in(room):
    room.join("Sam", "south")
    room.join("Nell", "north")
    room.call("Sam", "PUT", "/seats/south/approval", json={"is_required": True})
    assert room.join("Kim", "south")["status"] == "waiting"
    assert "waiting" in room.call("Kim", "GET").json()["detail"]
    assert (room.change("Kim", "Kim", status="in"), room.change("Nell", "Kim", status="in")) == (
        403,
        404,
    )
    assert room.change("Sam", "Kim", status="in") == 204
    assert [each["name"] for each in room.get("Kim", "/members")["members"]] == ["Sam", "Kim"]
    assert len(room.get("umpire", "/members")["members"]) == 3


@pytest.mark.parametrize("change", [{"status": "removed"}, {"seat": "east"}])
def test_removing_or_moving_one_member_ends_their_stream_and_nobody_elses(room, change):
    room.join("Sam", "south")
    room.join("Kim", "south")
    version = room.view()["version"]
    with room.stream("Kim", version) as kims, room.stream("Sam", version) as sams:
        assert room.change("umpire", "Kim", **change) == 204
        room.write("Sam", text="Afterwards")
        assert list(kims) == []
        assert next(sams)["data"]["person"] == "Sam"
    assert "Afterwards" not in room.call("Kim", "GET", "/messages").text


def test_somebody_who_was_removed_is_told_so_and_must_be_approved_to_come_back(room):
    room.join("Kim", "south")
    room.change("umpire", "Kim", status="removed")
    assert "You have been removed" in room.call("Kim", "GET").json()["detail"]
    assert room.join("Kim again", "south")["status"] == "waiting"


def test_a_credential_expires(app, monkeypatch):
    game = new_game(app)
    [invitation] = [seat.invitation for seat in app.seating.seats(game) if seat.id == "french"]
    monkeypatch.setattr(members, "CREDENTIAL_LIFE", timedelta(seconds=-1))
    token = app.members.join(game, invitation, NewMember(name="Sam")).token
    with pytest.raises(Refusal, match="expired"):
        app.seating.admit(game, token)


def test_a_busy_stream_ends_when_its_credential_expires(room, monkeypatch):
    variables = room.server.environment
    monkeypatch.setattr(members, "CREDENTIAL_LIFE", timedelta(seconds=3))
    with Whitecell(Settings(room.server.data, variables["WHITECELL_DATABASE_URL"])) as node:
        joined = node.members.join(room.id, room.invitations["south"], NewMember(name="Sam"))
    room.tokens["Sam"] = joined.token
    with room.stream("Sam", room.view()["version"]) as heard:
        while room.call("Sam", "GET", "/me").is_success:
            room.send("umpire", type="note", text="Still here")
        room.send("umpire", type="note", text="Too late")
        assert {e["data"]["text"] for e in heard if e["type"] == "NoteMade"} == {"Still here"}


def test_only_the_role_that_releases_hands_in_the_cells_move(room):
    roles = [room.join(name, "north")["role"] for name in ("Chief", "Planner")]
    room.join("Visitor", "north", "visitor")
    move = {"type": "answer", "prompt": room.prompt("north")["id"], "value": orders("March")}
    sent = [room.try_to(name, **move).status_code for name in ("Visitor", "Planner", "Chief")]
    assert (roles, sent) == (["chief", "planner"], [403, 403, 200])


def test_a_role_has_its_own_brief_and_channels(room):
    room.join("Chief", "north")
    room.join("Planner", "north")
    assert room.get("Chief", "/me")["role"]["brief"] == "Only the chief knows of the ford"
    sent = room.write("Chief", "control", text="For the chief alone").json()
    first = next(event["n"] for event in sent["events"] if event["type"] == "MessageSent")
    room.send("umpire", type="message", reply_to=first, text="For the chief again")
    room.send("Chief", type="message", reply_to=first, text="For the chief once more")
    assert [room.write("Planner", each).status_code for each in ("rfi", "control")] == [200, 403]
    for path in (
        "",
        "/me",
        "/scenario",
        "/events",
        "/story",
        "/messages",
        "/record",
        "/report",
        "/search?text=e",
        "/events?as=north",
    ):
        told = room.call("Planner", "GET", path)
        assert told.status_code == 200, path
        assert ("For the chief" in told.text, "chief knows" in told.text) == (False, False), path
    assert len(room.get("Chief", "/messages")["messages"]) == 4


def test_a_rapporteur_records_for_the_analysts_and_reads_no_other_notes(room):
    room.join("Rae", "north", "rapporteur")
    for who in ("Rae", "umpire"):
        room.call(who, "POST", "/notebook/bookmarks", json={"event": 1, "text": f"By {who}"})
    read = {who: room.get(who, "/notebook")["bookmarks"] for who in ("Rae", "analyst")}
    assert [(each["text"], each["person"]) for each in read["Rae"]] == [("By Rae", "Rae")]
    assert len(read["analyst"]) == 2
    assert room.call("Rae", "DELETE", "/notebook/bookmarks/2").status_code == 404
    assert room.view("Rae")["pieces"] == room.view("north")["pieces"]


def held_message(room, sender="south"):
    sent = room.write(sender, "talks", to=["east"]).json()["events"]
    return next(event["n"] for event in sent if event["type"] == "MessageSent")


def test_a_claim_keeps_other_umpires_off_an_item_until_it_is_taken_over(room):
    room.join("Uma", "umpire")
    room.join("Vic", "umpire")
    message = held_message(room)
    claim, release = (
        f"/claims/message-{message}",
        {"type": "review", "message": message, "decision": "release"},
    )
    assert [room.call(who, "PUT", claim).status_code for who in ("Uma", "Vic")] == [204, 409]
    assert room.get("Vic", "/claims")[f"message-{message}"]["name"] == "Uma"
    assert "Uma has claimed" in room.try_to("Vic", **release).json()["detail"]
    room.call("Vic", "PUT", claim, params={"take_over": True})
    assert [room.try_to(who, **release).status_code for who in ("Uma", "Vic")] == [409, 200]


def test_of_several_umpires_who_decide_at_once_only_one_does(room):
    umpires = [room.join(f"Umpire {n}", "umpire")["name"] for n in range(4)]
    message, together = held_message(room), threading.Barrier(4)

    def release(umpire):
        together.wait()
        return room.try_to(umpire, type="review", message=message, decision="release").status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(release, umpires)) == [200, 409, 409, 409]


def test_an_umpire_who_is_limited_to_a_cell_deals_with_no_other(room):
    room.join("Uma", "umpire")
    room.change("umpire", "Uma", cells=["south"])
    tried = [
        room.try_to("Uma", type="review", message=held_message(room, "north"), decision="stop"),
        room.write("Uma", to=["north"]),
        room.try_to("Uma", type="clock", rate=1),
        room.try_to("Uma", type="review", message=held_message(room, "south"), decision="stop"),
        room.write("Uma", to=["south"]),
    ]
    assert [reply.status_code for reply in tried] == [403, 403, 403, 200, 200]
    assert room.change("Uma", "Uma", cells="all") == 404


def test_somebody_who_returns_is_told_what_they_missed(room):
    room.join("Sam", "south")
    left_at = room.view()["version"]
    room.write("umpire", to=["south"], subject="Rain")
    room.write("umpire", to=["north"], subject="Snow")
    missed = room.get("Sam", "/missed", after=left_at)
    assert (missed["counts"], len(missed["waiting_for_you"])) == ({"message": 1}, 1)
    assert "Rain" in missed["lines"][0]["text"]
