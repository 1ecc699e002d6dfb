"""Heavy work is done outside the server's process, and nothing else about it changes."""

import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from domain.errors import Illegal
from service.errors import Unavailable
from service.games.new_games import Terms
from tests.postgres import eventually
from tests.server import Server
from tests.service.hosting import audit_of, new_game, send, umpire
from tests.tabletop import audit


def workers_of(server):
    tasks = Path(f"/proc/{server.process.pid}/task")
    if not tasks.exists():
        pytest.skip("This system has no /proc")
    children = " ".join(each.read_text() for each in tasks.glob("*/children")).split()
    return [
        int(pid) for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()
    ]


def heavy_requests(server):
    """By name."""
    ended, live = server.new_game(play=True), server.new_game()
    live.autoplay(8)
    record, now = ended.record(), live.view()["version"]
    roll = next(event["n"] for event in ended.events() if event["type"] == "DiceRolled")
    scenario = {"files": ("own.yaml", "name: Own\nruleset: matrix\nseats: [{name: A}, {name: B}]")}

    def of(game, method, path, body=None):
        return lambda: game.call("umpire", method, path, json=body)

    def admin(path, **settings):
        return lambda: server.call("POST", path, **settings)

    everybody = [seat["id"] for seat in ended.get("umpire", "/scenario")["seats"]] + ["umpire"]
    other = {"game": live.id, "token": live.tokens["umpire"]}
    return {
        **{
            path: of(ended, "GET", path)
            for path in ("/report", "/tables", "/tables/rolls", "/luck", "/record", "/search")
        },
        "odds": of(ended, "POST", "/odds", {"at": roll}),
        "comparison": of(ended, "POST", "/comparisons", other),
        "what-if": of(ended, "POST", "/what-ifs", {"at": roll, "value": [1], "play": True}),
        "branch": of(live, "POST", "/branches", {"at": now, "play": True}),
        "autoplay": of(server.new_game(), "POST", "/commands", {"type": "autoplay", "answers": 11}),
        "seated bots": of(server.new_game(), "PUT", "/bots", {"seats": everybody}),
        "play": admin("/v1/games", json={"scenario": "waterloo", "play": True}),
        "audit": admin("/v1/audits", content=record),
        "import": admin("/v1/imports", content=record),
        "upload": admin("/v1/uploads/checks", files=scenario),
    }


@pytest.mark.both_databases
def test_heavy_work_waits_for_the_workers_while_play_goes_on(settings):
    with Server(settings) as server, ThreadPoolExecutor(20) as threads:
        requests, neighbour = heavy_requests(server), server.new_game()
        list(threads.map(lambda _: requests["/report"](), range(2)))
        workers = eventually(lambda: found if len(found := workers_of(server)) == 2 else None)
        try:
            for worker in workers:
                os.kill(worker, signal.SIGSTOP)
            replies = {name: threads.submit(request) for name, request in requests.items()}
            for _ in range(20):
                neighbour.autoplay(1)
            assert [name for name, reply in replies.items() if reply.done()] == []
        finally:
            for worker in workers:
                os.kill(worker, signal.SIGCONT)
        failed = {name: r.result().text for name, r in replies.items() if r.result().is_error}
        assert failed == {}
        played = replies["play"].result().json()
        path = f"/v1/games/{played['id']}/record"
        record = server.call("GET", path, played["tokens"]["auditor"]).content
        assert audit(record, key=None).events > 100
    assert not [worker for worker in workers if Path(f"/proc/{worker}").exists()]


def test_a_game_is_the_same_wherever_bots_play_it(app):
    def story(game):
        return [
            line.text
            for line in app.reading.stories.lines(game, umpire(app, game).viewer, 0, 10**4)
        ]

    here = new_game(app, finish=True)
    with app.workers.enabled():
        there = new_game(app)
        send(app, there, type="autoplay", answers=3)
        send(app, there, type="autoplay", answers=10_000)
    assert story(here)[-1] == story(there)[-1]
    assert audit_of(app, there).verdict == "verified"


def test_a_refusal_comes_back_whole_and_a_dead_worker_is_replaced(app):
    game = new_game(app)
    with app.workers.enabled():
        with pytest.raises(Illegal, match="had not started") as refused:
            app.workers.wait_for(app.new_games.branch, umpire(app, game), 1, "fresh", Terms())
        assert refused.value.rule == "point"
        with pytest.raises(Unavailable, match="A worker died"):
            app.workers.wait_for(os._exit, 1)
        assert asyncio.run(app.workers.do(os.getpid)) != os.getpid()
