"""Time and memory at ten times the usual size, against the usual size."""

import shutil
from statistics import median

from domain.scenario import Scenario
from scenarios.loading.loader import customised, shipped_scenario
from service.application import Whitecell
from service.games.new_games import Terms
from tests.benchmarks.measuring import Client, Figure, Row, megabytes, seconds
from tests.server import ADMIN_TOKEN, Server
from tests.service.hosting import analyst, new_game, send


def pieces(bench):
    def stored(count):
        data = _endless().as_data()
        units = [
            piece for piece in data["pieces"] if piece.get("place") and piece["kind"] != "bonus"
        ]
        extra = range(count - len(data["pieces"]))
        data["pieces"] += [units[n % len(units)] | {"id": f"extra-{n}"} for n in extra]
        settings = bench.settings()
        with Whitecell(settings) as app:
            game = new_game(app, Scenario.model_validate(data))
        return settings, game

    yield from _compared(
        "1,500 pieces; 150", stored(1500), stored(150), {"A view after a change": 2}
    )


def stored_games(bench):
    def stored(count):
        with Whitecell(settings) as app:
            for _ in range(count - len(app.games())):
                new_game(app, "waterloo")
            game = new_game(app, _endless())
            app.games()
        copy = bench.settings()
        shutil.copytree(settings.data, copy.data)
        return copy, game

    settings = bench.settings()
    usual = stored(bench.size(1_000))
    yield from _compared(
        "10,000 stored games; 1,000", stored(bench.size(10_000)), usual, {"The home page": 1.2}
    )


def deep_branches(bench):
    def stored(depth):
        settings = bench.settings()
        with Whitecell(settings) as app:
            game = new_game(app, _endless())
            for _ in range(depth):
                at = send(app, game, type="autoplay", answers=250 // depth).version
                game = app.new_games.branch(analyst(app, game), at, "fresh", Terms()).id
        return settings, game

    yield from _compared("branches 50 deep; 5", stored(50), stored(5))


def _endless():
    return customised(shipped_scenario("strait-crisis"), {"turns": 10**6, "triggers": []})


class _Served:
    """Each method gives the seconds that one request took."""

    def __init__(self, server, game):
        seats = server.call("GET", f"/v1/games/{game}/seats").json()
        self._token = next(seat["token"] for seat in seats if seat["id"] == "umpire")
        self._call, self._path = Client(server.port).call, f"/v1/games/{game}"

    def command(self, _):
        return self._send({"type": "autoplay", "answers": 1})

    def view(self, n):
        effects = [{"change": {"piece": "petrel", "status": f"Day {n}"}}]
        self._send({"type": "ruling", "reason": "Time passes", "effects": effects})
        return seconds(self._call, "GET", self._path, self._token)

    def home(self, _):
        return seconds(self._call, "GET", "/", ADMIN_TOKEN)

    def _send(self, command):
        return seconds(self._call, "POST", f"{self._path}/commands", self._token, command)


def _compared(sizes, large, usual, targets=None):
    """The two servers take turns, so that both meet the machine in the same mood."""
    targets = targets or {}
    works = {"A command": _Served.command, "A view after a change": _Served.view}
    works |= {"The home page": _Served.home} if "The home page" in targets else {}
    with Server(large[0]) as one, Server(usual[0]) as other:
        served = _Served(one, large[1]), _Served(other, usual[1])
        for name, work in works.items():
            turns = [[work(each, n) for each in served] for n in range(101)]
            figures = (Figure(1000 * median(times), "ms") for times in zip(*turns, strict=True))
            yield Row(f"{name}, with {sizes}", *figures, at_most=targets.get(name))
        peaks = (megabytes(server.process.pid, "VmHWM") for server in (one, other))
        yield Row(f"The server's memory, with {sizes}", *peaks)
