"""Checks the pictures that go into a journal, and makes photos small enough to keep."""

import base64
import io
import os
import warnings
from typing import Any

from gamekit.core.errors import GameError, brief
from gamekit.parts.files import MB, read_bytes

MAX_BYTES = 10 * MB
MAX_PIXELS = 50_000_000
LONGEST_SIDE = 1600
_SMALL = MB // 2
_TYPES = {b"\x89PNG": "png", b"GIF8": "gif", b"RIFF": "webp", b"\xff\xd8\xff": "jpeg"}


def bytes_of(image: Any) -> bytes:
    """A picture's bytes, from a path, bytes, a Scene, a PIL image or a matplotlib figure."""
    if isinstance(image, (bytes, bytearray, memoryview)):
        return bytes(image)
    if isinstance(image, (str, os.PathLike)):
        if "://" in str(image):
            raise GameError(f"{brief(image)} is on the web. Save it, and give the file's name.")
        return read_bytes(image, MAX_BYTES)
    if hasattr(image, "savefig"):
        image.savefig(drawn := io.BytesIO(), format="png", bbox_inches="tight")
        return drawn.getvalue()
    if hasattr(image, "_repr_png_") and isinstance(png := image._repr_png_(), bytes):
        return png
    raise GameError(f'{brief(image)} is not a picture. Give a file\'s name, like "sketch.png".')


def checked(data: bytes, name: str = "This") -> bytes:
    """The same bytes, if they are a whole picture within the limits."""
    _opened(data, name)
    return data


def fitted(data: bytes, name: str = "This") -> bytes:
    """The picture as it is kept: upright, of a modest size, and without a photo's location."""
    from PIL import ImageOps

    image = _opened(data, name)
    modest = len(data) <= _SMALL and max(image.size) <= LONGEST_SIDE and not image.getexif()
    if modest or (image.format != "MPO" and getattr(image, "is_animated", False)):
        return data
    upright = ImageOps.exif_transpose(image)
    upright = upright.convert("RGBA" if image.has_transparency_data else "RGB")
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright.save(smaller := io.BytesIO(), "WEBP", quality=85, method=2)
    return smaller.getvalue()


def size_of(data: bytes) -> tuple[int, int] | None:
    """A kept picture's width and height, or None if it has been damaged."""
    from PIL import Image

    try:
        return Image.open(io.BytesIO(data)).size
    except OSError:
        return None


def to_uri(data: bytes) -> str:
    kind = next((kind for start, kind in _TYPES.items() if data.startswith(start)), "png")
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def from_uri(uri: object) -> bytes:
    try:
        return base64.b64decode(str(uri).partition("base64,")[2], validate=True)
    except ValueError:
        raise GameError("A picture is damaged. Add it again.") from None


def _opened(data: bytes, name: str) -> Any:
    from PIL import Image

    if len(data) > MAX_BYTES:
        raise GameError(f"{name} is too big: the limit for a picture is {MAX_BYTES // MB} MB.")
    too_many = GameError(f"{name} is too big: the limit is {MAX_PIXELS // 10**6} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            raise too_many
        image.draft(None, (LONGEST_SIDE + 1, LONGEST_SIDE + 1))
        image.load()
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError):
        raise GameError(
            f"{name} is not a whole PNG, JPEG, GIF or WebP picture. Save it as one of those."
        ) from None
    return image
