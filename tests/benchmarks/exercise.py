"""A large exercise: 12 cells, 120 people on open streams, and 20,000 messages."""

import asyncio
import json
import re
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles
from time import perf_counter

from tests.benchmarks.measuring import Figure, Row
from tests.server import Hosted, Server

CELLS = [f"cell-{number}" for number in range(1, 13)]
PEOPLE_IN_A_CELL = 10
A_SECOND = 10
SCENARIO = f"name: Large\nruleset: seminar\nseats: {CELLS}"
TEXT = "We can spare two ships until Friday, if you will speak for us in the council. " * 3


class Room:
    """Times each message from its sending until the last of its readers' streams has it."""

    def __init__(self, game, stack):
        self._game = game
        self._stack = stack
        self._rng = Random(1)
        self._waiting = {}
        self._sent = 0
        self._spare = []

    async def seat_everybody(self):
        version = self._game.view()["version"]
        for cell in CELLS * PEOPLE_IN_A_CELL:
            reader, writer = await self._connect()
            writer.write(self._request("GET", f"stream?after={version}", cell))
            await reader.readuntil(b"\r\n\r\n")
            self._stack.callback(asyncio.create_task(self._listen(reader, cell)).cancel)

    async def send(self, sender, **message):
        began = perf_counter()
        body = json.dumps({"type": "message", "text": TEXT, **message})
        connection = reader, writer = await self._free_connection()
        writer.write(self._request("POST", "commands", sender, body))
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        assert head.startswith(b"HTTP/1.1 200"), reply
        self._spare.append((perf_counter(), connection))
        return perf_counter() - began

    async def deliver(self):
        """One in twenty is news for everybody. The others go to one cell or to two."""
        sender, *readers = self._rng.sample(CELLS, self._rng.choice((2, 2, 3)))
        message = {"channel": "cells", "to": readers}
        if self._rng.random() < 0.05:
            sender, readers, message = "umpire", CELLS, {"channel": "news"}
        number = self._sent = self._sent + 1
        heard, began = asyncio.Queue(), perf_counter()
        self._waiting[number] = readers, heard
        await self.send(sender, subject=f"Signal {number}", **message)
        times = [await heard.get() for _ in range(len(readers) * PEOPLE_IN_A_CELL)]
        del self._waiting[number]
        return max(times) - began

    async def _listen(self, reader, cell):
        while line := await reader.readline():
            if found := re.search(rb"Signal (\d+)", line):
                readers, heard = self._waiting.get(int(found[1]), ((), None))
                if cell in readers:
                    heard.put_nowait(perf_counter())

    async def _free_connection(self):
        while self._spare:
            last_used, connection = self._spare.pop()
            if perf_counter() - last_used < 4:  # The server hangs up after five idle seconds.
                return connection
        return await self._connect()

    async def _connect(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._game.server.port)
        self._stack.callback(writer.close)
        return reader, writer

    def _request(self, method, route, seat, body=""):
        headers = f"Host: x\r\nAuthorization: Bearer {self._game.tokens[seat]}"
        headers += f"\r\nContent-Length: {len(body)}"
        path = f"/v1/games/{self._game.id}/{route}"
        return f"{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()


def twelve_cells(bench):
    with Server(bench.settings()) as server:
        files = [("files", ("scenario.yaml", SCENARIO))]
        game = Hosted(server, server.call("POST", "/v1/uploads/games", files=files))
        game.answer("umpire", True)
        game.answer("umpire", {})
        idle, in_turn, paced = asyncio.run(_measure(game, bench.size(19_000), bench.size(1_000)))
    idle = Figure(1000 * median(idle), "ms")
    for work, times in (
        ("p99 from a message to its last reader, 120 people; an idle command", in_turn),
        (f"The same after 19,000, at {A_SECOND} a second; an idle command", paced),
    ):
        slowest = quantiles(times, n=100, method="inclusive")[98]
        yield Row(work, Figure(1000 * slowest, "ms"), idle, at_most=20)


async def _measure(game, one_after_another, at_random_times):
    async with AsyncExitStack() as stack:
        room, idle, rng, paced = Room(game, stack), [], Random(2), []
        for _ in range(100):
            await asyncio.sleep(0.02)
            idle.append(await room.send(CELLS[0], channel="control"))
        await room.seat_everybody()
        in_turn = [await asyncio.wait_for(room.deliver(), 60) for _ in range(one_after_another)]
        for _ in range(at_random_times):
            await asyncio.sleep(rng.expovariate(A_SECOND))
            paced.append(asyncio.create_task(asyncio.wait_for(room.deliver(), 60)))
        return idle, in_turn, await asyncio.gather(*paced)
