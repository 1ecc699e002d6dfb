"""A page, as a person uses it."""

import json
import re
from weakref import WeakSet

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scenarios.loading.loader import shipped_ids

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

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

# Firefox logs a font that was still on its way when the page was left (NS_BINDING_ABORTED).
LEFT_MID_FONT = re.compile("downloadable font: download failed .* status=2152398850")

HAS_A_RECEIPT = "() => Object.keys(localStorage).some((key) => key.includes('receipts'))"

TOUCHED = WeakSet()
"""The pages that are used with a finger."""


class Screen:
    def __init__(self, page, server, errors, requests):
        self.page = page
        self.server = server
        self.errors = errors
        self.requests = requests
        self.expects_refusals = False
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self._note_error(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))

    def _note_message(self, message):
        # The browser itself logs every refusal and every dropped connection.
        is_expected = self.expects_refusals and "Failed to load resource" in message.text
        if message.type == "error" and not is_expected:
            self._note_error(message.text)

    def _note_error(self, text):
        if not LEFT_MID_FONT.match(text or ""):
            self.errors.append(text)

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def in_another_tab(self, beneath=""):
        """Its errors and requests count as this screen's."""
        tab = Screen(self.page.context.new_page(), self.server, self.errors, self.requests)
        tab.page.goto(self.page.url + beneath)
        tab.wait_until_drawn()
        return tab

    def join_as(self, name, role=None):
        self.page.get_by_label("Your name").fill(name)
        if role:
            self.page.get_by_role("radio", name=role).check()
        self.page.get_by_role("button", name="Join", exact=True).click()

    def wait_until_drawn(self):
        expect(self("#heading")).not_to_be_empty()

    def catch_up(self, game):
        version = game.view()["version"]
        expect(self("#moment")).to_have_attribute("href", re.compile(f"at={version}$"))

    def wait_for_a_receipt(self):
        self.page.wait_for_function(HAS_A_RECEIPT)

    def prompt(self, kind, seat=None, id=None):
        whose = f'[data-seat="{seat}"]' if seat else ""
        which = f'[data-id="{id}"]' if id else ""
        card = self(f'.prompt[data-kind="{kind}"]{whose}{which}:not(.closed)')
        expect(card).to_be_attached()
        if not card.is_visible():
            self.go_to("Now")
        if (row := card.locator(".take-up")).is_visible():
            tap_or_click(row)
        return card

    def put_away_the_news(self):
        if self("#news").is_visible():
            press(self("#news"), "Got it")

    def go_to(self, title):
        """By the rail, where a phone has some of the panels under More."""
        tab = self("#rail [data-opens]", has=self.page.locator(f'span:text-is("{title}")'))
        if not tab.is_visible():
            tap_or_click(self("#more"))
            tap_or_click(self("#entries").get_by_text(title, exact=True))
        elif tab.get_attribute("aria-expanded") == "false":
            tap_or_click(tab)
        return self(f"#{tab.get_attribute('data-opens')}")

    def tool(self, title):
        """Opens one of the seat's own tools or actions from the palette."""
        self.page.keyboard.press("Control+k")
        entry = self("#entries li", has=self.page.get_by_text(title, exact=True))
        entry.click()
        card = self(".tool:visible", has=self.page.locator(f'h2:text-is("{title}")'))
        expect(card.locator("form")).to_be_visible()
        return card

    def action(self, title):
        """One of the seat's own, by its button in Now. An umpire with many has them in a list."""
        if not self("#play").is_visible():
            self.go_to("Now")
        if not (opener := self("#own-actions").get_by_text(title, exact=True)).is_visible():
            tap_or_click(self("#powers"))
            opener = self("#entries").get_by_text(title, exact=True)
        tap_or_click(opener)
        return self("#actions .tool:visible", has=self.page.locator(f'h2:text-is("{title}")'))

    def counter(self, piece):
        return self(f'.counter[data-pieces~="{piece}"]')

    def click_place(self, place):
        self.page.mouse.click(*self.bare_point(place))

    def bare_point(self, place):
        return self(f'[data-place="{place}"]').evaluate(BARE_POINT)

    def show_the_whole_map(self):
        press(self.page, "Show the whole map")
        self.wait_until_still()

    def wait_until_still(self):
        self.page.wait_for_function("() => !document.querySelector('.viewport').__transition")

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def click_point(self, x, y):
        self.page.mouse.click(*self("#board").evaluate(ON_SCREEN, [x, y]))

    def violations(self):
        """Of WCAG 2.2 at level AA, as far as axe can tell."""
        self.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        only = {"runOnly": WCAG_AA, "resultTypes": ["violations"]}
        found = Axe().run(self.page, options=only).response["violations"]
        return [(each["id"], node["html"][:200]) for each in found for node in each["nodes"][:2]]

    def overflows_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > screen.width")


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_or_click(control):
    control.tap() if control.page in TOUCHED else control.click()


def press(where, name):
    tap_or_click(where.get_by_role("button", name=name).first)


def play_until(game, kind, seat=None):
    """Bots play until the game asks this."""
    for _ in range(600):
        for prompt in game.view()["prompts"]:
            if prompt["kind"] == kind and seat in (None, prompt["seat"]):
                return prompt
        game.autoplay(1)
    raise AssertionError(f"Nobody was asked to {kind}")


def command_in(request):
    return json.loads(request.post_data_json["statement"])["command"]


def scenarios(*always):
    """Every shipped one. The others are left to `make long`."""
    return [
        pytest.param(each, marks=() if each in always else pytest.mark.long)
        for each in shipped_ids()
    ]
