"""A page with 1,500 pieces on it: how smoothly it pans, and what one move costs it."""

import json
from time import perf_counter

from playwright.sync_api import sync_playwright

from scenarios.loading.loader import shipped_scenario
from tests.benchmarks.measuring import Figure, Row
from tests.browser.conftest import program_of
from tests.browser.screens import LAPTOP
from tests.server import Hosted, Server

PIECES = 1500

# Drags the map in a circle, a step for each frame that the browser draws.
FRAMES_A_SECOND = """async (reach) => {
  const send = (target, type, turn) => target.dispatchEvent(new MouseEvent(type, {
    bubbles: true, view: window,
    clientX: 500 + reach * Math.cos(turn), clientY: 350 + reach * Math.sin(turn),
  }));
  send(document.querySelector(".viewport"), "mousedown", 0);
  const began = performance.now();
  for (let frame = 0; frame < 240; frame++) {
    send(window, "mousemove", frame / 15);
    await new Promise(requestAnimationFrame);
  }
  send(window, "mouseup", 0);
  return 240_000 / (performance.now() - began);
}"""
MARK_AS_OLD = "(counters) => counters.forEach((each) => each.isOld = true)"
COUNT_THE_NEW = "(counters) => counters.filter((each) => !each.isOld).length"


def crowded_table():
    """Each piece stands alone, so that each is a counter."""
    seats = [
        seat.model_dump(include={"id", "name", "colour"})
        for seat in shipped_scenario("waterloo").seats
    ]
    pieces = [
        {"id": f"unit-{n}", "kind": ("infantry", "armour", "artillery")[n % 3]}
        | {"owner": seats[n % 2]["id"], "place": f"{40 + n % 50 * 80},{60 + n // 50 * 130}"}
        for n in range(PIECES)
    ]
    board = {"kind": "table", "width": 4000, "height": 4000}
    return {
        "id": "crowd",
        "name": "Crowd",
        "ruleset": "matrix",
        "seats": seats,
        "map": board,
        "pieces": pieces,
    }


def a_crowded_map(bench):
    with Server(bench.settings()) as server, sync_playwright() as playwright:
        files = {"files": ("scenario.yaml", json.dumps(crowded_table()))}
        game = Hosted(server, server.call("POST", "/v1/uploads/games", files=files))
        browser = playwright.chromium.launch(executable_path=program_of("chromium"))
        page = browser.new_page(viewport=LAPTOP)
        with page.expect_response("**/live?*") as whole:
            page.goto(f"{server.url}/join/{game.id}#{game.tokens['analyst']}")
        counters = page.locator(".counter")
        counters.first.wait_for()
        for _ in range(2):
            page.get_by_label("Zoom in").click()
            page.wait_for_timeout(1500)
        still = Figure(page.evaluate(FRAMES_A_SECOND, 0), "frames/s")
        busy = page.context.new_cdp_session(page)
        busy.send("Performance.enable", {"timeDomain": "threadTicks"})
        rate = Figure(page.evaluate(FRAMES_A_SECOND, 200), "frames/s")
        spent = {
            each["name"]: each["value"] for each in busy.send("Performance.getMetrics")["metrics"]
        }
        yield Row(f"Panning over {PIECES:,} counters; 50", rate, Figure(50, "frames/s"), at_least=1)
        yield Row("The same; holding it still", rate, still)
        each_frame = Figure(1000 * spent["TaskDuration"] / 240, "ms")
        yield Row("The page's own work for a frame; 20 ms", each_frame, Figure(20, "ms"), at_most=1)

        counters.evaluate_all(MARK_AS_OLD)
        move = {"move": {"piece": f"unit-{PIECES - 1}", "to": "3900,3950"}}
        began = perf_counter()
        with page.expect_response("**/live?*") as update:
            game.send("umpire", type="ruling", reason="To measure", effects=[move])
        page.locator('.counter[data-at="3900,3950"]').wait_for()
        waited = Figure(1000 * (perf_counter() - began), "ms")
        yield Row("From a move to its showing; 1 s", waited, Figure(1000, "ms"))
        redrawn = Figure(counters.evaluate_all(COUNT_THE_NEW), "counters")
        yield Row(
            "Redrawn when one moves; all",
            redrawn,
            Figure(counters.count(), "counters"),
            at_most=0.01,
        )
        sizes = (Figure(len(each.value.body()) / 1000, "kB") for each in (update, whole))
        yield Row("Sent when one moves; to open the page", *sizes)
        browser.close()
