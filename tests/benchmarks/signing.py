"""What a signature adds to a command, over HTTP."""

from hashlib import sha256
from statistics import median

from tests.benchmarks.commands import SCENARIO, answers_of
from tests.benchmarks.measuring import Client, Figure, Row, seconds
from tests.server import Server
from tests.trust.device import Device, tagged


def signed_commands(bench):
    """The same answers go to two games in turn. The device's own work is not timed."""
    times = {True: [], False: []}
    with Server(bench.settings()) as server:
        client = Client(server.port)
        games = {is_signed: server.new_game(SCENARIO, seed=1) for is_signed in times}
        devices = {is_signed: Device(game, "umpire") for is_signed, game in games.items()}
        for answer in answers_of(1)[: 20 + bench.size(400)]:
            for is_signed, game in games.items():
                device, path = devices[is_signed], f"/v1/games/{game.id}/commands"
                sent = answer.input | {"seat": answer.seat}
                if "prompt" in sent:
                    sent["prompt"] = game.prompt(answer.seat)["id"]
                if is_signed:
                    path, sent = f"{path}/signed", device.signed(sent)
                    device.previous = sha256(tagged("command", sent["statement"])).hexdigest()
                times[is_signed].append(
                    seconds(client.call, "POST", path, game.tokens["umpire"], sent)
                )
    signed, plain = (Figure(1000 * median(each), "ms") for each in times.values())
    yield Row("A signed command; an unsigned one", signed, plain, at_most=1.2)
