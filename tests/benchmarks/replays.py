"""Replay, simulation and verification."""

import json
import os
import subprocess
import sys
from statistics import median

from domain.secrecy import Viewer
from domain.simulation.playouts import play_runs
from domain.simulation.runs import Start
from scenarios.loading.loader import shipped_scenario
from service.application import Whitecell
from tests.benchmarks.measuring import Figure, Row, seconds
from tests.server import ROOT, WHITECELL, environment
from tests.service.behind_the_scenes import sql
from tests.service.hosting import new_game, send

_VERIFY = """
import os, sys, time
from domain.record.verify import verify
from domain.rulesets import find_ruleset
from domain.record.reading import RecordFile
with open(sys.argv[1], "rb") as file:
    key, began = RecordFile(file).key, time.perf_counter()
    file.seek(0)
    audit = verify(file, find_ruleset, key=key)
assert audit.verdict == "verified", audit.shortfall
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(audit.events / (time.perf_counter() - began), int(peak) / 1000)
"""
_VERIFY_EACH = """
import gc, io, lzma, sys, time
from domain.record.verify import verify
from domain.rulesets import find_ruleset
gc.set_threshold(20_000)
records = [lzma.open(name).read() for name in sys.argv[1:]]
for _ in ("to import the rules", "to be timed"):
    began = time.perf_counter()
    audits = [verify(io.BytesIO(record), find_ruleset) for record in records]
assert all(c.result == "passed" for audit in audits for c in audit.checks if c.name != "key")
print(sum(audit.events for audit in audits) / (time.perf_counter() - began))
"""


def from_the_store(bench):
    settings = bench.settings()
    with Whitecell(settings) as app:
        for scenario in ("fight-for-libya", "israel-hizbullah"):
            game = new_game(app, scenario, finish=True)
            sql(settings, "DELETE FROM stored_snapshots")
            stored = sql(
                settings, f"SELECT state FROM stored_events WHERE originator_id = '{game}'"
            )
            rows = [state for (state,) in stored]
            ours, bare = [], []
            for _ in range(1 + bench.size(40)):
                ours.append(len(rows) / seconds(app._games.state_at, game, len(rows)))
                bare.append(len(rows) / seconds(list, map(json.loads, rows)))
            rates = (Figure(median(each), "events/s") for each in (ours, bare))
            yield Row(f"Checked replay of {scenario}; `json.loads`", *rates, at_least=0.2)


def simulation(bench):
    def rate(start, games):
        play_runs(start, [0])
        runs = []
        took = seconds(lambda: runs.extend(play_runs(start, range(games))))
        return Figure(sum(run.answers for run in runs) / took, "answers/s")

    def rate_of(workers):
        random_players = ["--at-random", "rebels", "--at-random", "gaddafi"]
        command = [*WHITECELL, "simulate", libya.id, *random_players, "--json"]
        command += ["--runs", str(bench.size(1500)), "--workers", str(workers)]
        output = []
        variables = environment(bench.settings())
        took = seconds(lambda: output.append(subprocess.check_output(command, env=variables)))
        return Figure(json.loads(output[0])["answers"] / took, "answers/s")

    libya = shipped_scenario("fight-for-libya")
    at_random = rate(Start(libya, 1, at_random=tuple(libya.players)), bench.size(300))
    peer = bench.peer.get("replayed")
    yield Row(
        "Simulating Libya at random, one core; the peer's replay", at_random, peer, at_least=2
    )
    yield Row("The same with two workers; with one", rate_of(2), rate_of(1), at_least=1.7)
    yield Row("The same with the real bots, one core", rate(Start(libya, 1), bench.size(50)))


def verification(bench):
    def verified(events):
        settings, game = bench.long_game(events + 2)
        file = settings.data / "record.jsonl"
        with Whitecell(settings) as app, file.open("wb") as out:
            send(app, game, type="end", reason="Long enough")
            out.writelines(app.reading.record(game, Viewer("auditor")))
        printed = subprocess.check_output([sys.executable, "-c", _VERIFY, file], cwd=ROOT)
        rate, peak = map(float, printed.split())
        return Figure(rate, "events/s"), Figure(peak, "MB")

    (short, _), (long, peak) = (verified(bench.size(size)) for size in (50_000, 1_000_000))
    peer = bench.peer.get("replayed")
    yield Row("`verify` of a million events; the peer's replay", long, peer, at_least=2)
    yield Row("The same; of 50,000 events", long, short, at_least=0.9)
    yield Row("Its peak memory; 200 MB", peak, Figure(200, "MB"), at_most=1)


def verification_beside_the_release(bench):
    """Of the records that the release kept, which both can read. The two take turns."""
    records = sorted((bench.release / "tests/record/golden").glob("*.jsonl.xz"))

    def rate(root):
        command = [sys.executable, "-c", _VERIFY_EACH, *records]
        return float(
            subprocess.check_output(command, cwd=root, env=os.environ | {"PYTHONPATH": str(root)})
        )

    rates = [(rate(ROOT), rate(bench.release)) for _ in range(1 + bench.size(4))]
    ours, theirs = (Figure(median(each), "events/s") for each in zip(*rates, strict=True))
    yield Row("`verify` of six games; the release", ours, theirs, at_least=2)
