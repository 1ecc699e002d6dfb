"""From what the terminal prints to a phone in its seat, with nothing known beforehand."""

import re
import ssl
import subprocess
from hashlib import sha256
from io import BytesIO
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import PHONE, press
from tests.machines import ON_WIFI, WIFI, machine_where
from tests.server import WHITECELL, environment


@pytest.fixture
def terminal(tmp_path):
    """Gives what the server next prints after some words."""
    variables = environment(tmp_path / "data") | machine_where(tmp_path, ON_WIFI)
    variables["WHITECELL_ADMIN_TOKEN"] = ""
    command = [*WHITECELL, "serve", "--port", "0"]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
        yield lambda words: next(s for s in server.stdout if words in s).partition(words)[2].strip()
        server.terminate()


def scanned(code):
    [found] = zxingcpp.read_barcodes(Image.open(BytesIO(code.screenshot())))
    return found.text


def opened(devices, link, *terms):
    origin = re.match(r"https?://[^/]+", link)[0]
    return devices(SimpleNamespace(url=origin), link.removeprefix(origin), *terms)


def test_a_phone_scans_the_code_and_takes_its_seat_over_https(terminal, devices):
    umpire = opened(devices, terminal("sign in as admin: "))
    umpire('a[href="/new/waterloo"]').click()
    press(umpire.page, "Create")
    expect(umpire("#way-in")).to_contain_text("don't reach the room yet")
    press(umpire.page, "Let the room in")
    expect(umpire("#way-in")).to_contain_text("Each phone will warn")
    expect(umpire('[data-seat="french"] .qr')).to_be_in_viewport(ratio=1)
    assert umpire.violations() == []

    link = scanned(umpire('[data-seat="french"] .qr'))
    address = urlsplit(link)
    assert (address.scheme, address.hostname) == ("https", WIFI)
    assert link.startswith(terminal("reach it at ") + "/join/")
    presented = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate((WIFI, address.port)))
    fingerprint = sha256(presented).digest().hex(" ").upper()
    assert terminal("fingerprint is ") == fingerprint
    expect(umpire(".fingerprint")).to_have_text(fingerprint)

    umpire.page.get_by_role("link", name="Print the briefs").click()
    umpire.page.emulate_media(media="print")
    expect(umpire("#way-in")).to_be_hidden()
    assert scanned(umpire(".handout .qr").first) == link
    expect(umpire(".handout .fingerprint").first).to_have_text(fingerprint)
    umpire.page.emulate_media(media="screen")

    phone = opened(devices, link, PHONE, "Ney")
    phone.wait_until_drawn()
    assert phone.page.url.endswith("/french")
    assert {cookie["secure"] for cookie in phone.page.context.cookies()} == {True}

    umpire.page.goto(umpire.page.url.removesuffix("/briefs"))
    expect(phone(".prompt[data-seat=french]")).to_have_count(0)
    press(umpire.prompt("start"), "Start")
    expect(phone(".prompt[data-seat=french]")).to_be_visible()
    for screen in (phone, umpire):
        screen.page.close()
