"""Latitudes and longitudes, as people write them."""

import re

from domain.errors import shortened
from scenarios.formats.cells import Cell

_FIGURE = r"\d{1,3}(?:[.,]\d{1,20})?"
_ANGLE = re.compile(
    rf"(?P<before>[-+NSEW]?) ?(?P<degrees>{_FIGURE})"
    rf"(?:[°º: ]+(?P<minutes>{_FIGURE})(?:['′’: ]+(?P<seconds>{_FIGURE}))?)?"
    r"""[°º'′’"″” ]*(?P<after>[NSEW]?)"""
)
_BETWEEN = (r"\s*[;/]\s*", r",\s+", r"(?<=\d[NS])\s*|(?<=\W[NS])\s*", r"\s+(?=[EW] ?\d)", ",", " ")


def latitude(cell: Cell) -> float:
    return _angle(cell, "NS", 90, "latitude, such as 51.2 or 51°12′N")


def longitude(cell: Cell) -> float:
    return _angle(cell, "EW", 180, "longitude, such as -3.5 or 3°30′W")


def halves(cell: Cell) -> tuple[Cell, Cell] | None:
    """A latitude and then a longitude, from one cell."""
    for between in _BETWEEN:
        texts = [text.strip(" ,") for text in re.split(between, cell.text[:100].strip("()"))]
        if len(texts) == 2 and all(_ANGLE.fullmatch(_tidy(text)) for text in texts):
            return Cell(texts[0], cell.where), Cell(texts[1], cell.where)
    return None


def _angle(cell: Cell, hemispheres: str, most: int, wanted: str) -> float:
    if found := _ANGLE.fullmatch(_tidy(cell.text)):
        sign = found["before"] + found["after"]
        whole, minutes, seconds = (
            float((found[part] or "0").replace(",", "."))
            for part in ("degrees", "minutes", "seconds")
        )
        angle = whole + minutes / 60 + seconds / 3600
        if sign in ("", "+", "-", *hemispheres) and angle <= most and max(minutes, seconds) < 60:
            return -angle if sign in ("-", "S", "W") else angle
    raise cell.refusal(f"'{shortened(cell.text, 40)}' is not a {wanted}.")


def _tidy(text: str) -> str:
    return text[:100].upper().replace("−", "-").replace("–", "-")
