"""Latitudes and longitudes, and military grid references, as people write them."""

import re
from contextlib import suppress

from domain.errors import shortened
from scenarios.formats.cells import Cell

_FIGURE = r"\d{1,3}(?:[.,]\d{1,20})?"
_ANGLE = re.compile(
    rf"(?P<before>[-+NSEW]?) ?(?P<degrees>{_FIGURE})"
    rf"(?:[°º: ]+(?P<minutes>{_FIGURE})(?:['′’: ]+(?P<seconds>{_FIGURE}))?)?"
    r"""[°º'′’"″” ]*(?P<after>[NSEW]?)"""
)
_MGRS = re.compile(r"(\d\d?[C-X]|[ABYZ])[A-Z]{2}\d+")
_BANDS = "CDEFGHJKLMNPQRSTUVWX"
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


def grid_reference(cell: Cell) -> list[float]:
    """The longitude and latitude of the middle of an MGRS square."""
    from pygeodesy import parseMGRS  # type: ignore[import-untyped]  # It is slow to import.

    written = "".join(_tidy(cell.text).split())
    with suppress(ValueError):
        if _MGRS.fullmatch(written):
            square = parseMGRS(written)
            north, east = square.toLatLon(center=True)[:2]
            # The library takes any letters, and so would put a slip somewhere else on earth.
            if _is_in_its_band(north, square.band):
                return [float(east), float(north)]
    raise cell.refusal(f"'{shortened(cell.text, 40)}' is not MGRS, such as 30V WJ 1234 5678.")


def position_in(cell: Cell) -> list[float] | None:
    """A longitude and a latitude, if it holds either kind. Whole numbers alone are map units."""
    if _MGRS.fullmatch("".join(_tidy(cell.text).split())):
        return grid_reference(cell)
    both = halves(cell) if re.search(r"[.°NSns]", cell.text) else None
    return [longitude(both[1]), latitude(both[0])] if both else None


def _is_in_its_band(north: float, band: str) -> bool:
    """Give or take a square, which may lie across two."""
    if band not in _BANDS:
        return abs(north) > 79
    south = 8 * _BANDS.index(band) - 80
    return south - 1 <= north <= south + (13 if band == "X" else 9)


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
