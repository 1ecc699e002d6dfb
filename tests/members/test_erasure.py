"""A name goes from the installation and its later exports, and the record still verifies."""

import io
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import pytest

from domain.people import REFERENCE
from tests.members.cells import Room
from tests.server import Server

pytestmark = pytest.mark.both_databases

NAME = "Quillon Varga"
TOLD = ("/events", "/story", "/messages", "/report", "/tables", "/notebook")


def unpacked(content):
    if not is_zipfile(io.BytesIO(content)):
        return content.decode()
    with ZipFile(io.BytesIO(content)) as archive:
        return " ".join(archive.read(name).decode(errors="ignore") for name in archive.namelist())


def everything_told(room):
    paths = (*TOLD, "/record", "/members")
    return {path: unpacked(room.call("analyst", "GET", path).content) for path in paths}


def test_a_name_is_erased_everywhere_and_the_record_still_verifies(settings, whitecell, tmp_path):
    with Server(settings) as server:
        room = Room.opened_on(server)
        room.join(NAME, "south")
        room.join("Nell", "north")
        room.write(NAME)
        room.write("Nell")
        room.write("east", person=NAME)
        room.call("analyst", "POST", "/notebook/bookmarks", json={"event": 1, "person": NAME})
        branch = room.branch(room.view()["version"], person=NAME)
        room.autoplay()
        before = everything_told(room)
        assert [path for path, told in before.items() if NAME not in told] == []
        assert [path for path in TOLD[1:] if REFERENCE.search(before[path])] == []

        assert whitecell("erase", NAME.lower()).status == 0
        after = everything_told(room)
        assert [path for path, told in after.items() if "Varga" in told] == []
        assert "An erased participant" in after["/story"]
        assert "Nell" in after["/record"]
        assert b"Varga" not in branch.record()
        assert (
            server.call("POST", "/v1/audits", content=room.record()).json()["verdict"] == "verified"
        )
        assert whitecell("backup", "after.backup").status == 0
        kept = [*settings.data.rglob("*"), tmp_path / "after.backup"]
        assert [path for path in kept if path.is_file() and b"Varga" in path.read_bytes()] == []
        assert whitecell("erase", NAME).status != 0


@pytest.mark.parametrize(
    ("listed", "shown"), [(NAME, NAME), ("Somebody Else", "An erased participant")]
)
def test_names_travel_with_a_record_and_cannot_be_swapped_in_it(room, whitecell, listed, shown):
    room.join(NAME, "south")
    room.write(NAME)
    room.autoplay()
    key = room.server.call("GET", "/v1/key").json()["key"]
    Path("game.jsonl").write_bytes(room.record().replace(NAME.encode(), listed.encode()))
    assert whitecell("import", "game.jsonl", "--key", key).status == 0
    assert shown in " ".join(whitecell("show", room.id, "--log").out.split())
