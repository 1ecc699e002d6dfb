"""A page, as a person uses it."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}

# The middle of a place may be under a counter, so this finds a part of it that is in sight.
BARE_POINT = """(place) => {
  const box = place.getBoundingClientRect();
  for (const across of [0.5, 0.3, 0.7, 0.15, 0.85, 0.06, 0.94])
    for (const down of [0.5, 0.7, 0.3, 0.85, 0.15]) {
      const [x, y] = [box.x + box.width * across, box.y + box.height * down];
      const hit = document.elementFromPoint(x, y);
      const counter = hit?.closest(".counter");
      if (hit === place || counter?.dataset.at === place.dataset.place) return [x, y];
    }
}"""
ON_SCREEN = """(svg, [x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return [point.x, point.y];
}"""

HAS_A_RECEIPT = "() => Object.keys(localStorage).some((key) => key.includes('receipts'))"


class Screen:
    def __init__(self, page, server, errors, requests):
        self.page = page
        self.server = server
        self.errors = errors
        self.requests = requests
        self.expects_refusals = False
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))

    def _note_message(self, message):
        # The browser itself logs every refusal and every dropped connection.
        is_expected = self.expects_refusals and "Failed to load resource" in message.text
        if message.type == "error" and not is_expected:
            self.errors.append(message.text)

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def in_another_tab(self, beneath=""):
        """Its errors and requests count as this screen's."""
        tab = Screen(self.page.context.new_page(), self.server, self.errors, self.requests)
        tab.page.goto(self.page.url + beneath)
        tab.wait_until_drawn()
        return tab

    def wait_until_drawn(self):
        expect(self("#heading")).not_to_be_empty()

    def catch_up(self, game):
        version = game.view()["version"]
        expect(self("#moment")).to_have_attribute("href", re.compile(f"at={version}$"))

    def wait_for_a_receipt(self):
        self.page.wait_for_function(HAS_A_RECEIPT)

    def prompt(self, kind, seat=None):
        whose = f'[data-seat="{seat}"]' if seat else ""
        card = self(f'.prompt[data-kind="{kind}"]{whose}:not(.closed)')
        expect(card).to_be_visible()
        return card

    def panel(self, title):
        panel = self("details.panel", has=self.page.locator(f'> summary:text-is("{title}")'))
        if panel.get_attribute("open") is None:
            panel.locator("> summary").click()
        return panel

    def counter(self, piece):
        return self(f'.counter[data-pieces~="{piece}"]')

    def click_place(self, place):
        self("#board").scroll_into_view_if_needed()
        self.page.mouse.click(*self(f'[data-place="{place}"]').evaluate(BARE_POINT))

    def click_point(self, x, y):
        self.page.mouse.click(*self("#board").evaluate(ON_SCREEN, [x, y]))

    def serious_violations(self):
        found = Axe().run(self.page).response["violations"]
        return [
            (violation["id"], violation["nodes"][0]["html"])
            for violation in found
            if violation["impact"] in ("serious", "critical")
        ]

    def overflows_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > screen.width")


def press(where, name):
    where.get_by_role("button", name=name).first.click()


def play_until(game, kind, seat=None):
    """Bots play until the game asks this."""
    for _ in range(600):
        for prompt in game.view()["prompts"]:
            if prompt["kind"] == kind and seat in (None, prompt["seat"]):
                return prompt
        game.autoplay(1)
    raise AssertionError(f"Nobody was asked to {kind}")
