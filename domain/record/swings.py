"""How far the umpire's judgement moved the odds of each argument."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from pydantic import Field

from domain import events as e
from domain.mechanics import argument_methods as methods
from domain.seats import UMPIRE
from domain.values import Model

_SIGNS = {"for": 1, "fact": 1, "against": -1}
_EVEN = Fraction(1, 2)


class Swing(Model):
    event: int
    seat: str = Field(description="Whose argument it was")
    detail: str
    points: int | None = Field(description="Of the chance of success, in per cent, if it is known")


class Swings:
    """Is shown each event in turn, as it is in the file. One that makes no sense is passed over."""

    def __init__(self) -> None:
        self.found: list[Swing] = []
        self._weighing: dict[str, Any] = {}
        self._shifts: dict[int, int] = {}

    def note(self, n: int, event: dict[str, Any]) -> None:
        match event["type"], event["data"]:
            case "CommandGiven", {"input": {"value": dict(value)}}:
                self._weighing = value
            case "CommandGiven", _:
                self._weighing = {}
            case "ArgumentRated", data:
                with suppress(TypeError, ValueError):
                    rated = e.ArgumentRated.model_validate(data)
                    self._shifts[rated.argument] = _shift(rated, self._weighing)
            case "Resolved", {"argument": int(argument), "odds": {"success": _}}:
                with suppress(ArithmeticError, KeyError, TypeError, ValueError):
                    resolved = e.Resolved.model_validate(event["data"])
                    self.found += _swings(n, resolved, self._shifts.get(argument, 0))


def _shift(rated: e.ArgumentRated, weighing: dict[str, Any]) -> int:
    """Against counting each reason once, and nothing else."""
    weights = (
        _SIGNS.get(name.partition("_")[0], 0) * (weight - 1)
        for name, weight in weighing.items()
        if type(weight) is int
    )
    added = (each.value for each in rated.modifiers if each.source in ("umpire", "track"))
    return sum(added) + (sum(weights) if rated.rating[:1] in "+−" else 0)


def _swings(n: int, resolved: e.Resolved, shift: int) -> list[Swing]:
    chance = Fraction(resolved.odds["success"])
    total = sum(each.value for each in resolved.modifiers)
    moved, plain = f"Weights and modifiers came to {shift:+}.", None
    if resolved.rule not in ("weighted", "estimative"):
        moved, plain = "The umpire set the odds. Against an even chance:", _EVEN
    elif not shift:
        return []
    elif resolved.rule == "estimative" and 0 < chance < 1:
        plain = Fraction(methods.percentile_target(resolved.inputs["target"], -shift), 100)
    elif resolved.rule == "weighted" and methods.weighted_chances(total)["success"] == chance:
        plain = methods.weighted_chances(total - shift)["success"]
    told = "" if plain is None else f" {float(plain):.0%} became {float(chance):.0%}."
    points = None if plain is None else round(100 * (chance - plain))
    detail = f"Argument {resolved.argument}. {moved}{told}"
    return [Swing(event=n, seat=resolved.seat or UMPIRE, detail=detail, points=points)]
