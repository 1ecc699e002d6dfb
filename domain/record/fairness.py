"""Whether the dice fell as fair dice would: Pearson's chi-square test."""

from collections import Counter, defaultdict
from typing import Any, Literal

from domain.values import Model

Source = Literal["seed", "shared", "entered"]

MAX_SIDES = 1000

_LEAST_FOR_EACH_FACE = 5
_RARE = 0.01


class Fit(Model):
    """`counts` begins with the ones. `p` is how often fair dice would be at least this uneven.

    With too few dice for the test, there is no `chi_square` or `p`.
    """

    source: Source
    sides: int
    dice: int
    counts: tuple[int, ...]
    chi_square: float | None = None
    p: float | None = None

    @property
    def name(self) -> str:
        return f"{'Seeded' if self.source == 'seed' else self.source.capitalize()} d{self.sides}"

    @property
    def reading(self) -> str:
        if self.p is None:
            return f"Too few to test: that takes {_LEAST_FOR_EACH_FACE * self.sides}."
        figures = f"Chi-square {self.chi_square:.1f}, p " + (
            "< 0.001." if self.p < 0.001 else f"= {self.p:.3f}."
        )
        if self.p < _RARE:
            return f"{figures} Fair dice are this uneven in fewer than 1 game in 100."
        return f"{figures} Fair dice often fall like this."


def fit(source: Source, sides: int, faces: Counter[int]) -> Fit:
    counts = tuple(faces[face] for face in range(1, sides + 1))
    dice = sum(counts)
    untested = Fit(source=source, sides=sides, dice=dice, counts=counts)
    if dice < _LEAST_FOR_EACH_FACE * sides:
        return untested
    from mpmath import gammainc  # type: ignore[import-untyped]  # It is slow to import.

    chi_square = sum((count - dice / sides) ** 2 for count in counts) / (dice / sides)
    p = float(gammainc((sides - 1) / 2, chi_square / 2, regularized=True))
    return untested.model_copy(update={"chi_square": chi_square, "p": p})


class DiceTally:
    """A seeded die that comes up again after a retraction is one die, and is counted once."""

    def __init__(self) -> None:
        self._faces: defaultdict[tuple[Source, int], Counter[int]] = defaultdict(Counter)
        self._counted: dict[tuple[int, str], int] = {}

    def note(self, roll: dict[str, Any]) -> None:
        source: Source = "shared" if roll.get("shared") else "entered"
        match roll:
            case {"sides": int(sides), "faces": list(faces)} if 1 < sides <= MAX_SIDES:
                faces = [face for face in faces if type(face) is int]
            case _:
                return
        match roll:
            case {"seed": int(seed), "stream": str(stream), "first": int(first)}:
                counted = self._counted.get((seed, stream), 0)
                self._counted[seed, stream] = max(counted, first + len(faces))
                source, faces = "seed", faces[max(counted - first, 0) :]
        self._faces[source, sides].update(faces)

    def fits(self) -> tuple[Fit, ...]:
        """Seeded dice come first."""
        kinds = sorted(self._faces, key=lambda kind: (kind[0] != "seed", kind[1]))
        return tuple(fit(*kind, self._faces[kind]) for kind in kinds)
