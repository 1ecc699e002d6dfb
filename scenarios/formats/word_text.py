"""A Word document as Markdown."""

from io import BytesIO
from typing import NamedTuple

import mammoth  # type: ignore[import-untyped]
from markdownify import markdownify

from domain.errors import Malformed
from scenarios.formats.archives import is_zip, packed, unpacked
from scenarios.formats.files import File

_MOST_TAGS = 200_000
_STYLES = "p[style-name='Title'] => h1:fresh"


class WordText(NamedTuple):
    markdown: str
    has_pictures: bool


def read_word(file: File) -> WordText:
    """Headings, emphasis, lists, tables and links are kept. Comments and deletions are not."""
    unreadable = Malformed(
        f"{file.name} is not a Word document that can be read. Save it as .docx."
    )
    if not is_zip(file):
        raise unreadable
    members = unpacked(file)
    tags = sum(data.count(b"<") for name, data in members.items() if name.endswith(".xml"))
    if tags > _MOST_TAGS:
        raise Malformed(f"{file.name} is too long for a brief. Put it under 'attachments'.")
    try:
        html = mammoth.convert_to_html(
            BytesIO(packed(members)),
            style_map=_STYLES,
            convert_image=mammoth.images.img_element(lambda _: {}),
        ).value
    except Exception:  # mammoth has no error of its own for a damaged document.
        raise unreadable from None
    markdown = markdownify(
        html,
        heading_style="atx",
        bullets="-",
        strip=["img"],
        escape_misc=True,
        table_infer_header=True,
    )
    return WordText(markdown.strip(), "<img" in html)
