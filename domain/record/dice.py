"""How every die and card follows from a seed that was committed to before play."""

import hmac
from collections.abc import Mapping, Sequence
from hashlib import sha256
from random import Random

from domain.digests import tagged
from domain.engine.chance import Slot
from domain.events import DiceRevealed
from domain.record.canonical import canonical, tag

SEED_BYTES = 32


def commitment(seed: bytes) -> str:
    return sha256(tag("seed") + seed).hexdigest()


def chosen_seed(number: int) -> bytes:
    """The seed that `--seed N` stands for."""
    return sha256(tag("chosen-seed") + str(number).encode()).digest()


def draw_key(seed: bytes, entropy: Sequence[str]) -> bytes:
    return hmac.digest(seed, tag("key") + canonical(list(entropy)), "sha256")


def draw(key: bytes, stream: str, i: int) -> int:
    return int.from_bytes(hmac.digest(key, canonical([stream, i]), "sha256"), "big")


def shared_key(revealed: DiceRevealed) -> bytes:
    """The draw key of shared dice."""
    numbers = canonical(revealed.numbers).decode()
    return hmac.digest(revealed.secret.encode(), tagged("shared", numbers), "sha256")


def bot_rng(seed: bytes, version: int) -> Random:
    """A bot's random numbers. They tell nothing about the dice."""
    return Random(hmac.digest(seed, tag("bot") + canonical(version), "sha256"))


class SeededLuck:
    """Takes each seed by the number of the event that committed it."""

    def __init__(self, seeds: Mapping[int, bytes]) -> None:
        self._seeds = seeds
        self._keys: dict[tuple[int, tuple[str, ...]], bytes] = {}

    def pick(self, slot: Slot, among: int) -> int:
        if slot.shared:
            return draw(shared_key(slot.shared), slot.stream, slot.i) % among
        source = slot.seed, slot.entropy
        if source not in self._keys:
            self._keys[source] = draw_key(self._seeds[slot.seed], slot.entropy)
        return draw(self._keys[source], slot.stream, slot.i) % among
