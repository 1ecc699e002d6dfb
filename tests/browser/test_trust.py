"""A page signs, shares in the dice and watches, and the checker in one file checks it all."""

import json

from playwright.sync_api import expect

from domain.record.checkpoints import Checkpoint
from service.store import backups
from service.store.keyring import Keyring
from tests.browser.screens import PHONE, Screen
from tests.server import Server
from tests.trust.test_dishonest_host import ended, last, shared_game, throw


def test_a_phone_signs_and_shares_in_the_dice_and_the_offline_checker_agrees(
    server, join, launch, whitecell, tmp_path
):
    game = shared_game(server)
    phone = join(game, "norvane", PHONE)
    with phone.page.expect_response("**/pledges/*"):
        phone.page.reload()
    with phone.page.expect_response("**/numbers/*"):
        throw(game)
    phone.prompt("argue").get_by_role("button", name="Pass").click()
    phone.wait_for_a_receipt()
    assert [len(number) for number in last(game, "DiceRevealed")["numbers"]] == [64]
    expect(phone(".trust-warning")).to_have_count(0)
    receipt = game.send("umpire", type="note", text="For the record")["receipt"]
    # The host has signed another history of the same length, for somebody else.
    forked = Checkpoint.of(receipt["checkpoint"])._replace(root=bytes(32))
    rival = receipt | {"checkpoint": Keyring.read(server.data / "server.key").signer.sign(forked)}
    record = ended(game).record()
    found = server.call("POST", "/v1/audits", content=record).json()
    assert (found["verdict"], found["senders"]["norvane"]["signed"]) == ("verified", 1)

    whitecell("checker")
    page = launch("chromium").new_context(offline=True, color_scheme="dark").new_page()
    page.set_viewport_size(PHONE)
    page.goto((tmp_path / "checker.html").as_uri())
    page.get_by_label("verifier key").fill(found["key"])
    faces = json.dumps(last(game, "DiceRolled")["faces"], separators=",:").encode()
    register = server.call("GET", "/v1/register").json()
    shorter = register | {"entries": register["entries"][:-1]}
    for files, words in (
        ({}, "Everything holds but the replay"),
        ({"record": record.replace(faces, b"[1]").decode()}, "does not match its leaf"),
        ({"receipts": json.dumps([receipt, rival])}, "A receipt covers another history"),
        ({"register": json.dumps(shorter)}, "leaves out or changes"),
    ):
        honest = {"record": record.decode(), "receipts": json.dumps(receipt, indent=1)}
        for name, text in (honest | {"register": json.dumps(register)} | files).items():
            file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
            page.set_input_files(f"#{name}", file)
        page.get_by_role("button", name="Check").click()
        expect(page.locator("#findings")).to_contain_text(words)
        expect(page.locator("#findings h2")).to_be_in_viewport()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert Screen(page, server, errors=[], requests=[]).violations() == []


def test_a_page_warns_when_the_server_goes_back_to_a_backup(settings, new_settings, join, tmp_path):
    with Server(settings) as server:
        game = shared_game(server)
        backups.back_up(settings, tmp_path / "copy")
        throw(game)
        phone = join(game, "norvane", PHONE)
        phone.expects_refusals = True
        phone.page.wait_for_function(
            "() => Object.keys(localStorage).some((key) => key.startsWith('seen/'))"
        )
        server.stop()
        restored = new_settings(tmp_path / "restored")
        backups.restore(restored, tmp_path / "copy", keep_links=True)
        server.environment["WHITECELL_DATA"] = str(restored.data)
        server.start()
        throw(game)
        expect(phone(".trust-warning")).to_contain_text("history has forked")
