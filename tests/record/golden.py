"""Records and a store that were made once, and that every later whitecell must open.

`make golden` makes those that are missing: one for each new scenario, ruleset version or schema.
"""

import json
import lzma
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.rulesets import latest_ruleset, ruleset_ids
from domain.secrecy import Viewer
from scenarios.loading.loader import shipped_ids, shipped_scenario
from service.application import Whitecell
from service.games.new_games import Terms
from service.games.notebooks import NewBookmark
from service.settings import Settings
from service.store import backups
from service.store.installation import SCHEMA_VERSION
from tests.record import rule_prints as prints
from tests.service.hosting import analyst, new_game, send

GOLDEN = Path(__file__).parent / "golden"
KEY_FILE = GOLDEN / "not-a-secret.key"


def record_of(scenario):
    version = latest_ruleset(shipped_scenario(scenario).ruleset).version
    return GOLDEN / f"{scenario}.rules-{version}.jsonl.xz"


def store_of(kind, version=SCHEMA_VERSION):
    return GOLDEN / f"schema-{version}.{kind}"


def unpacked(file):
    return lzma.decompress(file.read_bytes())


def eventful_game(app, scenario):
    """Played by bots, with some of everything that an umpire and an analyst can do."""
    game = new_game(app, scenario, seed=3)
    send(app, game, type="entropy", text="Grüße")
    send(app, game, type="autoplay", answers=25)
    send(app, game, type="retract", to=app.reading.version(game) - 9, reason="A slip", dice="fresh")
    send(app, game, type="ruling", reason="Weather", effects=[{"fact": "It is raining"}])
    send(app, game, type="dice", source="table", once=True)
    send(app, game, type="autoplay", answers=15)
    at = app.reading.version(game) - 20
    branch = app.new_games.branch(analyst(app, game), at, "same", Terms(seed=4, finish=True))
    send(app, game, type="end", reason="Time")
    return branch.id


def _installation(folder):
    settings = Settings(Path(folder))
    shutil.copy(KEY_FILE, settings.key_file)
    return settings


def _make_record(scenario):
    with TemporaryDirectory() as folder, Whitecell(_installation(folder)) as app:
        record = b"".join(app.reading.record(eventful_game(app, scenario), Viewer("auditor")))
    record_of(scenario).write_bytes(lzma.compress(record))


def _make_store():
    """It holds a game that has ended, its branch, and a live game with a bookmark."""
    with TemporaryDirectory() as folder:
        settings = _installation(folder)
        with Whitecell(settings) as app:
            eventful_game(app, "waterloo")
            live = new_game(app, "strait-crisis", name="Live")
            send(app, live, "a-key", type="autoplay", answers=30)
            app.notebooks.bookmark(analyst(app, live), NewBookmark(event=9, text="Kept"))
            app.games()
        backups.back_up(settings, store_of("backup"))
        with closing(sqlite3.connect(settings.sqlite_file)) as database:
            database.execute("VACUUM INTO ?", [f"{folder}/whole"])
        store_of("sqlite.xz").write_bytes(lzma.compress(Path(folder, "whole").read_bytes()))


def _pin_new_defaults():
    """One that is already there is never changed."""
    pinned = prints.pinned_defaults()
    pinned["record"] = prints.record_defaults() | pinned.get("record", {})
    for name in ruleset_ids():
        for ruleset in latest_ruleset(name).every_version():
            key = f"{name}-{ruleset.version}"
            pinned[key] = prints.option_defaults(ruleset) | pinned.get(key, {})
    prints.DEFAULTS.write_text(json.dumps(pinned, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    for each in shipped_ids():
        if not record_of(each).exists():
            _make_record(each)
        if not (file := prints.unruly_games_of(each)).exists():
            prints.keep(prints.play_unruly_games(each), file)
    _pin_new_defaults()
    if not store_of("backup").exists():
        _make_store()
