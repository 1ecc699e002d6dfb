"""The register of plays, its proofs, and its witnesses."""

import json
import subprocess
import time
from base64 import b64decode, b64encode
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

import pytest

from domain.record.checkpoints import Checkpoint, Signer
from domain.record.cosignatures import signed_message
from domain.record.proofs import Log, is_consistent
from domain.record.register import WholeRegister, name_of_register
from domain.record.tree import Tree, root_from_proof
from service.api.witness import WitnessOffice
from service.store.keyring import Keyring
from tests.server import WHITECELL, Server, environment

HOST = Signer(bytes(32))
LEAVES = [b"d%d" % n for n in range(12)]


def root_of(start, stop):
    return Tree().extended(LEAVES[start:stop]).root


def test_the_proofs_are_those_of_the_worked_example_in_rfc_6962():
    log = Log(LEAVES)
    c, d, g, i, j = root_of(2, 3), root_of(3, 4), root_of(0, 2), root_of(4, 6), root_of(6, 7)
    k, right = root_of(0, 4), root_of(4, 7)
    assert [log.consistency(old, 7) for old in (3, 4, 6)] == [[c, d, g, right], [right], [i, j, k]]
    assert [log.inclusion(index, 7) for index in (3, 6)] == [[c, g, right], [i, k]]


def test_every_proof_holds_and_no_damaged_one_does():
    log = Log(LEAVES)
    for old, size in combinations(range(1, 13), 2):
        trees, proof = [(n, root_of(0, n)) for n in (old, size)], log.consistency(old, size)
        assert root_from_proof(LEAVES[old], old, size, log.inclusion(old, size)) == trees[1][1]
        assert is_consistent(*trees, proof)
        assert not any(
            is_consistent(*trees, bad)
            for bad in (proof[1:], [*proof, proof[0]], [bytes(32), *proof[1:]])
        )
        assert not is_consistent((old, root_of(1, old + 1)), trees[1], proof)


def test_the_message_that_is_cosigned_is_the_specifications_example():
    text = "example.com/behind-the-sofa\n20852163\nCsUYapGGPo4dkMgIAUqom/Xajj7h2fB2MPA3j2jxq2I=\n"
    start = b64decode("jWbPPwAAAABkGFDL")  # Of its cosignature: a key's id, and then the time.
    assert (
        signed_message(text, int.from_bytes(start[4:]))
        == f"cosignature/v1\ntime 1679315147\n{text}".encode()
    )


def test_a_witness_answers_as_the_protocol_says(tmp_path):
    def ask(old, size, leaves=LEAVES, signer=HOST, log=name_of_register(HOST.verifier)):  # noqa: B008
        note = signer.sign(Checkpoint(log, size, Log(leaves).root(size)))
        proof = [b64encode(node).decode() for node in Log(leaves).consistency(min(old, size), size)]
        office = WitnessOffice("example.org/w", tmp_path, [HOST.verifier])  # As after a restart.
        reply = office.add_checkpoint("\n".join([f"old {old}", *proof, "", note]))
        assert bool(office.cosigner.key.line_in(note + reply.body.decode())) == (
            reply.status_code == 200
        )
        return reply

    assert ask(0, 3).status_code == 200
    behind = ask(0, 7)
    assert (behind.status_code, behind.body, behind.headers["content-type"]) == (
        409,
        b"3\n",
        "text/x.tlog.size",
    )
    refused = [
        ask(3, 7, log="other"),
        ask(3, 7, signer=Signer(bytes(31) + b"1")),
        ask(3, 2),
        ask(3, 7, LEAVES[::-1]),
        ask(3, 3, LEAVES[::-1]),
    ]
    assert [each.status_code for each in refused] == [404, 403, 400, 422, 409]
    assert ask(3, 7).status_code == 200


@contextmanager
def a_witness(folder, key):
    command = [*WHITECELL, "witness", "example.org/w", "--key", key, "--port", "0", "--json"]
    with subprocess.Popen(command, env=environment(folder), stdout=subprocess.PIPE) as process:
        try:
            told = json.loads(process.stdout.readline())
            yield f"{told['key']}@{told['url']}"
        finally:
            process.terminate()


def once_cosigned(server):
    give_up = time.monotonic() + 60
    while time.monotonic() < give_up:
        register = server.call("GET", "/v1/register").json()
        if [Checkpoint.of(each).size for each in register["checkpoints"]] == [
            len(register["entries"])
        ] * 2:
            return register
        time.sleep(0.2)
    raise AssertionError("The witness never cosigned")


@pytest.mark.both_databases
def test_a_play_cannot_be_hidden_from_an_auditor_who_trusts_a_witness(
    settings, whitecell, tmp_path
):
    key = whitecell("key", "--json").json["key"]
    with a_witness(tmp_path / "witness", key) as witness:
        with Server(settings, WHITECELL_WITNESSES=witness) as server:
            welcome = server.new_game(play=True)
            earlier = once_cosigned(server)
            unwelcome = server.new_game(play=True)
            register = once_cosigned(server)
            Path("game.jsonl").write_bytes(welcome.record())

        def listed(register):
            Path("register.json").write_text(json.dumps(register))
            return whitecell(
                "register",
                "register.json",
                "--scenario",
                "waterloo",
                "--key",
                key,
                "--witness",
                witness,
                "--json",
            )

        honest = listed(register)
        assert (honest.status, [play["game"] for play in honest.json["plays"]]) == (
            0,
            [welcome.id, unwelcome.id],
        )
        found = whitecell(
            "verify", "game.jsonl", "--register", "register.json", "--witness", witness
        )
        assert (found.status, "one of 2 plays" in " ".join(found.out.split())) == (0, True)

        assert "has seen 4 entries" in listed(earlier).json["faults"][0]
        assert (
            "not those that were signed"
            in listed(register | {"entries": register["entries"][:2]}).json["faults"][0]
        )
        without = WholeRegister.model_validate(register).entries[2:]
        signer = Keyring.read(settings.key_file).signer
        note = signer.sign(
            Checkpoint(
                name_of_register(signer.verifier), 2, Log(each.leaf for each in without).root(2)
            )
        )
        assert (
            listed(register | {"entries": register["entries"][2:], "checkpoints": [note]}).status
            == 1
        )
        assert whitecell("verify", "game.jsonl", "--register", "register.json").status == 1

    with Server(settings, WHITECELL_WITNESSES=witness) as server:
        Path("game.jsonl").write_bytes(server.new_game(play=True).record())
    assert [
        whitecell("verify", "game.jsonl", *more).status for more in ((), ("--witness", witness))
    ] == [0, 3]


def test_a_record_that_is_in_no_register_is_not_verified(server):
    *lines, trailer = server.new_game(play=True).record().splitlines()
    bare = json.dumps(json.loads(trailer) | {"register": []}).encode()
    assert (
        server.call("POST", "/v1/audits", content=b"\n".join([*lines, bare])).json()["verdict"]
        == "incomplete"
    )
