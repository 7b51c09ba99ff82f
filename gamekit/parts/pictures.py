"""A designer's own picture: a file, an emoji or a word, drawn to fit a box."""

import io
import os
from base64 import b64encode
from functools import lru_cache
from typing import TypeAlias

from gamekit.core import GameError
from gamekit.parts.files import MB
from gamekit.parts.folders import GameFile, read_file
from gamekit.scene import Group, Image, Text, Thing

Picture: TypeAlias = str | os.PathLike[str] | Thing
MAX_BYTES = 20 * MB
MAX_PIXELS = 50_000_000
USUAL_SIDE = 512
_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".heic", ".tif", ".tiff")

made_ahead: dict[str, tuple[bytes, int, int]] = {}
"""What `load` gives for each file's digest in a browser, which has no Pillow."""


def is_file(picture: object) -> bool:
    return isinstance(picture, os.PathLike) or str(picture).lower().endswith(_ENDINGS)


def is_emoji(picture: object) -> bool:
    text = picture if isinstance(picture, str) else ""
    return bool(text) and all(ord(c) > 0x2000 and not c.isalnum() for c in text)


def draw_picture(
    picture: Picture, width: float, height: float, ink: str = "ink", *, cover: bool = False
) -> Thing:
    """Centred on (0, 0), inside the box or with `cover` filling it. A Thing is drawn 100 across."""
    if isinstance(picture, Thing):
        return Group([picture], scale=min(width, height) / 100)
    if is_file(picture):
        data, across, down = load(picture, 2 * USUAL_SIDE if cover else USUAL_SIDE)
        scale = (max if cover else min)(width / across, height / down)
        image = Image(-across * scale / 2, -down * scale / 2, across * scale, down * scale, data)
        return Group([image], clip=(-width / 2, -height / 2, width, height)) if cover else image
    size = min(width, height) * (0.8 if is_emoji(picture) else 0.62)
    fit = None if is_emoji(picture) and len(str(picture)) < 3 else width
    return Text(0, 0, picture, size=size, fill=ink, bold=True, fit=fit)


def load(path: str | os.PathLike[str], longest: int) -> tuple[bytes, int, int]:
    """A picture file made small enough to send often, with its width and height."""
    file = read_file(path, MAX_BYTES)
    return made_ahead.get(file.digest) or shrunk(file, longest)


@lru_cache(maxsize=256)
def shrunk(file: GameFile, longest: int) -> tuple[bytes, int, int]:
    from PIL import Image as Pillow
    from PIL import ImageOps

    path, data, small = file.name, file.data, io.BytesIO()
    is_drawing = path.lower().endswith(".svg")
    if is_drawing:
        data = _rendered(data, longest)
    too_big = GameError(f'"{path}" is too big: the limit is {MAX_PIXELS // MB} megapixels.')
    try:
        with Pillow.open(io.BytesIO(data)) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise too_big
            opened.draft(None, (longest, longest))
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Pillow.DecompressionBombError:
        raise too_big from None
    except (OSError, ValueError, SyntaxError):
        raise _no_picture(path) from None
    if is_drawing:
        if not (inked := picture.getbbox()):
            raise _no_picture(path)
        picture = picture.crop(inked)
    picture.thumbnail((longest, longest))
    picture.save(small, "WEBP", quality=88)
    return small.getvalue(), picture.width, picture.height


def _rendered(svg: bytes, side: int) -> bytes:
    """An SVG as a square PNG. Drawn as a picture inside another, it can open no other file."""
    from resvg_py import svg_to_bytes

    size = f'width="{side}" height="{side}"'
    inner = f'<image {size} href="data:image/svg+xml;base64,{b64encode(svg).decode()}"/>'
    return bytes(svg_to_bytes(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{inner}</svg>'))


def _no_picture(path: str) -> GameError:
    return GameError(f'"{path}" is not a picture. Save it as PNG, JPEG, GIF, WebP or SVG.')
