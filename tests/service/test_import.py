"""Bringing a record into another installation."""

import io
import json
from pathlib import Path

import pytest

from domain.errors import Malformed, Stale
from domain.secrecy import Viewer
from service.application import Whitecell
from service.games.new_games import Terms
from service.settings import Settings
from tests.service.hosting import analyst, audit_of, new_game, send

pytestmark = pytest.mark.both_databases


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Whitecell(Settings(tmp_path_factory.mktemp("host"))) as elsewhere:
        yield elsewhere


def record_of(app, game, seat="auditor"):
    return b"".join(app.reading.record(game, Viewer(seat)))


def test_a_game_arrives_with_its_own_signature_to_view_report_on_and_branch(host, app, whitecell):
    game = new_game(host, finish=True)
    Path("game.jsonl").write_bytes(record_of(host, game))
    assert "--key" in whitecell("import", "game.jsonl").err
    assert whitecell("import", "game.jsonl", "--key", host.key, "--json").json["id"] == game

    assert record_of(app, game) == record_of(host, game)
    assert app.reading.view(game, Viewer("french")) == host.reading.view(game, Viewer("french"))
    assert whitecell("verify", game).status == 0
    assert str(host.key).encode() in app.reports.report(analyst(app, game), "html")
    branch = app.new_games.branch(analyst(app, game), 200, "same", Terms(seed=2, finish=True))
    assert audit_of(app, branch.id).verdict == "verified"
    assert [each.imported for each in app.games()] == [True, False]
    assert not whitecell("import", "game.jsonl", "--key", host.key, "--json").json["is_new"]


def test_a_receipt_from_the_first_host_speaks_for_a_branch_that_was_made_here(host, app, whitecell):
    game = new_game(host)
    Path("receipt.json").write_text(
        send(host, game, type="note", text="Hi").receipt.model_dump_json()
    )
    send(host, game, type="autoplay", answers=10_000)
    app.importing.record(io.BytesIO(record_of(host, game)), host.key)
    branch = app.new_games.branch(analyst(app, game), 200, "fresh", Terms(seed=2, finish=True))
    assert whitecell("verify", branch.id, "--receipt", "receipt.json").status == 0
    Path("none.json").write_text("[]")
    assert "it is empty" in whitecell("verify", branch.id, "--receipt", "none.json").err


def test_a_branch_arrives_with_its_ancestors_prefix_and_its_parent_can_follow(host, app):
    parent = new_game(host, finish=True)
    branch = host.new_games.branch(analyst(host, parent), 200, "fresh", Terms(seed=2, finish=True))
    app.importing.record(io.BytesIO(record_of(host, branch.id)), host.key)
    assert record_of(app, branch.id) == record_of(host, branch.id)
    earlier = app.new_games.branch(
        analyst(app, branch.id), 100, "fresh", Terms(seed=2, finish=True)
    )
    assert audit_of(app, earlier.id).verdict == "verified"
    with pytest.raises(Stale, match="takes no more events"):
        send(app, parent, type="note", text="Hello")

    app.importing.record(io.BytesIO(record_of(host, parent)), host.key)
    assert record_of(app, parent) == record_of(host, parent)
    assert {found.verdict for found in app.auditing.every_stored()} == {"verified"}


def test_a_failed_live_or_redacted_record_is_refused_and_nothing_is_stored(host, app):
    ended, live = new_game(host, finish=True), new_game(host)
    cases = {
        "failed its checks": record_of(host, ended).replace(b'"faces":[', b'"faces":[1,', 1),
        "has not ended": record_of(host, live),
        "hidden from this copy": record_of(host, ended, "french"),
    }
    for said, record in cases.items():
        with pytest.raises(Malformed, match=said):
            app.importing.record(io.BytesIO(record), host.key)
    assert app.auditing.stored_games() == []


def test_a_record_is_audited_and_imported_over_http(host, server):
    game = new_game(host, finish=True)
    sent = {"content": record_of(host, game), "params": {"key": str(host.key)}}
    assert server.call("POST", "/v1/audits", **sent).json()["verdict"] == "verified"
    assert game not in server.call("GET", "/v1/games").text

    arrival = server.call("POST", "/v1/imports", **sent)
    token = arrival.json()["tokens"]["auditor"]
    assert arrival.status_code == 201
    assert server.call("GET", f"/v1/games/{game}/record", token).content == sent["content"]
    assert server.call("POST", "/v1/imports", content=json.dumps([])).status_code == 422
