"""What things cost in a game of 100,000 events, against one of 1,000."""

from collections import defaultdict
from contextlib import ExitStack
from random import Random
from statistics import median

from domain.secrecy import Viewer
from service.application import Whitecell
from service.games.new_games import Terms
from service.games.reading import Moment
from tests.benchmarks.measuring import Figure, Row, seconds
from tests.service.behind_the_scenes import sql
from tests.service.hosting import analyst, send

_BYTES = """SELECT (SELECT sum(length(state)) FROM stored_events)
    + (SELECT coalesce(sum(length(state)), 0) FROM stored_snapshots)"""


def as_a_game_grows(bench):
    rng, sizes = Random(1), (bench.size(100_000), max(bench.size(10_000), 1_500), 1_000)
    works = {
        "A command": lambda app, game, n: send(app, game, type="autoplay", answers=1),
        "A view at any N": lambda app, game, n: app.reading.view(game, Viewer("umpire"), Moment(n)),
        "A branch at any N": lambda app, game, n: _branch(app, game, n, "fresh"),
        "A branch with the same dice": lambda app, game, n: _branch(app, game, n, "same"),
    }
    with ExitStack() as stack:
        games = {size: bench.long_game(size) for size in sizes}
        apps = {size: stack.enter_context(Whitecell(games[size][0])) for size in sizes}
        for name, work in works.items():
            times = defaultdict(list)
            for size in sizes * (5 if bench.is_quick else 41):
                n = rng.randrange(size // 5, size)
                times[size].append(seconds(work, apps[size], games[size][1], n))
            long, middling, short = (Figure(1000 * median(times[size]), "ms") for size in sizes)
            yield Row(f"{name}, at 100,000 events; at 1,000", long, short, at_most=1.5)
            yield Row("The same; at 10,000", long, middling)


def storage(bench):
    def bytes_an_event(size):
        settings, game = bench.long_game(size)
        with Whitecell(settings) as app:
            events, before = app.reading.version(game), sql(settings, _BYTES)[0][0]
            _branch(app, game, events - 100, "fresh")
        branch = sql(settings, _BYTES)[0][0] - before
        return Figure(before / events, "bytes"), Figure(branch / 1000, "kB")

    long, short = (
        bytes_an_event(size + 1) for size in (bench.size(100_000), bench.size(10_000) + 500)
    )
    yield Row("Stored for each event, at 100,000; at 10,000", long[0], short[0], at_most=1.1)
    yield Row("Stored for a branch at 100,000; at 10,000", long[1], short[1], at_most=1.5)


def _branch(app, game, n, dice):
    app.new_games.branch(analyst(app, game), n, dice, Terms())
