"""A user's own map picture, made small enough for every phone in the room."""

import base64
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from domain.errors import Malformed
from scenarios.formats.files import File

MAX_PIXELS = 80_000_000
LONGEST_SIDE_KEPT = 3_000
MOST_BYTES_KEPT = 1_500_000

_FORMATS = ("PNG", "JPEG")
_TURNED_SIDEWAYS = (5, 6, 7, 8)


class MapPicture(NamedTuple):
    """Its size is the original's, as a viewer shows it, which is what places are measured on."""

    uri: str
    width: int
    height: int


def read_picture(file: File) -> MapPicture:
    """Drawn afresh, so that nothing but pixels gets into a game: a photo knows where it was."""
    try:
        image = _opened(file)
        size = image.size
        if image.getexif().get(ExifTags.Base.Orientation) in _TURNED_SIDEWAYS:
            size = size[1], size[0]
        is_photo = image.format != "PNG"
        image.draft("RGB", (LONGEST_SIDE_KEPT, LONGEST_SIDE_KEPT))
        ImageOps.exif_transpose(image, in_place=True)
        return MapPicture(_uri_of(_on_white(image), is_photo), *size)
    except (OSError, SyntaxError, ValueError):
        raise Malformed(f"{file.name} is damaged or cut short. Save it again.") from None


def read_embedded_picture(uri: str) -> MapPicture:
    """As a downloaded scenario holds it. It is kept as it is, if it is no larger than ours."""
    try:
        file = File("The picture", base64.b64decode(uri.partition(",")[2], validate=True))
    except ValueError:
        raise Malformed("The picture's data is not base64.") from None
    redrawn = read_picture(file)
    is_small = len(file.data) <= MOST_BYTES_KEPT and redrawn.width <= LONGEST_SIDE_KEPT
    return redrawn._replace(uri=uri) if is_small else redrawn


def _opened(file: File) -> Image.Image:
    too_large = Malformed(f"{file.name} has more than {MAX_PIXELS // 10**6} million pixels.")
    try:
        image = Image.open(BytesIO(file.data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Malformed(f"{file.name} is not a PNG or JPEG picture. Save it as one.") from None
    if image.width * image.height > MAX_PIXELS:
        raise too_large
    return image


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey would be clipped to white.
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE_KEPT, LONGEST_SIDE_KEPT))
    sheet = Image.new("RGB", image.size, "white")
    sheet.paste(image, mask=image)
    return sheet


def _uri_of(image: Image.Image, is_photo: bool) -> str:
    kind = "jpeg" if is_photo else "png"
    while True:
        image.save(saved := BytesIO(), kind, quality=85)
        if saved.tell() <= MOST_BYTES_KEPT:
            return f"data:image/{kind};base64,{base64.b64encode(saved.getvalue()).decode()}"
        if kind == "jpeg":
            image.thumbnail((image.width * 0.8, image.height * 0.8))
        kind = "jpeg"
