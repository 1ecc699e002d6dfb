"""What Word, Excel, PowerPoint and other XML files have in common."""

import io
import re

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def fit_for_xml(text: str, instead: str = "\N{REPLACEMENT CHARACTER}") -> str:
    return _NOT_IN_XML.sub(instead, text)


def as_png(svg: str, width: int) -> io.BytesIO:
    import resvg_py  # A spreadsheet has no use for it.

    png = resvg_py.svg_to_bytes(svg_string=fit_for_xml(str(svg)), width=width, background="#ffffff")
    return io.BytesIO(bytes(png))
