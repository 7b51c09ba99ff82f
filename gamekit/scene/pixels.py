"""Sprites and tile layers as small PNGs, for an SVG to hold.

An SVG could cut them from their sheets itself, but its renderer would decode the whole sheet again
for each one, and leave seams between tiles.
"""

import math
from functools import lru_cache, reduce
from io import BytesIO

from PIL import Image, ImageChops, ImageOps

from gamekit.core.errors import GameError
from gamekit.scene.pictures import ACROSS, DIAGONAL, DOWN, Cut, Picture, Piece
from gamekit.scene.theme import rgba
from gamekit.scene.tiles import PATCH, Edges, Patch, Tiles

_MOST_PIXELS, _LONGEST_SIDE = 8_000_000, 16_000
_FLIPS = {
    DIAGONAL: Image.Transpose.TRANSPOSE,
    ACROSS: Image.Transpose.FLIP_LEFT_RIGHT,
    DOWN: Image.Transpose.FLIP_TOP_BOTTOM,
}
_patches: dict[tuple[Patch, bool], Image.Image] = {}
_MOST_PATCHES = 96


@lru_cache(maxsize=512)
def piece_png(piece: Piece, flips: int, tint: str | None, dark: bool) -> bytes:
    return _png(_tinted(_flipped(piece, flips), tint, dark))


def tiles_png(tiles: Tiles, view: Edges, dark: bool) -> tuple[bytes, Edges] | None:
    """The part of a layer that is in view, and its x, y, width and height."""
    left, top, right, bottom = tiles.window(view)
    if left >= right or top >= bottom:
        return None
    wide, tall, shrink = right - left, bottom - top, 1
    while wide * tall > _MOST_PIXELS * shrink**2 or max(wide, tall) > _LONGEST_SIDE * shrink:
        shrink *= 2
    x, y = math.floor(left / shrink), math.floor(top / shrink)
    picture = Image.new("RGBA", (math.ceil(right / shrink) - x, math.ceil(bottom / shrink) - y))
    for patch in tiles.patches(view, shrink):
        corner = patch.layout.box
        place = int(corner[0] // shrink - x), int(corner[1] // shrink - y)
        picture.paste(_patch(tiles, patch, shrink, dark), place)
    box = (
        tiles.x + x * shrink,
        tiles.y + y * shrink,
        picture.width * shrink,
        picture.height * shrink,
    )
    return _png(_tinted(picture, tiles.tint, dark)), box


def _patch(tiles: Tiles, patch: Patch, shrink: int, dark: bool) -> Image.Image:
    picture = _patches.pop((patch, dark), None)
    if picture is None:
        picture = Image.new("RGBA", (PATCH, PATCH))
        cuts = [tiles.grid.cut(number, tiles.tick) for number in patch.layout.numbers]
        stamps = [_sized(cut, shrink, dark) for cut in cuts]
        for index, x, y in patch.layout.places:
            corner = round((x + cuts[index].left) / shrink), round((y + cuts[index].top) / shrink)
            picture.alpha_composite(stamps[index], corner)
    _patches[patch, dark] = picture
    if len(_patches) > _MOST_PATCHES:
        del _patches[next(iter(_patches))]
    return picture


@lru_cache(maxsize=2048)
def _sized(cut: Cut, shrink: int, dark: bool) -> Image.Image:
    size = max(1, math.ceil(cut.width / shrink)), max(1, math.ceil(cut.height / shrink))
    if cut.piece is None:
        return Image.new("RGBA", size, rgba(cut.tint or "ink", dark))
    picture = _flipped(cut.piece, cut.flips)
    crisp = cut.piece.crisp and size[0] >= picture.width
    return picture.resize(size, Image.Resampling.NEAREST if crisp else Image.Resampling.BILINEAR)


def _flipped(piece: Piece, flips: int) -> Image.Image:
    box = piece.left, piece.top, piece.left + piece.width, piece.top + piece.height
    picture = _decoded(piece.picture).crop(box)
    for flip, way in _FLIPS.items():
        if flips & flip:
            picture = picture.transpose(way)
    return picture


def _tinted(picture: Image.Image, tint: str | None, dark: bool) -> Image.Image:
    if not tint:
        return picture
    return ImageChops.multiply(picture, Image.new("RGBA", picture.size, rgba(tint, dark)))


@lru_cache(maxsize=16)
def _decoded(picture: Picture) -> Image.Image:
    try:
        with Image.open(BytesIO(picture.data)) as opened:
            pixels = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError):
        raise GameError(f'"{picture.name}" is damaged. Save that picture again.') from None
    if picture.clear:
        key = Image.new("RGB", pixels.size, rgba(picture.clear)[:3])
        apart = reduce(
            ImageChops.lighter, ImageChops.difference(pixels.convert("RGB"), key).split()
        )
        pixels.putalpha(ImageChops.darker(pixels.getchannel("A"), apart.point([0] + [255] * 255)))
    return pixels


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
