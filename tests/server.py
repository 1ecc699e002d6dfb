"""The real `whitecell` command, and a real server on a loopback port."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path

import httpx
import psutil

from service.settings import Settings
from tests import warm_start

ROOT = Path(__file__).parent.parent
ADMIN_TOKEN = "the-admin-token-of-the-tests"
WHITECELL = [sys.executable, "-c", "from service.cli.main import main; raise SystemExit(main())"]


def environment(installation):
    """For an installation's settings, or for the folder of one that uses SQLite."""
    settings = installation if isinstance(installation, Settings) else Settings(installation)
    inherited = {name: value for name, value in os.environ.items() if "WHITECELL" not in name}
    return inherited | {
        "WHITECELL_DATA": str(settings.data),
        "WHITECELL_DATABASE_URL": settings.database_url or "",
        "WHITECELL_ADMIN_TOKEN": ADMIN_TOKEN,
        "PYTHONPATH": str(ROOT),
    }


class Server:
    """A `cold` one starts as a user's does, and has an exit status. So does any benchmark's."""

    def __init__(self, installation, *options, log=None, cold=False, **variables):
        # Another variable might be read as Python starts, or as a library is imported.
        is_usual = all(name.startswith("WHITECELL_") for name in variables)
        is_under_test = "PYTEST_CURRENT_TEST" in os.environ and sys.platform == "linux"
        self.is_warm = is_usual and is_under_test and not cold
        self.environment = environment(installation) | variables
        self.data = Path(self.environment["WHITECELL_DATA"])
        self.options = options
        self.log = log
        self.port = 0
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        arguments = ["serve", "--json", "--port", str(self.port), *map(str, self.options)]
        if self.is_warm:
            self.process = warm_start.start(arguments, self.environment, self.log)
        else:
            streams = {"stdout": subprocess.PIPE, "stderr": self.log}
            self.process = subprocess.Popen(
                [*WHITECELL, *arguments], env=self.environment, **streams
            )
        self.announced = json.loads(self.process.stdout.readline())
        self.url = self.announced["url"]
        self.port = int(self.url.rpartition(":")[2])
        self.http = httpx.Client(
            base_url=self.url, timeout=60, trust_env=False, limits=httpx.Limits()
        )

    def stop(self, *, abruptly=False):
        self.http.close()
        with suppress(psutil.NoSuchProcess):
            self.process.send_signal(signal.SIGKILL if abruptly else signal.SIGTERM)
        self.process.wait(timeout=30)
        self.process.stdout.close()

    def call(self, method, path, token=ADMIN_TOKEN, headers=None, **settings):
        bearer = {"Authorization": f"Bearer {token}"} if token else {}
        return self.http.request(method, path, headers=bearer | (headers or {}), **settings)

    def new_game(self, scenario="waterloo", seed=1, **settings):
        """With a seed, so that a test meets the same dice and bots every time."""
        asked = {"scenario": scenario, "seed": seed, **settings}
        return Hosted(self, self.call("POST", "/v1/games", json=asked))


class Hosted:
    """A game on the server, with every seat's token."""

    def __init__(self, server, reply):
        assert reply.status_code == 201, reply.text
        self.server = server
        self.opened = reply.json()
        self.id, self.tokens = self.opened["id"], self.opened["tokens"]

    def on(self, server):
        """The same game, through another node."""
        moved = copy(self)
        moved.server = server
        return moved

    def call(self, seat, method, path="", **settings):
        return self.server.call(method, f"/v1/games/{self.id}{path}", self.tokens[seat], **settings)

    def get(self, seat, path="", **query):
        reply = self.call(seat, "GET", path, params=query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def view(self, seat="umpire", **query):
        return self.get(seat, **query)

    def events(self, seat="umpire", **query):
        return self.get(seat, "/events", **({"limit": 10_000} | query))["events"]

    def record(self, seat="auditor"):
        return self.call(seat, "GET", "/record").content

    def try_to(self, caller, key=None, **command):
        headers = {"Idempotency-Key": key} if key else {}
        return self.call(caller, "POST", "/commands", json=command, headers=headers)

    def send(self, caller, key=None, **command):
        reply = self.try_to(caller, key, **command)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def prompt(self, seat):
        return next(prompt for prompt in self.view(seat)["prompts"] if prompt["seat"] == seat)

    def answer(self, seat, value, **command):
        return self.send(
            seat, type="answer", prompt=self.prompt(seat)["id"], value=value, **command
        )

    def autoplay(self, answers=10_000):
        return self.send("umpire", type="autoplay", answers=answers)

    def branch(self, at, seat="analyst", **settings):
        asked = {"at": at, "seed": 2, **settings}
        return Hosted(self.server, self.call(seat, "POST", "/branches", json=asked))

    @contextmanager
    def stream(self, seat, last_event_id=None):
        """Gives the events as they come, until the stream ends."""
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        if last_event_id is not None:
            headers["Last-Event-ID"] = str(last_event_id)
        with self.server.http.stream(
            "GET", f"/v1/games/{self.id}/stream", headers=headers
        ) as reply:
            assert reply.status_code == 200
            lines = reply.iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))
