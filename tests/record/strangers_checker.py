"""A checker written from docs/record.md alone. It imports nothing from whitecell.

It checks leaves, root, signature, dice and cards. Only replay needs the rules.
Usage: python strangers_checker.py RECORD KEY
"""

import hmac
import json
import sys
from base64 import b64decode
from hashlib import sha256
from pathlib import Path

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


def check_signature(note, key, game, leaves):
    text, signature = note.split("\n\n")
    origin, size, root = text.split("\n")
    assert (origin, int(size), b64decode(root)) == (
        f"whitecell/{game}",
        len(leaves),
        root_of(leaves),
    ), "the checkpoint is for other events"
    public = Ed25519PublicKey.from_public_bytes(b64decode(key.split("+", 2)[2])[1:])
    public.verify(b64decode(signature.split()[-1])[4:], f"{text}\n".encode())


def check_draws(events, seeds):
    """Gives the number of rolls and draws that follow from an opened seed."""
    opened = {hashed(tag(b"seed"), seed).hex(): seed for seed in map(bytes.fromhex, seeds)}
    entropy = [event["data"]["text"] for event in events if event["type"] == "EntropyAdded"]
    keys, checked = {}, 0
    for event in events:
        n, data = event["n"], event["data"]
        if seed := opened.get(data.get("seed_commitment")):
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
    assert (header["format"], header["version"]) == ("whitecell-record", 1)
    for n, line in enumerate(lines, start=1):
        check_leaf(n, line)
    leaves = [bytes.fromhex(line["leaf"]) for line in lines]
    check_signature(trailer["checkpoint"], key, header["game"], leaves)
    return check_draws([line["event"] for line in lines if "event" in line], trailer["seeds"])


if __name__ == "__main__":
    print(check(Path(sys.argv[1]).read_bytes(), sys.argv[2]), "rolls and draws follow")
