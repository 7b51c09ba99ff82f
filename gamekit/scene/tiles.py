"""A layer of tiles as a thing in a Scene.

It is drawn in square patches. A patch holds every tile that reaches into it, in the layer's own
order, so tall tiles overlap rightly, and the patches meet edge to edge.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from gamekit.scene.pictures import DIAGONAL, Animation, Cut, Piece, cut_of, now
from gamekit.scene.things import Group, Point, Thing

PATCH = 256
"""The side of a patch in its own pixels."""
_NUMBER, _FLIPS_AT = 0x0FFF_FFFF, 29

Changes: TypeAlias = tuple[tuple[tuple[int, int], int], ...]
Edges: TypeAlias = tuple[float, float, float, float]


class Tile(NamedTuple):
    """A picture stands on its cell's bottom left corner. A colour fills the cell.

    A thing is drawn with its (0, 0) at the cell's top left, over the layer's pictures.
    """

    art: Piece | Animation | str | Thing
    offset: Point = (0, 0)
    size: Point | None = None
    """What a picture is stretched to."""


@dataclass(frozen=True, eq=False)
class TileGrid:
    """Make it once: what is drawn of it is kept by its identity."""

    cells: Sequence[Sequence[int]] = field(repr=False)
    """Rows of tile numbers, with Tiled's flip bits. A number that `tiles` lacks is not drawn."""
    tile_size: Point
    tiles: Mapping[int, Tile] = field(repr=False)
    order: str = "right-down"

    @cached_property
    def size(self) -> Point:
        columns = max(map(len, self.cells), default=0)
        return columns * self.tile_size[0], len(self.cells) * self.tile_size[1]

    @cached_property
    def overhang(self) -> Edges:
        """How far any tile may reach past its cell: left, up, right and down."""
        left = up = right = down = 0.0
        for art, (x, y), size in self.tiles.values():
            pieces = art.pieces if isinstance(art, Animation) else [art]
            sides = [max(size or piece.size) for piece in pieces if isinstance(piece, Piece)]
            side = max(sides, default=0)  # A diagonal flip swaps width and height.
            left, right = max(left, -x), max(right, x, x + side - self.tile_size[0])
            up, down = max(up, -y, side - y - self.tile_size[1]), max(down, y)
        return left, up, right, down

    @cached_property
    def is_animated(self) -> bool:
        return any(isinstance(tile.art, Animation) for tile in self.tiles.values())

    @cached_property
    def has_things(self) -> bool:
        return any(isinstance(tile.art, Thing) for tile in self.tiles.values())

    @cached_property
    def is_crisp(self) -> bool:
        return all(getattr(tile.art, "crisp", True) for tile in self.tiles.values())

    def reaching(self, box: Edges) -> tuple[range, range]:
        """The columns and rows whose tiles may show in a box."""
        (left, up, right, down), (wide, tall) = self.overhang, self.tile_size
        columns = math.floor((box[0] - right) / wide), math.ceil((box[2] + left) / wide)
        rows = math.floor((box[1] - down) / tall), math.ceil((box[3] + up) / tall)
        return (
            range(max(0, columns[0]), min(columns[1], round(self.size[0] / wide))),
            range(max(0, rows[0]), min(rows[1], len(self.cells))),
        )

    def placed(self, box: Edges, changes: Changes) -> Iterator[tuple[int, Tile, float, float]]:
        """Each cell's number, tile and top left corner, in the order of drawing."""
        (columns, rows), changed = self.reaching(box), dict(changes)
        for row in rows[::-1] if self.order.endswith("up") else rows:
            line = self.cells[row]
            for column in columns[::-1] if self.order.startswith("left") else columns:
                number = line[column] if column < len(line) else 0
                if changed:
                    number = changed.get((column, row), number)
                if number and (tile := self.tiles.get(number & _NUMBER)):
                    yield number, tile, column * self.tile_size[0], row * self.tile_size[1]

    def cut(self, number: int, tick: int) -> Cut:
        """How a cell's picture or colour is drawn, about the cell's top left corner."""
        art, (x, y), size = self.tiles[number & _NUMBER]
        if isinstance(art, str):
            return Cut(None, 0, x, y, *self.tile_size, tint=art)
        piece = art.at(tick) if isinstance(art, Animation) else art
        assert isinstance(piece, Piece)
        flips = number >> _FLIPS_AT & 7
        width, height = (size or piece.size)[:: -1 if flips & DIAGONAL else 1]
        return cut_of(piece, flips, x, y + self.tile_size[1] - height, (width, height))


@dataclass(frozen=True, slots=True)
class Tiles(Thing):
    """(x, y) is the top left corner of the first cell."""

    grid: TileGrid
    x: float = 0
    y: float = 0
    _: KW_ONLY
    tint: str | None = None
    changes: Changes = ()
    """((column, row), number) for cells that differ from the grid's. 0 empties one."""
    tick: int = -1
    """Of its animations. It is the run's, unless it is given."""

    def __post_init__(self) -> None:
        if self.tick < 0:
            object.__setattr__(self, "tick", now() if self.grid.is_animated else 0)

    @property
    def edges(self) -> Edges:
        (left, up, right, down), (width, height) = self.grid.overhang, self.grid.size
        return self.x - left, self.y - up, self.x + width + right, self.y + height + down

    def window(self, view: Edges) -> Edges:
        """The part of a view that holds tiles, measured from the first cell."""
        left, top, right, bottom = self.edges
        left, top = max(left, view[0]) - self.x, max(top, view[1]) - self.y
        return left, top, min(right, view[2]) - self.x, min(bottom, view[3]) - self.y

    def patches(self, view: Edges, shrink: int = 1) -> Iterator["Patch"]:
        """Those in view that have something in them. Each covers `shrink` units to a pixel."""
        (left, top, right, bottom), span = self.window(view), PATCH * shrink
        if left >= right or top >= bottom:
            return
        for y in range(math.floor(top / span) * span, math.ceil(bottom), span):
            for x in range(math.floor(left / span) * span, math.ceil(right), span):
                box, changes = (x, y, x + span, y + span), self.changes
                if changes:
                    columns, rows = self.grid.reaching(box)
                    changes = tuple(c for c in changes if c[0][0] in columns and c[0][1] in rows)
                layout = _layout(self.grid, box, changes)
                if layout.numbers:
                    frames = tuple([animation.at(self.tick) for animation in layout.animations])
                    yield Patch(layout, frames)

    def things_in(self, view: Edges) -> list[Thing]:
        """The tiles in view that are things, and not pictures."""
        if not self.grid.has_things:
            return []
        return [
            Group([tile.art], self.x + x + tile.offset[0], self.y + y + tile.offset[1])
            for _, tile, x, y in self.grid.placed(self.window(view), self.changes)
            if isinstance(tile.art, Thing)
        ]


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    box: Edges
    numbers: tuple[int, ...]
    """Each that is in the patch, once."""
    places: Sequence[tuple[int, float, float]]
    """For each tile, an index into `numbers`, and its cell's corner from the patch's."""
    animations: tuple[Animation, ...]


class Patch(NamedTuple):
    """Two that are equal look the same."""

    layout: Layout
    frames: tuple[Piece, ...]


def shrink_for(pixels_a_unit: float) -> int:
    """From far away a patch covers more of the layer, so that a view never needs many."""
    return 1 << max(0, math.floor(-math.log2(max(pixels_a_unit, 1e-6))))


@lru_cache(maxsize=1024)
def _layout(grid: TileGrid, box: Edges, changes: Changes) -> Layout:
    numbers: dict[int, int] = {}
    cuts: dict[int, Cut] = {}
    places = []
    for number, tile, x, y in grid.placed(box, changes):
        if isinstance(tile.art, Thing):
            continue
        cut = cuts.get(number) or cuts.setdefault(number, grid.cut(number, 0))
        left, top = x + cut.left, y + cut.top
        reaches = box[0] - cut.width < left < box[2] and box[1] - cut.height < top < box[3]
        if reaches or isinstance(tile.art, Animation):  # Its other frames may be bigger.
            places.append((numbers.setdefault(number, len(numbers)), x - box[0], y - box[1]))
    arts = (grid.tiles[number & _NUMBER].art for number in numbers)
    return Layout(box, tuple(numbers), places, tuple(a for a in arts if isinstance(a, Animation)))
