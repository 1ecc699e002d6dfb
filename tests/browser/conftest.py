"""Real Chromium. Every test fails on a console error, or on a request to any other host."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import LAPTOP, Screen
from tests.server import ADMIN_TOKEN

QUIET = ["--disable-quic", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed, so the pages are not tested")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def devices(chromium):
    """Opens a link on a device of its own."""
    screens = []

    def open_link(server, link, size=LAPTOP):
        is_phone = size["width"] < 600
        context = chromium.new_context(viewport=size, is_mobile=is_phone, has_touch=is_phone)
        context.add_init_script(path=Path(__file__).with_name("older_safari.js"))
        screen = Screen(context.new_page(), server, errors=[], requests=[])
        screens.append(screen)
        screen.page.goto(server.url + link)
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
