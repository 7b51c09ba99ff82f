"""The tilesets of a Tiled map: what each tile's number looks like, and is called."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos, radians, sin
from typing import Any

from gamekit.core.errors import GameError
from gamekit.parts.action.maps import tiled_files
from gamekit.parts.action.maps.plan import Kind, names_of
from gamekit.parts.action.maps.tiled_files import MOST_BYTES, Placed
from gamekit.parts.action.picture_files import is_pixel_art, read_picture
from gamekit.parts.action.sliding import Box
from gamekit.parts.folders import GameFile
from gamekit.scene.pictures import Animation, Picture, Piece
from gamekit.scene.tiles import Tile

HAS_SHAPE = "collision"
"""What a tile answers to if it has a collision shape, and no class to say what that is for."""
_MOST_TILES = 100_000
_ALIGNMENTS = {"left": (0, 0), "right": (0, 1), "top": (1, 0), "bottom": (1, 1)}


class Reading:
    """One reading of a map: the other files that it took, and what there is to say of it."""

    def __init__(self) -> None:
        self.files: dict[tuple[GameFile, str], GameFile] = {}
        self.notes: dict[str, None] = {}
        self.kinds: dict[int, Kind] = {}
        self.anchors: dict[int, tuple[float, float]] = {}
        """The place on a tile that is at its object's x and y, in shares of its size."""
        self.rough: set[int] = set()
        """The tiles whose collision shapes are not rectangles."""
        self._firsts: dict[GameFile, int] = {}

    def beside(self, file: GameFile, name: object) -> GameFile:
        key = file, str(name).replace("\\", "/")
        if key not in self.files:
            self.files[key] = file.beside(key[1], MOST_BYTES)
        return self.files[key]

    def picture(self, file: GameFile, name: object, clear: Any = None) -> Picture:
        picture = read_picture(str(name).replace("\\", "/"), beside=file)
        self.beside(file, name)
        return replace(picture, clear="#" + bytes(clear[:3]).hex()) if clear else picture

    def add(self, file: GameFile, node: Any, first: int, grid: tuple[int, int]) -> None:
        """Take in a tileset that a map holds or names."""
        if source := tiled_files.fields(node).get("source"):
            if source.startswith(":"):  # Tiled's own, for its automapping.
                return
            file = self.beside(file, source)
            node, self._firsts[file] = tiled_files.root_of(file), first
        try:
            self._add(file, *tiled_files.tileset_of(node), first, grid)
        except tiled_files.DAMAGE as error:
            raise tiled_files.damaged(file, error) from None

    def first_of(self, template: GameFile, node: Any, grid: tuple[int, int]) -> int:
        """The number of the first tile in a template's tileset, which the map may not list."""
        file = self.beside(template, tiled_files.fields(node)["source"])
        if file not in self._firsts:
            self.add(template, node, max(self.kinds, default=0) + 1, grid)
        return self._firsts[file]

    def _add(
        self,
        file: GameFile,
        tileset: Any,
        shapes: dict[int, list[Placed]],
        first: int,
        grid: tuple[int, int],
    ) -> None:
        tiles, pieces = tileset.tiles or {}, dict(self._pieces(file, tileset))
        anchor = [0.5, 0.5]
        alignment = str(tileset.alignment or "unspecified").replace("unspecified", "bottomleft")
        for word, (axis, share) in _ALIGNMENTS.items():
            anchor[axis] = share if word in alignment else anchor[axis]
        for at, piece in pieces.items():
            tile, art = tiles.get(at), piece
            name = (tile and tile.class_) or ""
            properties = (tile and tile.properties) or {}
            frames = [f for f in (tile and tile.animation) or () if f.tile_id in pieces]
            shown: Any = frames and Animation(
                [pieces[f.tile_id] for f in frames], [f.duration for f in frames]
            )
            look = _fitted(Tile(shown or art, tileset.tile_offset or (0, 0)), piece, tileset, grid)
            drawn = [shape.parsed for shape in shapes.get(at, ())]
            boxes = tuple(_boxes(drawn, piece, look, grid))
            names = names_of(name or (HAS_SHAPE if boxes else ""), properties=properties)
            self.kinds[first + at] = Kind(name, names, properties, boxes, look)
            self.anchors[first + at] = anchor[0], anchor[1]
            if not all(map(is_square, drawn)):
                self.rough.add(first + at)

    def _pieces(self, file: GameFile, tileset: Any) -> Iterator[tuple[int, Piece]]:
        if not tileset.image:
            for at, tile in (tileset.tiles or {}).items():
                if tile.image:
                    whole = self.picture(file, tile.image)
                    size = tile.width or whole.width, tile.height or whole.height
                    if size == (tile.image_width, tile.image_height):  # It may have been redrawn.
                        size = whole.width, whole.height
                    yield (
                        at,
                        Piece(whole, tile.x or 0, tile.y or 0, *size, crisp=is_pixel_art(whole)),
                    )
            return
        sheet = self.picture(file, tileset.image, tileset.transparent_color)
        wide, high, margin = tileset.tile_width, tileset.tile_height, tileset.margin
        lefts = range(margin, sheet.width - wide + 1, wide + tileset.spacing)
        tops = range(margin, sheet.height - high + 1, high + tileset.spacing)
        if not 0 < len(lefts) * len(tops) <= _MOST_TILES:
            raise GameError(
                f"{file.name} cuts {sheet.name} into {len(lefts) * len(tops):,} tiles of {wide} by "
                f"{high}. A tileset has from 1 to {_MOST_TILES:,}, so check its tile size in Tiled."
            )
        corners = ((left, top) for top in tops for left in lefts)
        for at, corner in enumerate(corners):
            yield at, Piece(sheet, *corner, wide, high, crisp=is_pixel_art(sheet))


def is_square(shape: Any) -> bool:
    return type(shape).__name__ in ("Rectangle", "Tile", "Point") and not shape.rotation % 90


def outline(shape: Any, area: tuple[float, ...] | None = None) -> list[tuple[float, float]]:
    """An object's corners, turned about its place. `area` is measured from that place."""
    x, y, width, height = area or (0, 0, *shape.size)
    points = getattr(shape, "points", None)
    points = points or [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    if shape.rotation:
        # Platforms differ in the last digits of a sine.
        c, s = (round(f(radians(shape.rotation)), 9) for f in (cos, sin))
        points = [(a * c - b * s, a * s + b * c) for a, b in points]
    return [(shape.coordinates.x + a, shape.coordinates.y + b) for a, b in points]


def box_around(points: list[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _fitted(look: Tile, piece: Piece, tileset: Any, grid: tuple[int, int]) -> Tile:
    """A tileset may ask for its tiles to be drawn at the size of the map's cells."""
    if tileset.tile_render_size != "grid":
        return look
    scales = [grid[0] / piece.width, grid[1] / piece.height]
    if tileset.fill_mode == "preserve-aspect-fit":
        scales = [min(scales)] * 2
    width, height = piece.width * scales[0], piece.height * scales[1]
    x = look.offset[0] * scales[0] + (grid[0] - width) / 2
    return Tile(look.art, (x, look.offset[1] * scales[1] - (grid[1] - height) / 2), (width, height))


def _boxes(shapes: list[Any], piece: Piece, look: Tile, grid: tuple[int, int]) -> Iterator[Box]:
    """The part of each shape that is in the tile's own cell, measured from that cell."""
    width, height = look.size or piece.size
    x, y = look.offset[0], look.offset[1] + grid[1] - height
    across, down = width / piece.width, height / piece.height
    for shape in shapes:
        left, top, right, bottom = box_around(outline(shape))
        left, right = max(0, x + left * across), min(grid[0], x + right * across)
        top, bottom = max(0, y + top * down), min(grid[1], y + bottom * down)
        if left <= right and top <= bottom and (left, top) != (right, bottom):
            yield left, top, right, bottom
