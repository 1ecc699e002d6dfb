"""What a map says about its places, in words."""

from collections.abc import Mapping
from typing import Any

from domain.board import Board


def gazetteer(board: Board) -> list[tuple[str, list[str]]]:
    """Each place and piece of scenery that has traits, by name."""
    named = [(place.name, place.traits) for place in board.places]
    named += ((each.name or each.kind.title(), each.traits) for each in board.features)
    return sorted((name, in_words(traits)) for name, traits in named if traits)


def in_words(traits: Mapping[str, Any]) -> list[str]:
    return [
        trait.replace("_", " ") + ("" if value is True else f": {_value(value)}")
        for trait, value in traits.items()
    ]


def _value(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int() if abs(value) > 9999:
            return f"{value:,}"
        case list():
            return ", ".join(map(_value, value))
        case dict():
            return f"({'; '.join(in_words(value))})"
    return str(value)
