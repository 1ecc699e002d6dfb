"""The built-in base map. It is made with Natural Earth, which is in the public domain."""

import json
import lzma
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("base.json.xz")


class Base(NamedTuple):
    """Shapes are well-known text, in degrees. Labels are ranked, with the greatest first."""

    land: list[str]
    lakes: list[str]
    borders: list[str]
    cities: list[tuple[str, float, float]]
    countries: list[tuple[str, float, float]]
    seas: list[tuple[str, float, float]]
    regions: dict[str, tuple[float, float, float, float]]
    """The west, south, east and north of each country and sea, by name."""


@cache
def base() -> Base:
    return Base(**json.loads(lzma.decompress(FILE.read_bytes())))
