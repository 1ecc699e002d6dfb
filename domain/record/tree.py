"""The Merkle tree of RFC 6962, kept as its right edge so that an append costs O(log n)."""

from collections.abc import Iterable, Sequence
from functools import reduce
from hashlib import sha256
from itertools import compress
from typing import NamedTuple


def leaf_hash(leaf: bytes) -> bytes:
    return sha256(b"\x00" + leaf).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


class Tree(NamedTuple):
    """`edge` holds the roots of its complete subtrees, largest first: one for each bit of size."""

    size: int = 0
    edge: tuple[bytes, ...] = ()

    def extended(self, leaves: Iterable[bytes]) -> "Tree":
        size, edge = self.size, list(self.edge)
        for leaf in leaves:
            node, carry = leaf_hash(leaf), size
            while carry & 1:
                node = node_hash(edge.pop(), node)
                carry >>= 1
            edge.append(node)
            size += 1
        return Tree(size, tuple(edge))

    @property
    def root(self) -> bytes:
        if not self.edge:
            return sha256().digest()
        return reduce(lambda right, left: node_hash(left, right), reversed(self.edge))

    def proof_of_next(self, leaves: Sequence[bytes]) -> list[bytes]:
        """That the first of these leaves is in this tree once it is extended by all of them."""
        index, size = self.size, self.size + len(leaves)
        to_the_left = list(self.edge)
        proof = []
        for level in range((size - 1).bit_length()):
            start = ((index >> level) ^ 1) << level
            if start < index:
                proof.append(to_the_left.pop())
            elif start < size:
                sibling = leaves[start - index : start - index + (1 << level)]
                proof.append(Tree().extended(sibling).root)
        return proof


def root_from_proof(leaf: bytes, index: int, size: int, proof: Sequence[bytes]) -> bytes | None:
    """The root that an inclusion proof leads to, or None if it has the wrong length."""
    sides = _siblings_on_the_left(index, size)
    if not 0 <= index < size or len(sides) != len(proof):
        return None
    node = leaf_hash(leaf)
    for is_left, sibling in zip(sides, proof, strict=True):
        node = node_hash(sibling, node) if is_left else node_hash(node, sibling)
    return node


def tree_before(index: int, size: int, proof: Sequence[bytes]) -> Tree:
    """A sound proof also gives the tree of all the leaves before its own."""
    return Tree(index, tuple(compress(proof, _siblings_on_the_left(index, size)))[::-1])


def _siblings_on_the_left(index: int, size: int) -> list[bool]:
    """For each level where the path from this leaf has a sibling at all."""
    levels = range((size - 1).bit_length())
    return [bool(index >> level & 1) for level in levels if ((index >> level) ^ 1) << level < size]
