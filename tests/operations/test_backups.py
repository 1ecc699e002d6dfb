import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from domain.errors import Refusal
from service.application import Whitecell
from service.settings import Settings
from service.store import backups
from tests.server import Server
from tests.service.hosting import new_game

pytestmark = pytest.mark.both_databases(always=True)


def test_games_move_to_the_other_kind_of_store_while_they_are_being_played(
    settings, whitecell, postgres, tmp_path
):
    def keep_playing():
        while not done.is_set():
            game.send("umpire", type="note", text="Still here")

    done = Event()
    with Server(settings) as server, ThreadPoolExecutor() as pool:
        game = server.new_game()
        first = game.send("umpire", "a-key", type="autoplay", answers=20)
        playing = pool.submit(keep_playing)
        backed_up = whitecell("backup", "all.backup", "--json").json
        done.set()
        playing.result()
    assert (backed_up["games"], Path("all.backup").stat().st_mode & 0o077) == (1, 0)

    other = Settings(tmp_path / "other", None if settings.database_url else postgres.new_database())
    backups.restore(other, Path("all.backup"), keep_links=True)
    assert other.key_file.read_text() == settings.key_file.read_text()
    with Server(other) as server:
        moved = game.on(server)
        assert moved.send("umpire", "a-key", type="autoplay", answers=20) == first
        moved.autoplay()
        audited = server.call("POST", "/v1/audits", content=moved.record())
        assert audited.json()["verdict"] == "verified"


def test_a_restore_is_whole_or_nothing_and_never_lands_on_games(
    app, settings, new_settings, tmp_path
):
    new_game(app, finish=True)
    file, cut = tmp_path / "all.backup", tmp_path / "cut.backup"
    backups.back_up(settings, file)
    with pytest.raises(Refusal, match="needs an empty installation"):
        backups.restore(settings, file)

    empty, lines = new_settings(tmp_path / "empty"), gzip.decompress(file.read_bytes())
    for damaged in (file.read_bytes()[:-200], lines[: lines.rindex(b"\n[")]):
        cut.write_bytes(damaged)
        with pytest.raises(Refusal, match="damaged or cut short"):
            backups.restore(empty, cut)
    with Whitecell(empty) as running:
        assert running.games() == []
        with pytest.raises(Refusal, match="Stop every server"):
            backups.restore(empty, file)
    backups.restore(empty, file)
    with Whitecell(empty) as restored:
        assert restored.games() == app.games()


def test_a_mistyped_setting_does_not_make_an_empty_backup(whitecell):
    assert "nothing to back up" in whitecell("backup", "all.backup").err
    assert not Path("all.backup").exists()


def test_a_store_with_no_games_does_not_overwrite_a_backup(app, settings, tmp_path):
    file = tmp_path / "all.backup"
    file.write_bytes(b"Last night's")
    with pytest.raises(Refusal, match="has no games"):
        backups.back_up(settings, file)
    assert file.read_bytes() == b"Last night's"


def test_a_link_that_was_revoked_is_not_issued_again_after_a_restore(
    app, settings, new_settings, tmp_path
):
    game, other = new_game(app), new_settings(tmp_path / "other")
    backups.back_up(settings, tmp_path / "all.backup")
    leaked = app.seating.issue_token(game, "french")
    app.seating.revoke_token(game, "french")
    backups.restore(other, tmp_path / "all.backup")
    with Whitecell(other) as restored:
        assert restored.seating.issue_token(game, "french") != leaked


def test_a_restore_revives_no_revoked_link(settings, new_settings, tmp_path):
    with Server(settings) as server:
        game = server.new_game()
        game.call("umpire", "DELETE", "/seats/scribe/token")
        backups.back_up(settings, tmp_path / "all.backup")
        game.call("umpire", "DELETE", "/seats/french/token")

    backups.restore(other := new_settings(tmp_path / "other"), tmp_path / "all.backup")
    with Server(other) as server:
        game = game.on(server)
        assert {game.call(seat, "GET").status_code for seat in game.tokens} == {401}
        seats = server.call("GET", f"/v1/games/{game.id}/seats").json()
        game.tokens = {seat["id"]: seat["token"] for seat in seats}
        assert (game.view("french")["seat"], game.tokens["scribe"]) == ("french", None)
