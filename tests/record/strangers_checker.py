"""A checker written from docs/record.md alone. It imports nothing from whitecell.

It checks leaves, signatures, dice, cards and the register. Only replay needs the rules.
Usage: python strangers_checker.py RECORD KEY
"""

import hmac
import json
import sys
from base64 import b64decode
from hashlib import sha256
from pathlib import Path

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from rfc8785 import dumps as canonical


def hashed(*parts):
    return sha256(b"".join(parts)).digest()


def tag(purpose):
    return b"whitecell/1/" + purpose + b"\0"


def root_of(leaves):
    if len(leaves) == 1:
        return hashed(b"\0", leaves[0])
    half = 1 << (len(leaves) - 1).bit_length() - 1
    return hashed(b"\1", root_of(leaves[:half]), root_of(leaves[half:]))


def check_leaf(n, line):
    leaf, event = bytes.fromhex(line["leaf"]), line.get("event")
    if event is None:
        assert leaf[0] == 0, f"event {n} is public, but is left out"
        return
    flag = bytes([event["audience"] == "all"])
    due = flag + hashed(tag(b"event"), bytes.fromhex(line["salt"]), canonical(event))
    assert (event["n"], leaf) == (n, due), f"event {n} does not match its leaf"


def opened(note, key, log):
    text, signatures = note.split("\n\n")
    origin, size, root = text.split("\n")
    assert origin == f"whitecell/{log}", "the checkpoint is another log's"
    public = Ed25519PublicKey.from_public_bytes(public_part(key))
    public.verify(b64decode(signatures.split()[2])[4:], f"{text}\n".encode())
    return int(size), b64decode(root)


def public_part(key):
    return b64decode(key.split("+", 2)[2])[1:]


def tagged(purpose, text):
    return f"whitecell/2/{purpose}\0{text}".encode()


def digest(purpose, text):
    return hashed(tagged(purpose, text)).hex()


def check_signed(device, message, signature):
    raw = b64decode(signature)
    der = utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    public = ec.EllipticCurvePublicKey.from_encoded_point(
        ec.SECP256R1(), b64decode(device["public"])
    )
    public.verify(der, message, ec.ECDSA(hashes.SHA256()))


def check_devices(events, leaves):
    devices, previous, game = {}, {}, None
    for event in events:
        n, kind, data = event["n"], event["type"], event["data"]
        if kind in ("GameCreated", "GameBranched"):
            game = data["game"]
        if kind == "KeyEnrolled":
            assert data["key"] == digest("key", data["public"])[:32]
            devices[data["key"]] = data
        for pledge in data.get("pledges", ()):
            check_signed(
                devices[pledge["key"]],
                tagged("pledge", f"{game} {pledge['hash']}"),
                pledge["signature"],
            )
        if signed := data.get("signed"):
            device, said = devices[signed["key"]], json.loads(signed["statement"])
            check_signed(device, tagged("command", signed["statement"]), signed["signature"])
            assert said["seat"] == device["seat"] == data.get("entered_by", data["seat"])
            assert (said["game"], said["size"] < n) == (game, True)
            assert b64decode(said["root"]) == root_of(leaves[: said["size"]]), (
                f"event {n} saw another history"
            )
            assert len(events) < len(leaves) or said["previous"] == previous.get(signed["key"], "")
            previous[signed["key"]] = digest("command", signed["statement"])


def check_shared_dice(events):
    by_number, checked = {event["n"]: event["data"] for event in events}, 0
    for event in (each for each in events if each["data"].get("shared")):
        assert event["data"]["shared"] == event["cause"] + 1
        revealed = by_number[event["data"]["shared"]]
        called, numbers = by_number[revealed["call"]], revealed.get("numbers", [])
        assert digest("secret", revealed["secret"]) == called["commitment"]
        for number, pledge in zip(numbers, called.get("pledges", []), strict=True):
            assert number is None or digest("number", number) == pledge["hash"]
        message = tagged("shared", canonical(numbers).decode())
        check_draw(
            event["n"], event["data"], hmac.digest(revealed["secret"].encode(), message, "sha256")
        )
        checked += 1
    return checked


def climbed(node, index, size, proof):
    if size == 1:
        assert not proof
        return node
    half, (*below, sibling) = 1 << (size - 1).bit_length() - 1, proof
    if index < half:
        return hashed(b"\1", climbed(node, index, half, below), b64decode(sibling))
    return hashed(b"\1", b64decode(sibling), climbed(node, index - half, size - half, below))


def check_register(attestation, key, leaves):
    size, root = opened(attestation["checkpoint"], key, f"register-{public_part(key).hex()[:32]}")
    for each in attestation["entries"]:
        entry = each["entry"]
        assert climbed(hashed(b"\0", canonical(entry)), each["index"], size, each["proof"]) == root
        assert b64decode(entry["root"]) == root_of(leaves[: entry["size"]])


def check_draws(events, seeds):
    """Gives the number of rolls and draws that follow from an opened seed."""
    by_hash = {hashed(tag(b"seed"), seed).hex(): seed for seed in map(bytes.fromhex, seeds)}
    entropy = [event["data"]["text"] for event in events if event["type"] == "EntropyAdded"]
    keys, checked = {}, 0
    for event in events:
        n, data = event["n"], event["data"]
        if seed := by_hash.get(data.get("seed_commitment")):
            texts = entropy if event["type"] == "GameCreated" else []
            keys[n] = hmac.digest(seed, tag(b"key") + canonical(texts), "sha256")
        if event["type"] in ("DiceRolled", "CardDrawn") and data["seed"] in keys:
            check_draw(n, data, keys[data["seed"]])
            checked += 1
    return checked


def check_draw(n, data, key):
    def draw(i):
        return int.from_bytes(hmac.digest(key, canonical([data["stream"], i]), "sha256"), "big")

    if "faces" in data:
        due = [draw(data["first"] + i) % data["sides"] + 1 for i in range(len(data["faces"]))]
        assert data["faces"] == due, f"event {n} has other dice than the seed gives"
    else:
        due = data["remaining"][draw(data["first"]) % len(data["remaining"])]
        assert data["card"] == due, f"event {n} has another card than the seed gives"


def check(record, key):
    header, *lines, trailer = map(json.loads, filter(bytes.strip, record.splitlines()))
    assert (header["format"], header["version"] in (1, 2)) == ("whitecell-record", True)
    for n, line in enumerate(lines, start=1):
        check_leaf(n, line)
    leaves = [bytes.fromhex(line["leaf"]) for line in lines]
    signed = opened(trailer["checkpoint"], key, header["game"])
    assert signed == (len(leaves), root_of(leaves)), "the checkpoint is for other events"
    for attestation in trailer["register"] if header["version"] == 2 else ():
        check_register(attestation, key, leaves)
    events = [line["event"] for line in lines if "event" in line]
    check_devices(events, leaves)
    return check_draws(events, trailer["seeds"]) + check_shared_dice(events)


if __name__ == "__main__":
    print(check(Path(sys.argv[1]).read_bytes(), sys.argv[2]), "rolls and draws follow")
