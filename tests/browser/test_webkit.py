"""What a team does on an iPhone, in WebKit, over HTTPS with a certificate made on the spot."""

import pytest

from scenarios.loading.loader import shipped_ids
from tests.browser.screens import play_until
from tests.browser.webkit import webkit_phone
from tests.machines import ON_WIFI, WIFI, server_where


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with server_where(tmp_path_factory.mktemp("laptop"), ON_WIFI, "--host", "0.0.0.0") as server:
        yield server


@pytest.fixture(scope="module")
def phone(laptop):
    with webkit_phone() as opened:
        yield opened


def join(phone, game, seat):
    phone.driver.get(f"https://{WIFI}:{game.server.port}/join/{game.id}#{game.tokens[seat]}")
    phone.until(lambda: phone.value_of("document.getElementById('heading')?.textContent"))


def test_a_phone_joins_hears_of_its_turn_and_argues(laptop, phone):
    game = laptop.new_game()
    join(phone, game, "allies")
    play_until(game, "argue", "allies")
    phone.shown('.prompt[data-kind="argue"] input').send_keys("The guards stand up")
    phone.shown('.prompt[data-kind="argue"] textarea').send_keys("The ridge hid them")
    phone.tap('.prompt[data-kind="argue"] button', "Send")
    phone.until(lambda: "The guards stand up" in str(game.get("umpire", "/arguments")))
    phone.tap('#rail [data-opens="story"]')
    phone.shown("#log", "The guards stand up")
    phone.assert_sound()


@pytest.mark.long
def test_private_news_covers_a_phone_which_then_outlives_a_restart(laptop, phone):
    game = laptop.new_game()
    play_until(game, "argue", "french")
    join(phone, game, "allies")
    laptop.stop()
    laptop.start()
    game.send("umpire", type="ruling", reason="A spy reports", audience=["allies"])
    news = phone.shown("#news", "A spy reports")
    assert news.rect["height"] == phone.value_of("innerHeight")
    phone.tap("#news button", "Got it")
    phone.until(lambda: not news.is_displayed())
    phone.assert_sound()


@pytest.mark.seeded
@pytest.mark.long
def test_the_games_fit_a_phone(laptop, phone, soak):
    for scenario in shipped_ids() if soak else ("fight-for-libya", "harbour-blackout"):
        game = laptop.new_game(scenario)
        game.autoplay(12)
        join(phone, game, next(iter(game.tokens)))
        if phone.value_of("!document.getElementById('news').hidden"):
            phone.tap("#news button", "Got it")
        for panel in ("stage", "story", "panel-brief", "panel-messages", "play"):
            phone.tap(f'#rail [data-opens="{panel}"]')
            phone.shown(f"#{panel}")
            phone.assert_sound()
