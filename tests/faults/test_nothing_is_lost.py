"""Sixteen clients play over two nodes while things break. `make faults` runs the long form."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from threading import Event

import pytest

from domain.record.receipts import Receipt
from domain.secrecy import Viewer
from scenarios.loading.loader import shipped_ids
from service.application import Whitecell
from service.settings import Settings
from tests.faults.clients import Client, Table
from tests.faults.relay import Relay
from tests.postgres import Cluster, eventually
from tests.server import Server
from tests.service.behind_the_scenes import failing_writes, read_models, sql
from tests.service.hosting import send
from tests.tabletop import audit

CLIENTS = 16
TABLES = 4
COMMANDS_BETWEEN_FAULTS = 20

SHORT = {"kill": 3, "restart_database": 1, "fail_writes": 1, "cut_commit": 1}
LONG = {"kill": 100, "restart_database": 10, "fail_writes": 10, "cut_commit": 20}


class Installation:
    """Two nodes, their database, and the ways to break them."""

    def __init__(self, database, folder, stack):
        self.cluster = None
        self.settings = through_relay = Settings(folder / "data")
        if database == "postgresql":
            self.cluster = stack.enter_context(Cluster(durable=True))
            self.relay = stack.enter_context(Relay(self.cluster.port))
            url = self.cluster.new_database()
            self.settings = replace(self.settings, database_url=url)
            through_relay = replace(self.settings, database_url=self.relay.through(url))
        log = stack.enter_context((folder / "log").open("a"))
        self.nodes = [stack.enter_context(Server(through_relay, log=log)) for _ in range(2)]
        self.clients = []
        self._random = random.Random(11)

    def kill(self):
        node = self._random.choice(self.nodes)
        node.stop(abruptly=True)
        node.start()

    def restart_database(self):
        if self.cluster:
            self._until_refused(lambda: self.cluster.stop(abruptly=self._random.random() < 0.5))
            self.cluster.start()
            return
        # SQLite has no server. With every process gone, the next one must recover its journal.
        for node in self.nodes:
            node.process.kill()
        for node in self.nodes:
            node.stop(abruptly=True)
            node.start()

    def fail_writes(self):
        with ExitStack() as stack:
            self._until_refused(lambda: stack.enter_context(failing_writes(self.settings)))

    def cut_commit(self):
        before = self.relay.commits_cut
        self.relay.cut_the_next_commit()
        eventually(lambda: self.relay.commits_cut > before)

    def _until_refused(self, cause):
        def refusals():
            return sum(client.tally["503s"] for client in self.clients)

        before = refusals()
        cause()
        eventually(lambda: refusals() >= before + CLIENTS)


def play_through(faults, installation, scenarios):
    urls = [node.url for node in installation.nodes]
    tables = [Table(scenarios[n:] + scenarios[:n]) for n in range(TABLES)]
    clients = installation.clients = [Client(n, urls, tables[n % TABLES]) for n in range(CLIENTS)]

    def acknowledged():
        for done in filter(lambda client: client.done(), playing):
            done.result()
        return sum(len(client.acknowledged) for client in clients)

    def wait_for_play_to_go_on():
        goal = acknowledged() + COMMANDS_BETWEEN_FAULTS
        eventually(lambda: acknowledged() >= goal, seconds=180)

    stop = Event()
    with ThreadPoolExecutor(CLIENTS) as pool:
        playing = [pool.submit(client.play, stop) for client in clients]
        try:
            for fault in faults:
                wait_for_play_to_go_on()
                getattr(installation, fault)()
            wait_for_play_to_go_on()
        finally:
            stop.set()
    acknowledged()
    return clients


def check_game(app, game, replies):
    """Its record holds just what was acknowledged, and is verified with every receipt."""
    if not game.ended:
        send(app, game.id, type="end", reason="The faults are over")
    record = b"".join(app.reading.record(game.id, Viewer("auditor")))
    events = [json.loads(line)["event"] for line in record.splitlines()[1:-1]]

    keys = [event["data"].get("key") for event in events if event["type"] == "CommandGiven"]
    assert Counter(filter(None, keys)) == dict.fromkeys(replies, 1)
    for reply in replies.values():
        assert reply["events"] == events[reply["events"][0]["n"] - 1 : reply["version"]]

    receipts = [Receipt.model_validate(reply["receipt"]) for reply in replies.values()]
    assert audit(record, key=app.key, receipts=receipts).verdict == "verified"
    return len(events)


@pytest.mark.both_databases
def test_every_acknowledged_command_is_there_once_and_whole(database, tmp_path, request):
    is_long = request.config.getoption("--faults")
    plan = Counter(LONG if is_long else SHORT)
    if database == "sqlite":
        del plan["cut_commit"]
    faults = random.Random(1).sample(list(plan.elements()), plan.total())
    began = time.monotonic()

    with ExitStack() as stack:
        installation = Installation(database, tmp_path, stack)
        settings = installation.settings
        clients = play_through(
            faults, installation, list(shipped_ids()) if is_long else ["waterloo"]
        )
        app = stack.enter_context(Whitecell(settings))

        games = {game.id: game for game in app.games()}
        replies = {game: {} for game in games}
        for client in clients:
            for (game, key), reply in client.acknowledged.items():
                replies[game][key] = reply
        sizes = {game: check_game(app, games[game], replies[game]) for game in games}

        # No half command: the database holds no event, and no used key, beyond those.
        rows = dict(sql(settings, "SELECT originator_id, count(*) FROM stored_events GROUP BY 1"))
        assert {stream: rows[stream] for stream in rows if len(stream) == 16} == sizes
        commands = sum(map(len, replies.values()))
        assert sum(stream.startswith("keys/") for stream in rows) == commands

        app.read_models.catch_up()
        followed = read_models(settings)
        app.rebuild()
        assert read_models(settings) == followed

    logged = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [line for line in logged if line["level"] == "error"] == []
    figures = {"commands": commands, "games": len(games), "events": sum(sizes.values())}
    figures |= sum((client.tally for client in clients), plan)
    print(f"\n{database}, {time.monotonic() - began:.0f} s: {json.dumps(figures, indent=2)}")
