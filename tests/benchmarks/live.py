"""Fifty games, each with ten open streams and a command a second."""

import asyncio
import json
import re
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles
from time import perf_counter

from tests.benchmarks.measuring import Figure, Row, megabytes
from tests.server import Server

GAMES, STREAMS = 50, 10
SEATS = ("umpire", "scribe", "analyst", "auditor", "observer", "norvane", "calissa", "union")


class Table:
    """Times each command from its sending until the last of the game's streams has told of it."""

    def __init__(self, game):
        self._game = game
        self._waiting = {}
        self._version = game.view()["version"]

    async def open(self, stack):
        async def connect():
            reader, writer = await asyncio.open_connection("127.0.0.1", self._game.server.port)
            stack.callback(writer.close)
            return reader, writer

        for index in range(STREAMS):
            reader, writer = await connect()
            writer.write(
                self._request("GET", f"stream?after={self._version}", SEATS[index % len(SEATS)])
            )
            await reader.readuntil(b"\r\n\r\n")
            stack.callback(asyncio.create_task(self._listen(reader)).cancel)
        self._connect = connect
        self._commands = None

    async def command(self):
        """A bot's next answer. The umpire's call for it is public, so every stream hears of it."""
        self._commands = reader, writer = self._commands or await self._connect()
        heard = self._waiting[self._version + 1] = asyncio.Queue()
        began = perf_counter()
        writer.write(self._request("POST", "commands", "umpire", '{"type":"autoplay","answers":1}'))
        times = [await heard.get() for _ in range(STREAMS)]
        length = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
        del self._waiting[self._version + 1]
        self._version = json.loads(await reader.readexactly(int(length[1])))["version"]
        return max(times) - began

    async def _listen(self, reader):
        while line := await reader.readline():
            if line.startswith(b"id: ") and (heard := self._waiting.get(int(line[4:]))):
                heard.put_nowait(perf_counter())

    def _request(self, method, route, seat, body=""):
        headers = f"Host: x\r\nAuthorization: Bearer {self._game.tokens[seat]}"
        headers += f"\r\nContent-Length: {len(body)}"
        path = f"/v1/games/{self._game.id}/{route}"
        return f"{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()


def fifty_games(bench):
    with Server(bench.settings()) as server:
        options = {"turns": 10**6, "triggers": []}
        games = [server.new_game("strait-crisis", options=options) for _ in range(GAMES + 1)]
        idle, busy, memory = asyncio.run(_measure(server, games, bench.size(600)))
    idle, slowest = (
        Figure(1000 * each, "ms") for each in (median(idle), quantiles(busy, n=100)[98])
    )
    yield Row("p99 from command to ten streams, 50 games; idle median", slowest, idle, at_most=20)
    yield Row(
        "The server's memory after ten minutes; after five", memory[1], memory[0], at_most=1.02
    )


async def _measure(server, games, duration):
    async def play(table, offset):
        for second in range(duration):
            await asyncio.sleep(began + second + offset - perf_counter())
            busy.append(await table.command())

    async with AsyncExitStack() as stack:
        alone, *tables = map(Table, games)
        await alone.open(stack)
        idle, busy, memory, rng = [], [], [], Random(1)
        for _ in range(100):
            await asyncio.sleep(0.02)
            idle.append(await asyncio.wait_for(alone.command(), 60))
        for table in tables:
            await table.open(stack)
        began = perf_counter()
        playing = asyncio.gather(*(play(table, rng.random()) for table in tables))
        for _ in range(2):
            await asyncio.sleep(duration / 2)
            memory.append(megabytes(server.process.pid))
        await playing
    return idle, busy, memory
