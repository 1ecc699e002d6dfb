"""Real browsers. Every test fails on a console error, or on a request to any other host."""

import shutil
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import LAPTOP, TOUCHED, Screen
from tests.server import ADMIN_TOKEN

QUIET = ["--disable-quic", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=30_000)


PROGRAMS = {
    # The shell is the same engine without the window, which is most of the cost of a device.
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
SETTINGS = {"chromium": {"args": QUIET}, "firefox": {"channel": "moz-firefox"}}


def program_of(engine):
    path = next(filter(None, map(shutil.which, PROGRAMS[engine])), None)
    return path or pytest.skip(f"{engine} is not installed, so the pages are not tested in it")


def pytest_generate_tests(metafunc):
    """Firefox's turn is left to `make long`, unless the marker says `always`."""
    if marker := metafunc.definition.get_closest_marker("both_browsers"):
        second = pytest.param(
            "firefox", marks=() if marker.kwargs.get("always") else pytest.mark.long
        )
        metafunc.parametrize("engine", ["chromium", second])


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def launch(downloads):
    with sync_playwright() as playwright, ExitStack() as browsers:

        @cache
        def launched(engine):
            browser = playwright[engine].launch(
                executable_path=program_of(engine), downloads_path=downloads, **SETTINGS[engine]
            )
            return browsers.enter_context(closing(browser))

        yield launched


@pytest.fixture
def devices(launch, engine):
    """Opens a link on a device of its own."""
    browser, screens = launch(engine), []

    def open_link(server, link, size=LAPTOP, name=None, role=None):
        """An invitation asks for a `name`."""
        is_phone = size["width"] < 600 and engine == "chromium"
        context = browser.new_context(
            viewport=size,
            is_mobile=is_phone,
            has_touch=is_phone,
            ignore_https_errors=server.url.startswith("https:"),  # Its owner taps "Proceed".
        )
        context.add_init_script(path=Path(__file__).with_name("older_safari.js"))
        screen = Screen(context.new_page(), server, errors=[], requests=[])
        screens.append(screen)
        if is_phone:
            TOUCHED.add(screen.page)
        screen.page.goto(server.url + link)
        if name:
            screen.join_as(name, role)
        if "#" in link:
            screen.page.wait_for_url(lambda url: "/join" not in url)
        return screen

    yield open_link
    for screen in screens:
        screen.page.context.close()
    for screen in screens:
        assert screen.errors == []
        fetched = (url for url in screen.requests if not url.startswith(("blob:", "data:")))
        assert {urlsplit(url).netloc for url in fetched} == {urlsplit(screen.server.url).netloc}


@pytest.fixture
def join(devices):
    def as_seat(game, seat, size=LAPTOP):
        screen = devices(game.server, f"/join/{game.id}#{game.tokens[seat]}", size)
        screen.wait_until_drawn()
        return screen

    return as_seat


@pytest.fixture
def admin(devices, server):
    return devices(server, f"/join#{ADMIN_TOKEN}")
