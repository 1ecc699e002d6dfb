"""The pages, served by a machine with its own table of file types and its own networks."""

from io import BytesIO
from zipfile import ZipFile

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.screens import PHONE, press
from tests.machines import server_where, with_adapters, with_every_file_as_plain_text
from tests.members.cells import Room
from tests.server import ADMIN_TOKEN, ROOT

pytestmark = pytest.mark.long

TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
LAPTOP_ADAPTERS = with_adapters(tun0="10.8.0.6", wlan0="192.168.1.20", docker0="172.17.0.1")


def test_the_systems_table_of_file_types_changes_nothing(tmp_path, join):
    with server_where(tmp_path, with_every_file_as_plain_text(tmp_path)) as server:
        game = server.new_game()
        files = (ROOT / "service/web").glob("static/**/*")
        expected = {
            f"/{file.relative_to(ROOT / 'service/web')}": TYPES[file.suffix]
            for file in files
            if file.suffix in TYPES
        }
        expected |= {"/docs": "text/html", "/openapi.json": "application/json"}
        served = {path: server.call("GET", path).headers["content-type"] for path in expected}
        assert {path: kind.partition(";")[0] for path, kind in served.items()} == expected

        for file in ("report?format=docx", "tables"):
            reply = game.call("analyst", "GET", f"/{file}")
            assert "openxmlformats" in reply.headers["content-type"]
            assert b"text/plain" not in ZipFile(BytesIO(reply.content)).read("[Content_Types].xml")
        join(game, "french").page.close()


def test_a_page_whose_script_does_not_load_says_so(server, devices):
    screen = devices(server, "/join", PHONE)
    notice = screen.page.get_by_text("This page has not started")
    expect(notice).to_be_hidden()
    screen.page.route("**/join.js", lambda route: route.fulfill(content_type="text/plain", body=""))
    screen.page.reload()
    expect(notice).to_be_visible()
    expect(notice).to_be_in_viewport()
    assert "MIME type" in screen.errors.pop()


def assert_first_code_is(screen, link, where):
    drawn = screen(f"{where} .qr path[stroke]").first.get_attribute("d")
    assert f'd="{drawn}"' in segno.make(link, error="m").svg_inline(border=2)


def test_codes_carry_the_likely_address_until_the_umpire_picks_another(tmp_path, join):
    with server_where(tmp_path, LAPTOP_ADAPTERS, "--host", "0.0.0.0") as server:
        game = server.new_game()
        french = f":{server.port}/join/{game.id}#{Room(game).invitations['french']}"
        umpire = join(game, "umpire")
        umpire.page.goto(f"{server.url}/games/{game.id}/umpire/seats")
        link = umpire('[data-seat="french"]').get_by_label("Join link")
        expect(link).to_have_value(f"https://192.168.1.20{french}")

        umpire.page.get_by_label("Network").select_option("10.8.0.6")
        expect(link).to_have_value(f"https://10.8.0.6{french}")
        assert_first_code_is(umpire, f"https://10.8.0.6{french}", '[data-seat="french"]')
        umpire.page.get_by_role("link", name="Print the briefs").click()
        assert_first_code_is(umpire, f"https://10.8.0.6{french}", ".handout")
        umpire.page.close()


def test_the_likely_network_is_the_one_offered_to_the_room(tmp_path, devices):
    with server_where(tmp_path, LAPTOP_ADAPTERS) as server:
        game = server.new_game()
        admin = devices(server, f"/join#{ADMIN_TOKEN}")
        for page in ("briefs", "seats"):
            admin.page.goto(f"{server.url}/games/{game.id}/umpire/{page}")
            expect(admin("#way-in")).to_contain_text("don't reach the room yet")
            expect(admin.page.get_by_label("Network")).to_have_value("192.168.1.20")
        # The address is made up, so the server is never asked to listen there.
        admin.page.route("**/room", lambda route: route.fulfill(status=204))
        with admin.page.expect_navigation(), admin.page.expect_request("**/room") as asked:
            press(admin.page, "Let the room in")
        assert asked.value.post_data_json == {"address": "192.168.1.20"}
        admin.page.close()
