"""A facilitator and a player who sign in, and a player who asks to be told of their move."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, press
from tests.members.cells import Room
from tests.members.post import post_office
from tests.members.provider import provider
from tests.postgres import eventually

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with provider() as serve, post_office() as post:
        folder = tmp_path_factory.mktemp("site")
        with serve(
            folder, **post.variables | {"WHITECELL_URL": "", "WHITECELL_NOTIFY_AFTER": "0"}
        ) as server:
            server.post = post
            yield server


def sign_in(screen, person):
    screen.page.get_by_label("Person").fill(person)
    at_the_provider = urlsplit(screen.page.url).netloc
    press(screen.page, "Continue")
    screen.page.wait_for_url(lambda url: at_the_provider not in url)
    screen.requests[:] = [url for url in screen.requests if at_the_provider not in url]


def seated(site, devices):
    room = Room.opened_on(site)
    room.join("Pam", "north", "chief")
    phone = devices(site, f"/join/{room.id}#{room.tokens['Pam']}", PHONE)
    phone.wait_until_drawn()
    return room, phone


def choose(phone, entry):
    phone("#more").click()
    phone("#entries").get_by_text(entry).click()


def test_a_facilitator_signs_in_makes_a_game_and_signs_out(site, devices):
    laptop = devices(site, "/")
    laptop.page.get_by_role("link", name="Sign in with your organisation").click()
    sign_in(laptop, "fay")
    laptop('a[href="/new/waterloo"]').click()
    press(laptop.page, "Create the game")
    expect(laptop('[data-seat="french"] .qr')).to_be_visible()
    laptop.page.get_by_role("link", name="Games").click()
    expect(laptop(".games .game")).to_have_count(1)
    assert laptop.violations() == []
    press(laptop.page, "Sign out")
    expect(laptop.page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_seat_that_is_kept_with_an_account_opens_on_another_device(site, devices):
    room, phone = seated(site, devices)
    choose(phone, "Keep this seat")
    sign_in(phone, "pam")
    expect(phone("main")).to_contain_text("North · Chief, in The ford")
    press(phone.page, "Keep it with my account")
    expect(phone(".my-seats")).to_contain_text("North · Chief")
    expect(phone(".my-seats .tag")).to_have_text("Move 1 · Planning")
    assert (phone.violations(), phone.overflows_sideways()) == ([], False)

    laptop = devices(site, "/")
    laptop.expects_refusals = True
    laptop.page.goto(f"{site.url}/games/{room.id}/north")  # As a notice's link would.
    laptop.page.get_by_role("link", name="Sign in with your organisation").click()
    sign_in(laptop, "pam")
    laptop.wait_until_drawn()
    assert laptop.page.url == f"{site.url}/games/{room.id}/north"


def test_a_member_asks_to_be_told_and_then_stops_it(site, devices):
    room, phone = seated(site, devices)
    phone.expects_refusals = True
    choose(phone, "Notifications")
    phone.page.get_by_label("E-mail address").fill("pam@example.org")
    phone.page.get_by_label("Chat webhook").fill("http://127.0.0.1:1/hook")
    press(phone.page, "Save")
    expect(phone(".refusal")).to_contain_text(f"must be at {site.post.chat_url}")
    phone.page.get_by_label("Chat webhook").clear()
    phone.page.get_by_label("A deadline is near").uncheck()
    press(phone.page, "Save")
    assert eventually(site.post.headlines) == [("pam", "It's your move")]
    assert (phone.violations(), phone.overflows_sideways()) == ([], False)

    press(phone.page, "Stop all notices")
    expect(phone("#saved")).to_contain_text("forgotten")
    assert room.get("Pam", "/me/notifications")["preferences"]["email"] is None
