"""The verifier's first pass: the leaves and the tree, and what later checks need to know."""

from collections.abc import Collection

from domain.record.fairness import DiceTally
from domain.record.interventions import Interventions
from domain.record.leaves import LEAF_BYTES, PUBLIC, SECRET, Entry
from domain.record.reading import Flaw, Line, RecordFile
from domain.record.reliance import Reliance
from domain.record.swings import Swings
from domain.record.tree import Tree


class Survey:
    """`marks` are event numbers whose leaves and roots are wanted."""

    def __init__(self, record: RecordFile, marks: Collection[int] = ()) -> None:
        self._game = record.game
        self.tree = Tree()
        self.format_flaw: Flaw | None = None
        self.leaf_flaw: Flaw | None = None
        self.redacted = 0
        self.ended = False
        self.leaves: dict[int, bytes] = {}
        self.roots: dict[int, bytes] = {0: self.tree.root}
        self.games: dict[int, str] = {}
        """Each game in the record, ancestors first, by the event that began it."""
        self.commitments: dict[int, str] = {}
        self.entropy: list[str] = []
        self.draws: list[int] = []
        self.signed: list[int] = []
        self.enrolments: set[int] = set()
        self.reveals: list[int] = []
        self._leaves = bytearray()
        self.retraction_targets: set[int] = set()
        self.interventions = Interventions()
        self.tally = DiceTally()
        self.reliance = Reliance()
        self.swings = Swings()
        try:
            for line in record.scan():
                self._check_leaf(line)
                self._note(line)
                self._leaves += line.leaf
                if line.n in marks:
                    self.leaves[line.n] = line.leaf
        except Flaw as flaw:
            self.format_flaw = flaw
        self.tree = self._grown(self.tree, len(self._leaves) // LEAF_BYTES)
        self.roots |= self.roots_at(self.leaves)

    def game_at(self, n: int) -> str:
        return next((game for first, game in reversed(self.games.items()) if first <= n), "")

    def roots_at(self, sizes: Collection[int]) -> dict[int, bytes]:
        tree, roots = Tree(), {self.tree.size: self.tree.root}
        for size in sorted(each for each in sizes if each < self.tree.size):
            roots[size] = (tree := self._grown(tree, size)).root
        return roots

    def _grown(self, tree: Tree, size: int) -> Tree:
        starts = range(tree.size * LEAF_BYTES, size * LEAF_BYTES, LEAF_BYTES)
        return tree.extended(bytes(self._leaves[at : at + LEAF_BYTES]) for at in starts)

    def _check_leaf(self, line: Line) -> None:
        if self.leaf_flaw:
            return
        n, leaf, salt, event, text = line
        if event is None and leaf[:1] != SECRET:
            what = "is public, but is left out" if leaf[:1] == PUBLIC else "has a bad flag"
            self.leaf_flaw = Flaw(f"Event {n} {what}.", n, expected="the event", found="its leaf")
        elif event and (hashed := Entry.of(event, salt, text).leaf) != leaf:
            self.leaf_flaw = Flaw(
                f"Event {n} does not match its leaf.",
                n,
                expected=f"an event with the leaf {leaf.hex()}",
                found=f"one with the leaf {hashed.hex()}",
            )

    def _note(self, line: Line) -> None:
        self.ended = False
        if line.event is None:
            self.redacted += 1
            return
        self.interventions.note(line.n, line.event)
        self.reliance.note(line.event)
        self.swings.note(line.n, line.event)
        match line.event["type"], line.event["data"]:
            case "GameCreated" | "GameBranched", data:
                self.games[line.n] = str(data.get("game", self._game))
                self.commitments[line.n] = str(data.get("seed_commitment"))
            case "CommandGiven", {"signed": _}:
                self.signed.append(line.n)
            case "KeyEnrolled", _:
                self.enrolments.add(line.n)
            case "DiceRevealed", _:
                self.reveals.append(line.n)
            case "EntropyAdded", {"text": str(text)}:
                self.entropy.append(text)
            case "DiceRolled" | "CardDrawn", data:
                self.draws.append(line.n)
                self.tally.note(data)
            case "Retracted", {"to": int(target)}:
                self.retraction_targets.add(target)
            case "GameEnded", _:
                self.ended = True
