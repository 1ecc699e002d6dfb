"""The clock across restarts and nodes, and attachments from upload to import."""

import io
import json
import time
from pathlib import Path
from zipfile import ZipFile

import pytest

from domain.attachments import MAX_FILE_BYTES
from domain.secrecy import Viewer
from service.application import Whitecell
from service.store import backups
from tests.control.exercise import EXERCISE
from tests.server import Hosted, Server

pytestmark = pytest.mark.both_databases

PICTURE = b"\x89PNG not much of one"


def exercise(server):
    files = {"files": ("ford.yaml", json.dumps(EXERCISE))}
    game = Hosted(server, server.call("POST", "/v1/uploads/games", files=files))
    game.answer("umpire", True)
    game.answer("umpire", {})
    return game


def test_a_deadline_passes_once_across_a_restart_and_two_nodes_and_a_branch_is_paused(settings):
    with Server(settings) as first, Server(settings) as second:
        game = exercise(first)
        branch = game.branch(game.view()["version"], dice="same")
        game.send("umpire", type="deadline", deadline="hand-in", at="08:05")
        game.send("umpire", type="clock", rate=100)  # Five minutes go by in three seconds.
        first.stop(abruptly=True)
        first.start()
        give_up = time.monotonic() + 60
        while game.view()["phase"] == "planning" and time.monotonic() < give_up:
            time.sleep(0.1)
        types = [event["type"] for event in game.on(second).events()]
        assert (game.view()["phase"], types.count("DeadlineEnded")) == ("adjudication", 1)
        assert (branch.view()["phase"], branch.view()["clock"]["running"]) == ("planning", False)
        game.autoplay()
        assert (
            first.call("POST", "/v1/audits", content=game.record()).json()["verdict"] == "verified"
        )


def test_an_attachment_is_gated_like_its_message_and_goes_with_the_game(
    settings, new_settings, whitecell, tmp_path
):
    with Server(settings) as server:
        game = exercise(server)

        def upload(name, content=PICTURE):
            return game.call("north", "PUT", "/files", params={"name": name}, content=content)

        assert upload("page.html").status_code == 422
        assert upload("large.png", bytes(MAX_FILE_BYTES + 1)).status_code == 413
        file = upload("Carte « été ».png").json()
        message = {"type": "message", "channel": "hotline", "to": ["south"]}
        missing = game.try_to("north", **message, attachments=[file | {"sha256": "0" * 64}])
        assert "Upload" in missing.json()["detail"]
        game.send("north", **message, attachments=[file])
        [sent] = game.get("south", "/messages")["messages"]

        def fetch(seat):
            return game.call(seat, "GET", f"/files/{file['sha256']}", params={"event": sent["id"]})

        assert (fetch("south").content, fetch("east").status_code) == (PICTURE, 404)
        assert ZipFile(io.BytesIO(game.call("east", "GET", "/bundle").content)).namelist() == [
            "record.jsonl"
        ]
        game.send("umpire", type="end", reason="Done")

    whitecell("export", game.id, "--out", "game.zip")
    assert whitecell("verify", "game.zip").status == 0
    backups.back_up(settings, Path("all.backup"))
    restored, importing = new_settings(tmp_path / "restored"), new_settings(tmp_path / "importing")
    backups.restore(restored, Path("all.backup"))
    with (
        Whitecell(restored) as one,
        Whitecell(importing) as other,
        Path("game.zip").open("rb") as zipped,
    ):
        other.importing.record(zipped, one.key)
        for app in (one, other):
            assert (
                app.attachments.download(game.id, Viewer("south"), file["sha256"], sent["id"])[1]
                == PICTURE
            )
