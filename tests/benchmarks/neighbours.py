"""Commands in one game, while heavy work goes on for another."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from statistics import quantiles
from threading import Event
from time import monotonic, sleep

from tests.benchmarks.commands import SCENARIO, answers_of, give
from tests.benchmarks.measuring import Client, Figure, Row, seconds
from tests.postgres import Cluster
from tests.server import Server

HEAVY_SCENARIO = "israel-hizbullah"
SECONDS_EACH = 10
PAUSE_SECONDS = 0.01


def on_sqlite(bench):
    yield from _rows(bench, bench.settings(), "SQLite")


def on_postgresql(bench):
    with Cluster(durable=True) as cluster:
        yield from _rows(bench, bench.settings(cluster.new_database()), "PostgreSQL")


def _rows(bench, settings, database):
    duration = 2 if bench.is_quick else SECONDS_EACH
    with Server(settings) as server, Server(bench.settings()) as elsewhere:
        player, heavy = _Player(server), _heavy_work(server, elsewhere, duration)
        idle = player.beside(lambda: sleep(0.1), duration)
        baseline = player.beside(heavy.pop("a simulation"), duration)
        yield Row(f"p99 of a command beside a simulation, {database}; idle", baseline, idle)
        for name, work in heavy.items():
            measured = player.beside(work, duration)
            yield Row(f"The same beside {name}; a simulation", measured, baseline, at_most=2)


def _heavy_work(server, elsewhere, duration):
    """By name, each as one request."""
    game, other = (server.new_game(HEAVY_SCENARIO, seed, play=True) for seed in (1, 2))
    record = game.record()
    first_roll = next(event["n"] for event in game.events() if event["type"] == "DiceRolled")
    same_faces = game.get("analyst", "/what-ifs", at=first_roll)["value"]
    strangers = cycle(
        [elsewhere.new_game(HEAVY_SCENARIO, play=True).record() for _ in range(duration)]
    )
    their_key = elsewhere.call("GET", "/v1/key").json()["key"]

    def ask(method, path, **settings):
        return lambda: game.call("analyst", method, path, **settings).raise_for_status()

    def send(path, content, **query):
        return lambda: server.call("POST", path, content=content(), params=query).raise_for_status()

    other_game = {"game": other.id, "token": other.tokens["analyst"]}
    what_if = {"at": first_roll, "value": same_faces, "play": True}
    return {
        "a simulation": ask("POST", "/simulations", json={"runs": 8}),
        "a Word report": ask("GET", "/report?format=docx"),
        "an HTML report": ask("GET", "/report"),
        "a workbook": ask("GET", "/tables"),
        "a record's download": ask("GET", "/record"),
        "a comparison": ask("POST", "/comparisons", json=other_game),
        "an audit": send("/v1/audits", lambda: record),
        "an import": send("/v1/imports", lambda: next(strangers), key=their_key),
        "a game with `play`": lambda: server.new_game(HEAVY_SCENARIO, play=True),
        "a what-if with `play`": ask("POST", "/what-ifs", json=what_if),
        "a whole game's autoplay": lambda: server.new_game(HEAVY_SCENARIO).autoplay(),
    }


class _Player:
    """Plays one game after another, with a pause after each command."""

    def __init__(self, server):
        self._server = server
        self._answers = answers_of(1)

    def beside(self, work, duration):
        """The 99th percentile, while `work` is done over and over."""
        done, waits = Event(), []

        def keep_working():
            while not done.is_set():
                work()

        work()  # The first time also starts a process.
        commands = self._commands()
        with ThreadPoolExecutor(1) as thread:
            working, end = thread.submit(keep_working), monotonic() + duration
            try:
                while monotonic() < end or len(waits) < 2:
                    waits.append(seconds(give, *next(commands)))
                    sleep(PAUSE_SECONDS)
            finally:
                done.set()
            working.result()
        return Figure(1000 * quantiles(waits, n=100, method="inclusive")[-1], "ms")

    def _commands(self):
        client = Client(self._server.port)
        for _ in count():
            game = self._server.new_game(SCENARIO, seed=1)
            yield from ((client, game, answer, key) for key, answer in enumerate(self._answers))
