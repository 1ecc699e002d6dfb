"""What the benchmarks share."""

import json
import re
import subprocess
from dataclasses import dataclass, field
from functools import cached_property
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from scenarios.loading.loader import customised, shipped_scenario
from service.application import Whitecell
from service.settings import Settings
from tests.server import ROOT
from tests.service.hosting import new_game, send

RELEASE = "7b030b4"


class Figure(NamedTuple):
    value: float
    unit: str

    def __str__(self):
        digits = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"{digits} {self.unit}"


@dataclass
class Row:
    work: str
    measured: Figure
    baseline: Figure | None = None
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self):
        ratio = self.baseline and self.baseline.value and self.measured.value / self.baseline.value
        target = ""
        if ratio and self.at_least:
            target = f"≥ {self.at_least}{'' if ratio >= self.at_least else ', **missed**'}"
        if ratio and self.at_most:
            target = f"≤ {self.at_most}{'' if ratio <= self.at_most else ', **missed**'}"
        cells = (
            self.work,
            self.measured,
            self.baseline or "",
            f"{ratio:.3g}" if ratio else "",
            target,
        )
        return f"| {' | '.join(map(str, cells))} |"


@dataclass
class Bench:
    folder: Path
    is_quick: bool
    peer: dict = field(default_factory=dict)
    _folders: count = field(default_factory=count)
    _long_games: dict = field(default_factory=dict)

    def size(self, full):
        return max(full // 50, 1) if self.is_quick else full

    def settings(self, database_url=None):
        return Settings(self.folder / str(next(self._folders)), database_url)

    @cached_property
    def release(self):
        """A folder with the first release's code."""
        (folder := self.folder / "release").mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        return folder

    def long_game(self, events):
        """The Strait crisis with no end to it, played by bots: its settings, and its id."""
        if events not in self._long_games:
            endless = customised(
                shipped_scenario("strait-crisis"), {"turns": 10**6, "triggers": []}
            )
            settings = self.settings()
            with Whitecell(settings) as app:
                game = new_game(app, endless)
                while (missing := events - app.reading.version(game)) > 0:
                    send(app, game, type="autoplay", answers=min(missing // 8 + 1, 500))
                app.games()
            self._long_games[events] = settings, game
        return self._long_games[events]


def seconds(work, *arguments):
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def milliseconds(work, cases):
    """The median."""
    return Figure(1000 * median(seconds(work, case) for case in cases), "ms")


def megabytes(process, measure="VmRSS"):
    """From Linux's /proc. `VmHWM` is the peak."""
    status = Path(f"/proc/{process}/status").read_text()
    return Figure(int(re.search(rf"{measure}:\s+(\d+)", status)[1]) / 1000, "MB")


class Client:
    """One kept-alive connection, which costs far less than the server that it measures."""

    def __init__(self, port):
        self._connection = HTTPConnection("127.0.0.1", port)

    def call(self, method, path, token="", body=None, **headers):
        headers |= {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._connection.request(method, path, body and json.dumps(body).encode(), headers)
        reply = self._connection.getresponse()
        content = reply.read()
        assert reply.status < 300, content
        return content
