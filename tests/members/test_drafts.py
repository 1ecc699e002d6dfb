"""A cell writes together, and nobody else reads what it has not released."""

from base64 import b64decode, b64encode

import pytest
from pycrdt import Doc, Text

pytestmark = pytest.mark.both_databases


class Device:
    def __init__(self, room, name):
        self.room, self.name, self.doc = room, name, Doc()
        self.text = self.doc.get("what", type=Text)

    def send(self):
        update = b64encode(self.doc.get_update()).decode()
        return self.room.call(self.name, "PATCH", "/drafts/move", json={"update": update})

    def read(self):
        if update := self.room.get(self.name, "/drafts/move")["update"]:
            self.doc.apply_update(b64decode(update))
        return str(self.text)


def test_nothing_is_lost_when_two_type_at_once_and_one_has_been_offline(room):
    chief, planner = (
        Device(room, room.join(name, "north")["name"]) for name in ("Chief", "Planner")
    )
    chief.text += "March"
    chief.send()
    planner.read()
    planner.text.insert(0, "At dawn: ")
    chief.text += " to the ford"
    for device in (chief, chief, planner):
        assert device.send().status_code == 204
    assert {chief.read(), planner.read()} == {"At dawn: March to the ford"}
    assert [Device(room, seat).read() for seat in ("south", "umpire")] == ["", ""]
    assert b"March" not in room.record()


@pytest.mark.parametrize("update", ["not base64", "bm90IFlqcw=="])
def test_what_is_no_update_is_refused(room, update):
    assert room.call("south", "PATCH", "/drafts/move", json={"update": update}).status_code == 422
