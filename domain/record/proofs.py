"""The inclusion and consistency proofs of RFC 6962, for a log that is held whole."""

from collections.abc import Iterable, Sequence

from domain.record.tree import Tree, leaf_hash, node_hash


class Log:
    def __init__(self, leaves: Iterable[bytes] = ()) -> None:
        self.leaves = list(leaves)
        self._whole_subtrees: dict[tuple[int, int], bytes] = {}

    def root(self, size: int) -> bytes:
        return self._hash(0, size) if size else Tree().root

    def inclusion(self, index: int, size: int, start: int = 0) -> list[bytes]:
        if size - start == 1:
            return []
        middle = _split(start, size)
        if index < middle:
            return [*self.inclusion(index, middle, start), self._hash(middle, size)]
        return [*self.inclusion(index, size, middle), self._hash(start, middle)]

    def consistency(self, old: int, size: int, start: int = 0) -> list[bytes]:
        if old in (0, size):
            return [self._hash(start, size)] if start else []
        middle = _split(start, size)
        if old <= middle:
            return [*self.consistency(old, middle, start), self._hash(middle, size)]
        return [*self.consistency(old, size, middle), self._hash(start, middle)]

    def _hash(self, start: int, stop: int) -> bytes:
        if stop - start == 1:
            return leaf_hash(self.leaves[start])
        if known := self._whole_subtrees.get((start, stop)):
            return known
        middle = _split(start, stop)
        node = node_hash(self._hash(start, middle), self._hash(middle, stop))
        if (stop - start).bit_count() == 1:
            self._whole_subtrees[start, stop] = node
        return node


def is_consistent(old: tuple[int, bytes], new: tuple[int, bytes], proof: Sequence[bytes]) -> bool:
    """Whether the tree with the `old` size and root is the beginning of the `new` one."""
    (old_size, old_root), (size, root) = old, new
    if old_size in (0, size):
        return not proof and (old_root == root or old_size < size)
    unused = list(proof)

    def roots(start: int, stop: int) -> tuple[bytes, bytes]:
        """Of this subtree in the old tree and in the new."""
        if old_size == stop:
            node = unused.pop() if start else old_root
            return node, node
        middle, sibling = _split(start, stop), unused.pop()
        if old_size <= middle:
            before, after = roots(start, middle)
            return before, node_hash(after, sibling)
        before, after = roots(middle, stop)
        return node_hash(sibling, before), node_hash(sibling, after)

    try:
        return old_size < size and roots(0, size) == (old_root, root) and not unused
    except IndexError:
        return False


def _split(start: int, stop: int) -> int:
    """The left subtree has the largest power of two of leaves that is less than the whole."""
    return start + (1 << ((stop - start - 1).bit_length() - 1))
