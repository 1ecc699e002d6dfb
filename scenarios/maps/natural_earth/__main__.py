"""Makes the base map again, from Natural Earth's shapefiles anywhere beneath a folder.

micromamba create -p ./earth --no-deps -c conda-forge cartopy_offlinedata=0.25 magics=4.16
python -m scenarios.maps.natural_earth ./earth
"""

import json
import lzma
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import shapefile  # type: ignore[import-untyped]
import shapely
from shapely.geometry import shape

from scenarios.maps.natural_earth import FILE, Base
from scenarios.maps.projection import narrowest

_DECIMALS = 2
_FARTHEST_ISLAND = 2.5
"""In degrees. France is then France, and not Guiana too."""

Row = tuple[dict[str, Any], Any]


def make(folder: Path) -> Base:
    def read(name: str, encoding: str = "utf-8") -> Iterator[Row]:
        path = min(folder.rglob(f"ne_{name}.shp"))
        for each in shapefile.Reader(str(path), encoding=encoding).iterShapeRecords():
            if each.shape and each.record and each.shape.points:
                yield each.record.as_dict(), shape(each.shape.__geo_interface__)

    def shapes(name: str) -> list[str]:
        parts = shapely.get_parts([geometry for _, geometry in read(name)])
        return [str(text) for text in shapely.to_wkt(parts, _DECIMALS)]

    cities = sorted(
        read("10m_populated_places_simple", "cp1252"),
        key=lambda city: (city[0]["scalerank"], -city[0]["pop_max"]),
    )
    countries = sorted(read("50m_admin_0_countries"), key=lambda each: -each[1].area)
    seas = sorted(read("10m_geography_marine_polys"), key=lambda each: -each[1].area)
    regions: defaultdict[str, list[Any]] = defaultdict(list)
    for about, country in countries:
        for name in {about["NAME"], about["NAME_LONG"], about["ADMIN"], about["NAME_EN"]}:
            regions[name] = _heartland(country)
    for about, sea in seas:
        regions[_sea_name(about)] += list(shapely.get_parts(sea))
    return Base(
        land=shapes("50m_land"),
        lakes=shapes("50m_lakes"),
        borders=shapes("50m_admin_0_boundary_lines_land"),
        cities=[_label(c["nameascii" if "?" in c["name"] else "name"], at) for c, at in cities],
        countries=[
            _label(c["NAME"], shapely.Point(c["LABEL_X"], c["LABEL_Y"])) for c, _ in countries
        ],
        seas=[_label(_sea_name(about), sea) for about, sea in seas if _sea_name(about)],
        regions={name: _box(parts) for name, parts in sorted(regions.items()) if name},
    )


def _sea_name(about: dict[str, Any]) -> str:
    return str(about["name"].title() if about["name"].isupper() else about["name"])


def _heartland(country: Any) -> list[Any]:
    kept, *rest = sorted(shapely.get_parts(country), key=lambda part: -part.area)
    while near := [part for part in rest if part.distance(kept) < _FARTHEST_ISLAND]:
        kept, rest = shapely.union_all([kept, *near]), [p for p in rest if p not in near]
    return list(shapely.get_parts(kept))


def _label(name: str, geometry: Any) -> tuple[str, float, float]:
    point = geometry.representative_point()
    return name, round(point.x, _DECIMALS), round(point.y, _DECIMALS)


def _box(parts: list[Any]) -> tuple[float, float, float, float]:
    west, south, east, north = (round(float(side), _DECIMALS) for side in narrowest(parts))
    return west, south, east, north


if __name__ == "__main__":
    FILE.write_bytes(lzma.compress(json.dumps(make(Path(sys.argv[1]))._asdict()).encode()))
