"""What the pages' routes allow and refuse. `tests/browser` uses the pages themselves."""

import httpx
import pytest

from tests.server import Server

pytestmark = pytest.mark.both_databases

NOTE = {"type": "note", "text": "Hello"}


@pytest.fixture
def game(server):
    return server.new_game()


@pytest.fixture
def french(server, game):
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        browser.post("/join", json={"game": game.id, "token": game.tokens["french"]})
        yield browser


def test_a_cookie_opens_only_its_own_seats_pages(french, game):
    assert french.get(f"/games/{game.id}/french").status_code == 200
    stolen = {"Cookie": f"whitecell-seat={game.tokens['french']}"}
    for path in ("/umpire", "/allies/live", "/umpire/api/events", "/umpire/seats"):
        assert french.get(f"/games/{game.id}{path}", headers=stolen).status_code == 401
    for path in ("/seats", "/briefs", "/live?as=allies", "/reel?as=umpire", "/api/notebook"):
        assert french.get(f"/games/{game.id}/french{path}").status_code == 403
    assert french.get("/new/waterloo").status_code == 401


def test_no_page_shows_another_seats_secrets(french, game):
    game.autoplay(8)
    pages = ("", "/projector", "/live", "/reel")
    everything = "".join(french.get(f"/games/{game.id}/french{path}").text for path in pages)
    assert "You are Napoleon" in everything
    assert [s for s in ("bulow", "You are Wellington", "Strength") if s in everything] == []
    assert "You are Napoleon" not in french.get(f"/games/{game.id}/french/projector").text


@pytest.mark.parametrize(
    ("scenario", "turn"), [("harbour-blackout", "Morning"), ("waterloo", "Round\xa01")]
)
def test_a_fact_has_the_games_own_name_for_its_turn(server, scenario, turn):
    game = server.new_game(scenario)
    game.answer("umpire", True)
    game.send("umpire", type="ruling", reason="News", effects=[{"fact": "It rains"}])
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        browser.post("/join", json={"game": game.id, "token": game.tokens["umpire"]})
        frame = browser.get(f"/games/{game.id}/umpire/live").json()
    assert frame["parts"][frame["slots"]["facts"][0]].endswith(f">{turn}</a></li>")


def test_a_study_offers_an_unnamed_game_by_its_scenarios_name(server):
    game = server.new_game("strait-crisis")
    assert f'"{game.id}">Crisis in the Serrin Strait · ' in server.call("GET", "/studies").text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
    ],
)
def test_a_post_from_another_site_is_refused(french, game, headers, status):
    reply = french.post(f"/games/{game.id}/french/api/commands", json=NOTE, headers=headers)
    assert reply.status_code == status
    assert "default-src 'none'" in reply.headers["content-security-policy"]


def test_a_person_without_a_link_is_told_what_to_do(server, game):
    reply = server.call("GET", f"/games/{game.id}/french", None, {"Accept": "text/html"})
    assert (reply.status_code, "Open your join link" in reply.text) == (401, True)


@pytest.mark.parametrize(("path", "status"), [("/nothing", 404), ("/?page=two", 422)])
def test_a_wrong_address_gets_a_page_in_a_browser_and_a_problem_elsewhere(server, path, status):
    shown = server.call("GET", path, headers={"Accept": "text/html"})
    assert (shown.status_code, "<p>There is no page at this" in shown.text) == (status, True)
    assert server.call("GET", path).json()["status"] == status


@pytest.mark.long
def test_the_demo_has_finished_games_a_branch_and_a_game_to_play_and_loads_once(tmp_path):
    server = Server(tmp_path, "--demo")
    try:
        games = server.call("GET", "/v1/games").json()
        server.stop()
        server.start()
        assert server.call("GET", "/v1/games").json() == games
    finally:
        server.stop()
    assert len([game for game in games if game["parent"]]) == 1
    assert [game["name"][:9] for game in games if not game["ended"]] == ["Your turn"]
