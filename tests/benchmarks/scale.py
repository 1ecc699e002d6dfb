"""Time and memory at ten times the usual size, against the usual size."""

from domain.scenario import Scenario
from scenarios.loading.loader import customised, shipped_scenario
from service.application import Whitecell
from service.games.new_games import Terms
from tests.benchmarks.measuring import Client, Row, megabytes, milliseconds
from tests.server import ADMIN_TOKEN, Server
from tests.service.hosting import analyst, new_game, send


def pieces(bench):
    def measured(count):
        data = _endless().as_data()
        units = [
            piece for piece in data["pieces"] if piece.get("place") and piece["kind"] != "bonus"
        ]
        extra = range(count - len(data["pieces"]))
        data["pieces"] += [units[n % len(units)] | {"id": f"extra-{n}"} for n in extra]
        settings = bench.settings()
        with Whitecell(settings) as app:
            game = new_game(app, Scenario.model_validate(data))
        return _serving(settings, game)

    yield from _compared(
        "1,500 pieces; 150", measured(1500), measured(150), {"A view after a change": 2}
    )


def stored_games(bench):
    def measured(count):
        with Whitecell(settings) as app:
            for _ in range(count - len(app.games())):
                new_game(app, "waterloo")
            game = new_game(app, _endless())
            app.games()
        return _serving(settings, game, {"The home page": "/"})

    settings = bench.settings()
    usual = measured(bench.size(1_000))
    yield from _compared(
        "10,000 stored games; 1,000", measured(bench.size(10_000)), usual, {"The home page": 1.2}
    )


def deep_branches(bench):
    def measured(depth):
        settings = bench.settings()
        with Whitecell(settings) as app:
            game = new_game(app, _endless())
            for _ in range(depth):
                at = send(app, game, type="autoplay", answers=250 // depth).version
                game = app.new_games.branch(analyst(app, game), at, "fresh", Terms()).id
        return _serving(settings, game)

    yield from _compared("branches 50 deep; 5", measured(50), measured(5))


def _endless():
    return customised(shipped_scenario("strait-crisis"), {"turns": 10**6, "triggers": []})


def _serving(settings, game, pages=None):
    with Server(settings) as server:
        seats = server.call("GET", f"/v1/games/{game}/seats").json()
        token = next(seat["token"] for seat in seats if seat["id"] == "umpire")
        client, path = Client(server.port), f"/v1/games/{game}"
        command = {"type": "autoplay", "answers": 1}

        def change(n):
            effects = [{"change": {"piece": "petrel", "status": f"Day {n}"}}]
            ruling = {"type": "ruling", "reason": "Time passes", "effects": effects}
            client.call("POST", f"{path}/commands", token, ruling)

        figures = {
            "A command": milliseconds(
                lambda _: client.call("POST", f"{path}/commands", token, command), range(101)
            ),
            "A view after a change": milliseconds(
                lambda _: client.call("GET", path, token), map(change, range(21))
            ),
        }
        for name, page in (pages or {}).items():
            figures[name] = milliseconds(
                lambda at: client.call("GET", at, ADMIN_TOKEN), [page] * 21
            )
        return figures | {"The server's memory": megabytes(server.process.pid, "VmHWM")}


def _compared(sizes, large, usual, targets=None):
    for name in large:
        yield Row(
            f"{name}, with {sizes}", large[name], usual[name], at_most=(targets or {}).get(name)
        )
