"""The record's building blocks, against the format's worked example and the RFCs' definitions."""

from hashlib import sha256
from random import Random

import pytest
import rfc8785

from domain.errors import Malformed
from domain.record import dice
from domain.record.canonical import canonical
from domain.record.checkpoints import Checkpoint, Signer, VerifierKey
from domain.record.leaves import Entry
from domain.record.tree import Tree, root_from_proof

SEED = bytes(range(32))
ENTROPY = ["Café ☕", "عيون"]
STREAM = "war-3/israel/rocket-hunt"
FACES = [5, 2, 4, 6, 1, 3]
COMMITMENT = "8942fade01e6ef6dfaf4ad0f1c8ce086ceae7ce52b98fede9f09a315d3164447"


def test_dice_follow_from_the_seed_and_the_entropy():
    key = dice.draw_key(SEED, ENTROPY)
    assert dice.commitment(SEED) == COMMITMENT
    assert key.hex() == "864cffb99ec6c5549a0ab104e07a493a9863f6bdd2e5c395cd93b28768901391"
    assert [dice.draw(key, STREAM, i) % 6 + 1 for i in range(6)] == FACES


def test_the_worked_example_gives_its_root_and_signature():
    events = [
        ("GameCreated", "all", {"seed_commitment": COMMITMENT}),
        *(("EntropyAdded", "all", {"text": text}) for text in ENTROPY),
        (
            "DiceRolled",
            "all",
            {"stream": STREAM, "first": 0, "sides": 6, "faces": FACES, "seed": 1},
        ),
        ("TrackChanged", ["west"], {"track": "west-initiative", "value": 23}),
    ]
    leaves = [
        Entry.of({"n": n, "type": kind, "audience": audience, "data": data}, bytes([n]) * 16).leaf
        for n, (kind, audience, data) in enumerate(events, start=1)
    ]
    signer = Signer(b"\x07" * 32)
    assert str(signer.verifier) == "whitecell+9dfca61c+AepKbGPinFIKvvVQexMuxfmVR3auvr57kkIe6mkURtIs"
    assert signer.sign(Checkpoint("example", 5, Tree().extended(leaves).root)) == (
        "whitecell/example\n5\nzod7r84o/UclwBVBQvtX85JoDME62eGoB7u3NtAvrAA=\n\n— whitecell "
        "nfymHKMoaNPhUgY0uxsfbtqNlSz3VRKkcmkmo7lzdkjnqqHKe6ksJhgIEn+QOXaKeIM6hTt4PrbJL+kT8uV5tcPO1Ak=\n"
    )


def split_of(leaves):
    return 1 << (len(leaves) - 1).bit_length() - 1


def root_by_definition(leaves):
    if len(leaves) < 2:
        return sha256(b"".join(b"\x00" + leaf for leaf in leaves)).digest()
    k = split_of(leaves)
    return sha256(
        b"\x01" + root_by_definition(leaves[:k]) + root_by_definition(leaves[k:])
    ).digest()


def path_by_definition(m, leaves):
    if len(leaves) == 1:
        return []
    k = split_of(leaves)
    if m < k:
        return [*path_by_definition(m, leaves[:k]), root_by_definition(leaves[k:])]
    return [*path_by_definition(m - k, leaves[k:]), root_by_definition(leaves[:k])]


@pytest.mark.parametrize("size", [0, 1, 2, 3, 7, 8, 9, 21, 32, 45])
def test_the_tree_is_that_of_rfc_6962(size):
    leaves = [bytes([n]) for n in range(size)]
    root = root_by_definition(leaves)
    assert Tree().extended(leaves).root == root
    for m in range(size):
        proof = Tree().extended(leaves[:m]).proof_of_next(leaves[m:])
        assert proof == path_by_definition(m, leaves)
        assert root_from_proof(leaves[m], m, size, proof) == root
        assert root_from_proof(b"another", m, size, proof) != root


def test_the_quick_canonical_form_is_that_of_rfc_8785():
    rng = Random(1)
    marks = [*map(chr, range(40)), *'\\/"1e.:\x7f\x80é\u2028\ufb33\uffff😂']

    def text():
        return "".join(rng.choices(marks, k=rng.randrange(3)))

    for _ in range(2000):
        value = {text(): rng.choice([text(), [None, True], 2**53 - 1, 56.0, 1e30]) for _ in "abc"}
        assert canonical(value) == rfc8785.dumps(value)


def test_a_note_is_checked_against_its_text_and_its_key():
    signer, stranger = Signer(b"a" * 32), Signer(b"b" * 32)
    note = signer.sign(Checkpoint("game", 3, bytes(32)))
    assert VerifierKey.parse(str(signer.verifier)).has_signed(note)
    assert not stranger.verifier.has_signed(note)
    assert not signer.verifier.has_signed(note.replace("\n3\n", "\n4\n"))
    with pytest.raises(Malformed):
        VerifierKey.parse(str(signer.verifier)[:19] + str(stranger.verifier)[19:])
