"""Signing in through a provider, and what an account may then open."""

import re
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest

from domain.errors import Malformed
from service.access import accounts
from service.application import Whitecell
from service.settings import ProviderSettings, Settings
from service.store import backups
from tests.members.cells import Room
from tests.members.provider import provider
from tests.operations.test_access import BODIES, PLAN, routes_of_the_app
from tests.postgres import free_port
from tests.server import Hosted

WATERLOO = {"scenario": "waterloo", "seed": 1}


@pytest.fixture(scope="module")
def serve():
    with provider(servers=6) as start:
        yield start


@pytest.fixture(scope="module")
def site(tmp_path_factory, new_settings, serve):
    with serve(new_settings(tmp_path_factory.mktemp("accounts"))) as server:
        yield server


@pytest.fixture
def browser(site):
    """Each is a new device."""
    with ExitStack() as stack:

        def opened(person=None, server=site):
            client = httpx.Client(base_url=server.url, trust_env=False, timeout=60)
            if person:
                assert client.get(way_back(client, person)).status_code == 307
            stack.callback(client.close)
            return client

        yield opened


def way_back(client, person, then="/"):
    """From the provider, once its form has been filled in."""
    form = client.get("/sign-in", params={"next": then}, follow_redirects=True).url
    signed_in = client.post(form, data={"person": person})
    return client.get(signed_in.headers["location"]).headers["location"]


def listed(client):
    return re.findall(r'href="(/(?:games|open)/[^"]+)"', client.get("/").text)


def join(client, room, name, seat):
    room.join(name, seat)
    return client.post("/join", json={"game": room.id, "token": room.tokens[name]}).json()["next"]


@pytest.mark.both_databases
def test_facilitators_own_their_games_and_branches_and_no_others(site, browser, database):
    fay, gil, same_key = browser("fay"), browser("gil"), {"Idempotency-Key": "the-same"}
    hers = Hosted(site, fay.post("/v1/games", json=WATERLOO, headers=same_key))
    his = Hosted(site, gil.post("/v1/games", json=WATERLOO, headers=same_key))
    hers.autoplay(3)
    branch, admins = hers.branch(hers.view()["version"]), site.new_game()
    games = [hers.id, branch.id, his.id, admins.id]

    for client, own in ((browser("fay"), games[:2]), (gil, [his.id])):
        assert [game["id"] for game in client.get("/v1/games").json()] == own
        assert listed(client) == [f"/open/{game}" for game in own]
        assert [
            game for game in games if f"/open/{game}" in client.get(f"/?find={game}").text
        ] == own
        for path in ("/games/{}/french", "/games/{}/umpire/seats", "/v1/games/{}/seats"):
            assert [game for game in games if client.get(path.format(game)).is_success] == own
    beside = f"/games/{his.id}/umpire/api/comparisons"
    assert gil.post(beside, json={"game": hers.id}).status_code == 401


def test_every_route_of_another_game_and_of_the_admin_is_shut_to_an_account(site, browser):
    for_anybody = "/ /healthz /readyz /join /join/{id} /docs /openapi.json /static/document.css"
    for_anybody += " /studies/{study}/join /studies/{study}/leave"
    for_facilitators = """
        /v1/games /v1/scenarios /v1/scenario-schema /v1/scenarios/{scenario}/forces /new/{scenario}
        /v1/uploads/checks /v1/uploads/games /v1/uploads/paper-games /pictures/{scenario}
        /own /own/preview /paper /editor /editor/check /v1/studies /v1/uploads/studies
        /studies /studies/new /studies/drafts
    """
    game = Hosted(site, browser("quin").post("/v1/games", json=WATERLOO))
    for person, expected in (("gil", for_anybody + for_facilitators), ("pam", for_anybody)):
        client, let_in = browser(person), set()
        for method, path in routes_of_the_app():
            url = path.replace("{id}", game.id).replace("{chair}", "umpire")
            is_long_work = (person, path) == ("gil", "/v1/demo-studies")
            if not (path.startswith("/sign-") or is_long_work):
                body = BODIES.get(path.rpartition("/")[2], {})
                reply = client.request(method, re.sub("{.*?}", "waterloo", url), json=body)
                let_in |= set() if reply.status_code in (401, 403) else {path}
        assert let_in == set(expected.split())


def test_a_facilitator_has_their_own_studies_and_owns_their_plays(site, browser):
    fay, other = browser("fay"), browser("gil")
    study = f"/v1/studies/{fay.post('/v1/studies', json={'plan': PLAN}).json()['id']}"
    [game] = fay.post(f"{study}/plays", json={"plays": 1}).json()["games"]
    seats, from_it = f"/v1/games/{game}/seats", {"scenario": "", "branch": {"game": game, "at": 1}}
    assert [each.get(path).status_code for each in (fay, other) for path in (study, seats)] == [
        200,
        200,
        401,
        401,
    ]
    assert other.get("/v1/studies").json() == []
    assert other.post("/v1/studies", json={"plan": PLAN | from_it}).status_code == 401


def test_an_address_that_the_provider_has_not_verified_makes_no_facilitator(browser):
    assert browser("unverified").post("/v1/games", json=WATERLOO).status_code == 403


def test_a_member_opens_their_seat_on_a_new_device_until_they_are_removed(site, browser):
    room = Room.opened_on(site)
    chair = join(browser("pam"), room, "Pam", "north")
    phone = browser("pam")
    assert chair in listed(phone)
    assert phone.get(f"{chair}/api/me").json()["member"]["id"] == room.ids["Pam"]
    assert phone.get(f"/games/{room.id}/south").status_code == 401
    assert browser("gil").get(chair).status_code == 401

    room.change("umpire", "Pam", seat="south")
    assert phone.get(f"/games/{room.id}").headers["location"] == f"/games/{room.id}/south"
    assert phone.get(chair).status_code == 401
    room.change("umpire", "Pam", status="removed")
    refused = phone.get(f"/games/{room.id}/south")
    assert (refused.status_code, "You have been removed" in refused.text) == (401, True)
    assert room.id not in str(listed(phone))


def test_a_members_home_says_when_a_secret_decision_is_theirs(site, browser):
    room = Room.opened_on(site)
    assert room.view("north")["prompts"]
    assert not room.view("observer")["prompts"]
    join(pam := browser("pam"), room, "Pam", "north")
    assert re.search(r"Waiting for <b>.*North</b>", pam.get("/").text)


def test_signing_out_ends_the_session_and_not_only_the_cookie(browser):
    fay, copy = browser("fay"), browser()
    copy.cookies = fay.cookies
    assert copy.get("/v1/games").is_success
    fay.post("/sign-out")
    assert copy.get("/v1/games").status_code == 401


def test_signing_out_ends_the_accounts_streams(site, browser):
    fay = browser("fay")
    game = Hosted(site, fay.post("/v1/games", json=WATERLOO))
    after = {"after": game.view()["version"]}
    with fay.stream("GET", f"/games/{game.id}/umpire/api/stream", params=after) as stream:
        game.send("umpire", type="note", text="Before")
        lines = stream.iter_lines()
        assert any("NoteMade" in line for line in lines)
        fay.post("/sign-out")
        game.send("umpire", type="note", text="Afterwards")
        assert "".join(lines) == ""


def test_a_sign_in_counts_only_once_and_in_the_browser_that_began_it(browser):
    own, other = browser(), browser()
    link = way_back(own, "fay", "//elsewhere.example.org")
    assert other.get(link).status_code == 401
    assert own.get(link).headers["location"] == "/"
    assert own.get(link).status_code == 401
    declined = other.get(way_back(other, "a stranger"))
    assert (declined.status_code, "access_denied" in declined.text) == (401, True)
    assert other.get("/v1/games").status_code == 401


@pytest.mark.long
def test_an_erased_account_and_a_restored_seat_open_nothing(tmp_path, serve, browser):
    settings, restored = Settings(tmp_path / "data"), Settings(tmp_path / "restored")
    with serve(settings) as server:
        room, quin = Room.opened_on(server), browser("quin", server)
        chair = join(browser("pam", server), room, "Pam", "north")
        assert quin.post("/v1/games", json=WATERLOO).is_success
        assert server.call("PUT", "/v1/erasure", json={"name": "quin@example.org"}).is_success
        assert quin.get("/v1/games").status_code == 401
        assert browser("pam", server).get(chair).is_success
        backups.back_up(settings, tmp_path / "backup")
    assert not any(b"Varga" in file.read_bytes() for file in settings.data.iterdir())
    backups.restore(restored, tmp_path / "backup")
    with serve(restored) as server:
        pam = browser("pam", server)
        assert (listed(pam), pam.get(chair).status_code) == ([], 401)


def test_a_session_ends_by_itself(tmp_path, monkeypatch):
    given = ProviderSettings("https://id.example.org", "whitecell", None, "")
    claims = {"iss": given.issuer, "sub": "fay"}
    with Whitecell(Settings(tmp_path, provider=given)) as app:
        assert app.accounts.signed_in(app.accounts.sign_in(claims)).name == "fay"
        monkeypatch.setattr(accounts, "SESSION_LIFE", timedelta(seconds=-1))
        assert app.accounts.signed_in(app.accounts.sign_in(claims)) is None


def test_a_provider_that_is_down_stops_only_signing_in(tmp_path, serve):
    with serve(tmp_path, WHITECELL_OIDC_ISSUER=f"http://127.0.0.1:{free_port()}") as server:
        assert server.call("GET", "/sign-in", None).status_code == 503
        assert server.new_game().view()["seat"] == "umpire"


def test_a_server_with_no_provider_offers_no_accounts(server):
    assert "/sign-in" not in server.call("GET", "/", None).text
    assert server.call("GET", "/sign-in", None).status_code == 404


@pytest.mark.parametrize(
    ("issuer", "cause"), [("http://id.example.org", "https://"), ("https://id.example.org", "both")]
)
def test_a_provider_must_be_encrypted_and_given_whole(monkeypatch, issuer, cause):
    monkeypatch.setenv("WHITECELL_OIDC_ISSUER", issuer)
    with pytest.raises(Malformed, match=cause):
        Settings.from_environment()
