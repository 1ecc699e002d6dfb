"""Clients that play on whatever happens, as the pages do: the same key until there is an answer."""

import random
import time
from collections import Counter
from itertools import count, cycle
from threading import Lock

import httpx

from service.runtime.wall_clock import now
from tests.server import ADMIN_TOKEN

DROPPED_REPLIES = 0.05

_PATIENCE_SECONDS = 180


class Table:
    """Several clients share each game, so that the nodes race for it. One game follows another."""

    def __init__(self, scenarios):
        self._scenarios = cycle(scenarios)
        self._lock = Lock()
        self._game = None

    def game(self, client, instead_of=None):
        with self._lock:
            if self._game is instead_of:
                new = {"scenario": next(self._scenarios)}
                self._game = client.insist("/v1/games", ADMIN_TOKEN, new).json()
            return self._game


class Client:
    def __init__(self, number, urls, table):
        self.acknowledged = {}
        self.tally = Counter()
        self._keys = (f"{number}-{n}" for n in count())
        self._random = random.Random(number)
        self._urls = urls
        self._table = table
        self._http = httpx.Client(timeout=60, trust_env=False, verify=False)

    def play(self, stop):
        with self._http:
            game = self._table.game(self)
            while not stop.wait(self._random.uniform(0, 0.4)):
                if not self._command(game):
                    game = self._table.game(self, instead_of=game)

    def insist(self, path, token, body, key=None):
        """Gives the first reply that settles the matter, from either node."""
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            url = self._random.choice(self._urls) + path
            drops_reply = key and self._random.random() < DROPPED_REPLIES
            self._last_sent = now()
            try:
                # Hanging up at once sends the retry while the first try is still being played.
                timeout = httpx.Timeout(60, read=0.001 if drops_reply else 60)
                reply = self._http.post(url, json=body, headers=headers, timeout=timeout)
            except httpx.ReadTimeout:
                assert drops_reply, "A node hung"
                self.tally["replies dropped"] += 1
                continue
            except httpx.ConnectError:
                pass
            except httpx.TransportError:
                self.tally["requests cut by a kill"] += 1
            else:
                if reply.status_code != 503:
                    assert reply.status_code in (200, 201, 409), reply.text
                    return reply
                assert int(reply.headers["Retry-After"]) > 0
                self.tally["503s"] += 1
            time.sleep(0.1)
        raise AssertionError("The service never recovered")

    def _command(self, game):
        """False if it was refused, as it is once the game has ended."""
        key = next(self._keys)
        if self._random.random() < 0.3:
            command = {"type": "note", "text": f"Note {key}"}
        else:
            command = {"type": "autoplay", "answers": self._random.randint(1, 3)}
        path = f"/v1/games/{game['id']}/commands"
        reply = self.insist(path, game["tokens"]["umpire"], command, key)
        if reply.status_code == 409:
            return False
        accepted = self.acknowledged[game["id"], key] = reply.json()
        if accepted["events"][0]["data"]["time"] < self._last_sent:
            self.tally["retries of a command that had been stored"] += 1
        return True
