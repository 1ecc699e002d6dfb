"""Durable, signed commands over HTTP, from one client, against a route that does nothing."""

import subprocess
import sys
from contextlib import contextmanager, suppress
from statistics import median

from fastapi import FastAPI

from domain import events as e
from tests.benchmarks.measuring import Client, Figure, Row, seconds
from tests.postgres import Cluster, eventually, free_port
from tests.server import ROOT, Server
from tests.tabletop import Tabletop

SCENARIO = "fight-for-libya"

empty = FastAPI()


@empty.post("/")
def nothing():
    return {}


def on_sqlite(bench):
    ours, baseline = _rates(bench, bench.settings())
    yield Row("Commands over HTTP, SQLite; an empty route", ours, baseline, at_least=0.25)
    if flat_file := bench.peer.get("served"):
        yield Row("The same; the peer's FlatFile at 5,000 moves", ours, flat_file, at_least=10)


def on_postgresql(bench):
    with Cluster(durable=True) as cluster:
        ours, baseline = _rates(bench, bench.settings(cluster.new_database()))
    yield Row("Commands over HTTP, PostgreSQL; an empty route", ours, baseline, at_least=0.15)


def answers_of(seed):
    """A whole game by bots. In any game with this seed, the same answers are legal."""
    return Tabletop(SCENARIO, seed=seed, start=False).autoplay().happened(e.CommandGiven)


def give(client, game, answer, key):
    path, token = f"/v1/games/{game.id}/commands", game.tokens[answer.seat]
    client.call("POST", path, token, answer.input, **{"Idempotency-Key": str(key)})


def _rates(bench, settings):
    """Games and calls of the empty route take turns, so that both meet the same machine."""
    ours, baseline = [], []
    with Server(settings) as server, _empty_route() as port:
        for seed in range(1 + bench.size(20)):
            game, answers = server.new_game(SCENARIO, seed=seed), answers_of(seed)
            ours.append(len(answers) / seconds(_play, Client(server.port), game, answers))
            baseline.append(500 / seconds(_call_the_empty_route, Client(port), 500))
    return Figure(median(ours[1:]), "/s"), Figure(median(baseline[1:]), "/s")


def _play(client, game, answers):
    for key, answer in enumerate(answers):
        give(client, game, answer, key)


def _call_the_empty_route(client, times):
    for _ in range(times):
        client.call("POST", "/")


@contextmanager
def _empty_route():
    def answers():
        with suppress(ConnectionError):
            return Client(port).call("POST", "/")

    port = free_port()
    options = ["--port", str(port), "--log-level", "error"]
    command = [sys.executable, "-m", "uvicorn", f"{__name__}:empty", *options]
    with subprocess.Popen(command, cwd=ROOT) as process:
        try:
            eventually(answers)
            yield port
        finally:
            process.terminate()
