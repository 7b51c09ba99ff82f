"""What a map holds, wherever it came from. None of it changes once it is read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from gamekit.core.errors import GameError
from gamekit.parts.action.sliding import Box
from gamekit.scene.pictures import Piece

FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
NUMBER = (1 << 28) - 1
"""A cell is a tile's number in these bits, under the flips, as Tiled stores it."""
MOST_CELLS = 4_000_000
"""In all of a map's layers together."""

Names: TypeAlias = frozenset[str]
Address: TypeAlias = tuple[int, int, int]
"""A layer's place in the plan, a column and a row."""


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """Names match whatever their capitals and spaces. One character is only ever itself."""
    return name if len(name) == 1 else "".join(filter(str.isalnum, name.casefold())) or name


def names_of(*names: str, properties: Mapping[str, Any] | None = None) -> Names:
    """All that a thing answers to, with each of its properties that is ticked."""
    ticked = [name for name, on in (properties or {}).items() if on is True or on == "true"]
    return frozenset(plain(name) for name in (*names, *ticked) if name)


@dataclass(frozen=True)
class Spot:
    """An object on a map, or one of its tiles. `x` and `y` are its top left corner, in pixels."""

    name: str
    x: float
    y: float
    width: float
    height: float
    column: int
    row: int
    layer: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict, compare=False)
    points: tuple[tuple[float, float], ...] = field(default=(), repr=False)
    """The corners of a polygon or a line, as places on the map."""
    _names: Names = field(default=frozenset(), repr=False, compare=False)
    _cell: int = field(default=0, repr=False)
    """The tile that shows it, with its flips."""
    _key: int | Address = field(default=0, repr=False)
    """An object's place in the plan, or a tile's address."""
    _box: Box | None = field(default=None, repr=False)
    """What it covers, if it is turned or has corners of its own."""

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    center = centre


class Kind(NamedTuple):
    """What a tile's number stands for."""

    name: str = ""
    names: Names = frozenset()
    properties: Mapping[str, Any] = {}
    boxes: tuple[Box, ...] = ()
    """The parts of its cell that can be touched, if not all of it."""
    look: Any = None
    """A scene's Tile, from Tiled. In a text map, what the legend gives, or None."""


class Scenery(NamedTuple):
    """A tile that was placed freely, as an object. Its area is measured from its pivot."""

    key: int
    cell: int
    pivot: tuple[float, float]
    area: tuple[float, float, float, float]
    angle: float = 0
    is_named: bool = False
    """The game draws it, since it may move or go."""


@dataclass(frozen=True, eq=False)
class Layer:
    name: str
    names: Names = frozenset()
    cells: Sequence[int] = ()
    """Row after row of the whole map, in a layer of tiles."""
    scenery: tuple[Scenery, ...] = ()
    picture: Piece | None = None
    repeats: tuple[bool, bool] = (False, False)
    shift: tuple[float, float] = (0, 0)
    visible: bool = True
    opacity: float = 1
    parallax: tuple[float, float] = (1, 1)
    tint: tuple[float, ...] = (1, 1, 1)


@dataclass(frozen=True)
class Plan:
    digest: str
    """Equal for two maps that are the same, in any process."""
    solid: Names
    one_way: Names
    source: str = field(compare=False)
    corner: tuple[int, int] = field(compare=False)
    """The first column and row, which are 0 unless the map is infinite."""
    size: tuple[int, int] = field(compare=False)
    tile: tuple[int, int] = field(compare=False)
    layers: tuple[Layer, ...] = field(compare=False)
    kinds: Mapping[int, Kind] = field(compare=False)
    objects: tuple[Spot, ...] = field(compare=False)
    properties: Mapping[str, Any] = field(compare=False, default_factory=dict)
    background: Any = field(compare=False, default="")
    """A colour. A text map may have a picture here, which lies under every cell."""
    order: str = field(compare=False, default="right-down")
    parallax_origin: tuple[float, float] = field(compare=False, default=(0, 0))

    def __repr__(self) -> str:
        return f"<{self.source} {self.digest[:12]}>"

    def cell(self, layer: int, column: int, row: int) -> int:
        column, row = column - self.corner[0], row - self.corner[1]
        cells, (columns, rows) = self.layers[layer].cells, self.size
        inside = cells and 0 <= column < columns and 0 <= row < rows
        return cells[row * columns + column] if inside else 0

    def names(self) -> list[str]:
        holders = [layer.names for layer in self.layers]
        holders += [kind.names for kind in self.kinds.values()]
        return sorted(frozenset().union(*holders, *(spot._names for spot in self.objects)))


class Changes:
    """The tiles and objects that a game has changed. Each change makes a new one."""

    def __init__(self, cells: Mapping[Address, int], gone: Iterable[int] = ()) -> None:
        self.cells, self.gone = cells, frozenset(gone)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Changes) and (self.cells, self.gone) == (other.cells, other.gone)

    def __hash__(self) -> int:
        if "_hash" not in vars(self):
            self._hash = hash((frozenset(self.cells.items()), self.gone))
        return self._hash

    def __repr__(self) -> str:
        return f"Changes({dict(sorted(self.cells.items()))}, {sorted(self.gone)})"


UNCHANGED = Changes({})


def check_size(source: str, columns: int, rows: int, layers: int = 1) -> None:
    if columns * rows * layers > MOST_CELLS:
        many = f" in each of {layers} layers" * (layers > 1)
        raise GameError(
            f"{source} is too big: it is {columns:,} by {rows:,} tiles{many}, and the limit is "
            f"{MOST_CELLS:,} tiles in all. Split it into levels."
        )
