"""Starting, watching and stopping real servers."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.application import Whitecell
from service.errors import Unavailable
from service.settings import Settings
from tests.postgres import PASSWORD, Cluster, eventually
from tests.server import ADMIN_TOKEN, Server
from tests.service.behind_the_scenes import sql, tamper


def metrics_of(server, token=ADMIN_TOKEN):
    families = text_string_to_metric_families(server.call("GET", "/metrics", token).text)
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


@pytest.mark.both_databases(always=True)
def test_nodes_start_together_share_a_key_and_wake_each_others_streams(settings):
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        nodes = [stack.enter_context(node) for node in pool.map(Server, [settings] * 3)]
        assert len({node.call("GET", "/v1/key").text for node in nodes}) == 1

        game = nodes[0].new_game()
        elsewhere = game.on(nodes[1])
        with elsewhere.stream("french", game.view()["version"]) as events:
            game.on(nodes[2]).send("umpire", type="note", text="Can you hear me?")
            assert next(events)["data"]["input"]["text"] == "Can you hear me?"
            game.call("umpire", "DELETE", "/seats/french/token")
            assert [event["type"] for event in events] == ["NoteMade"]
        assert [each["id"] for each in nodes[2].call("GET", "/v1/games").json()] == [game.id]


def test_a_node_stops_with_streams_open_and_a_reader_that_never_reads_harms_nobody(tmp_path):
    with Server(tmp_path, cold=True) as server, socket.socket() as deaf:
        game = server.new_game()
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        headers = f"Host: x\r\nAuthorization: Bearer {game.tokens['umpire']}"
        deaf.sendall(f"GET /v1/games/{game.id}/stream HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        for _ in range(300):
            version = game.send("umpire", type="note", text="x" * 10_000)["version"]

        with game.stream("french", version - 1) as events:
            assert next(events)["n"] == version
            assert metrics_of(server)[("whitecell_open_streams",)] == 2
            server.process.terminate()
            assert list(events) == []
        assert server.process.wait(timeout=60) == 0


def test_the_log_is_json_and_holds_no_secret_and_metrics_count_by_route(tmp_path, postgres):
    settings = Settings(tmp_path, postgres.new_database())
    with (
        (tmp_path / "log").open("w") as log,
        Server(settings, "--log-requests", log=log, WHITECELL_METRICS_TOKEN="watch") as server,
    ):
        game = server.new_game()
        game.send("french", type="note", text="We march at dawn", audience=[])
        game.call("french", "GET", f"/search?text={game.tokens['allies']}")
        server.call("GET", f"/{game.tokens['umpire']}", "a-wrong-token")
        counted = metrics_of(server, "watch")
        assert server.call("GET", "/v1/games", "watch").status_code == 401

    route = "/v1/games/{id}/commands"
    assert counted["whitecell_request_seconds_count", "POST", route, "200"] == 1
    written = (tmp_path / "log").read_text()
    assert {"route": route, "game": game.id}.items() <= json.loads(written.splitlines()[1]).items()
    secrets = (*game.tokens.values(), ADMIN_TOKEN, PASSWORD, "dawn", "a-wrong-token")
    assert [secret for secret in secrets if secret in written + str(counted)] == []


def test_while_the_database_is_away_callers_are_told_to_retry_and_then_it_recovers(tmp_path):
    with Cluster() as cluster, Server(Settings(tmp_path, cluster.new_database())) as server:
        game = server.new_game()
        with game.stream("observer", game.view()["version"]) as events:
            cluster.stop()
            for reply in (
                game.try_to("umpire", type="note", text="Lost"),
                server.http.get("/readyz"),
            ):
                assert (reply.status_code, reply.headers["Retry-After"]) == (503, "2")
            assert server.http.get("/healthz").is_success
            assert server.http.head("/healthz").is_success
            assert metrics_of(server)[("whitecell_store_up",)] == 0

            cluster.start()
            eventually(lambda: game.try_to("umpire", "once", type="note", text="Back").is_success)
            assert next(events)["data"]["input"]["text"] == "Back"


@pytest.mark.both_databases(always=True)
def test_a_newer_schema_is_refused(app, settings):
    newer = """'{"store_version": 99}'"""
    tamper(settings, f"UPDATE stored_events SET state = {newer} WHERE topic = 'Installed'")
    before = sql(settings, "SELECT * FROM tracking")
    with pytest.raises(Unavailable, match="schema version is 99"):
        Whitecell(settings)
    assert sql(settings, "SELECT * FROM tracking") == before


def test_the_urls_parameters_are_used_and_its_password_is_never_shown(postgres, tmp_path):
    url = postgres.new_database()
    with Whitecell(Settings(tmp_path, f"{url}?sslmode=disable&connect_timeout=5")) as app:
        assert app.games() == []
    for wrong, said in (
        ("?sslmode=require", "SSL"),
        ("?ssl=on", "should look like"),
        ("x", "exist"),
    ):
        with pytest.raises(Unavailable, match=said) as refusal:
            Whitecell(Settings(tmp_path, url + wrong))
        assert PASSWORD not in str(refusal.value)
