"""Whatever an earlier whitecell stored must open, verify and play on."""

import dataclasses
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from domain import events as e
from domain import rulesets
from domain.engine.waits import Ending
from scenarios.loading.loader import shipped_ids
from service.application import Whitecell
from service.games.new_games import Terms
from service.store import backups
from service.store.keyring import Keyring
from tests.record import strangers_checker
from tests.record.golden import GOLDEN, KEY_FILE, record_of, store_of, unpacked
from tests.service.hosting import analyst, audit_of, events_of, new_game, send
from tests.tabletop import audit, signed_record

KEY = Keyring(bytes.fromhex(KEY_FILE.read_text())).signer.verifier

every_record = pytest.mark.parametrize(
    "file", sorted(GOLDEN.glob("*.jsonl.xz")), ids=lambda f: f.name
)


def test_nothing_lacks_its_golden_file():
    wanted = [*map(record_of, shipped_ids()), store_of("backup"), store_of("sqlite.xz")]
    assert [file.name for file in wanted if not file.exists()] == [], "Run: make golden"


@every_record
def test_a_golden_record_verifies_here_and_for_a_stranger(file):
    record = unpacked(file)
    assert audit(record, key=KEY).verdict == "verified"
    draws = record.count(b'"type":"DiceRolled"') + record.count(b'"type":"CardDrawn"')
    assert strangers_checker.check(record, str(KEY)) == draws > 0


def test_the_stranger_needs_no_whitecell_and_catches_a_die_that_was_signed_again(tmp_path):
    _, *lines, trailer = map(json.loads, unpacked(record_of("waterloo")).splitlines())
    events, seeds = [line["event"] for line in lines], map(bytes.fromhex, trailer["seeds"])
    roll = next(event for event in events if event["type"] == "DiceRolled")
    roll["data"]["faces"][0] = roll["data"]["faces"][0] % 6 + 1
    forged = signed_record(events, list(seeds))
    (tmp_path / "forged").write_bytes(forged)

    source = Path(strangers_checker.__file__)
    key = json.loads(forged.splitlines()[0])["key"]
    command = [sys.executable, "-X", "importtime", source, tmp_path / "forged", key]
    complaint = subprocess.run(command, capture_output=True, text=True).stderr
    assert f"event {roll['n']} has other dice" in complaint
    assert "domain" not in complaint


def assert_is_whole(settings):
    with Whitecell(settings) as app:
        [live] = [game.id for game in app.games() if game.name == "Live"]
        assert app.notebooks.read(analyst(app, live)).bookmarks[0].text == "Kept"
        version = app.reading.version(live)
        assert send(app, live, "a-key", type="autoplay", answers=30).version == version
        send(app, live, type="autoplay", answers=10_000)
        assert [found.verdict for found in app.auditing.every_stored()] == ["verified"] * 3


@pytest.mark.parametrize("file", sorted(GOLDEN.glob("*.sqlite.xz")), ids=lambda f: f.name)
def test_an_old_database_opens_and_plays_on(file, settings):
    settings.data.mkdir()
    settings.sqlite_file.write_bytes(unpacked(file))
    shutil.copy(KEY_FILE, settings.key_file)
    assert_is_whole(settings)


@pytest.mark.both_databases(always=True)
@pytest.mark.parametrize("file", sorted(GOLDEN.glob("*.backup")), ids=lambda f: f.name)
def test_an_old_backup_is_restored_and_plays_on(file, settings):
    backups.restore(settings, file)
    assert_is_whole(settings)


def test_a_game_keeps_its_rules_when_a_second_version_comes(settings, monkeypatch):
    with Whitecell(settings) as app:
        ended, live = new_game(app, finish=True), new_game(app)
        send(app, live, type="autoplay", answers=10)

    async def sudden_death(game):
        return Ending("allies", "sudden-death")

    first = rulesets.latest_ruleset("engle")
    second = dataclasses.replace(
        first, version=2, phases={**first.phases, "arguments": sudden_death}
    )
    monkeypatch.setattr(sys.modules["domain.rulesets.engle"], "SECOND", second, raising=False)
    monkeypatch.setattr(rulesets, "_versions_of", rulesets._versions_of.__wrapped__)

    with Whitecell(settings) as app:
        send(app, live, type="autoplay", answers=10_000)
        branch = app.new_games.branch(
            analyst(app, ended), 100, "fresh", Terms(seed=2, finish=True)
        ).id
        new = new_game(app, finish=True)
        for game, version in ((ended, 1), (live, 1), (branch, 1), (new, 2)):
            created, *_, last = (event.data for event in events_of(app, game))
            assert isinstance(last, e.GameEnded)
            assert (created.ruleset_version, last.rule == "sudden-death") == (version, version == 2)
            assert audit_of(app, game).verdict == "verified"
