"""`gk.TileMap`: a level made of tiles, which can be drawn, searched and walked on."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from gamekit.core.errors import GameError, brief, suggest
from gamekit.core.states.contents import copy_of
from gamekit.core.states.state import State
from gamekit.parts.action.body import Body
from gamekit.parts.action.maps import drawing, text
from gamekit.parts.action.maps.finding import Finder
from gamekit.parts.action.maps.of_games import ByLevel, Drawn, in_force
from gamekit.parts.action.maps.plan import NUMBER, UNCHANGED, Address, Changes, Spot, plain
from gamekit.parts.action.sliding import Block, Box, Terrain
from gamekit.parts.files import MB
from gamekit.parts.folders import read_file
from gamekit.parts.levels import Grid
from gamekit.scene import Thing
from gamekit.scene.scene import picture_html

MOST_BYTES = 40 * MB
_TEXT_FILES = (".txt", ".csv", ".tsv", ".map")


class TileMap(Terrain, Drawn):
    """A map from Tiled (`.tmx` or `.tmj`), or from a text file as `from_text` reads it.

    `solid` and `one_way` name the layers, tiles or objects that stop a Body.
    """

    _finder: Finder
    _changes = UNCHANGED

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        solid: str | Iterable[str] | None = None,
        one_way: str | Iterable[str] | None = None,
        **for_text: Any,
    ) -> None:
        if isinstance(path, (list, tuple)) or "\n" in str(path):
            raise GameError("For rows of text, write gk.TileMap.from_text(rows).")
        file = read_file(path, MOST_BYTES)
        if Path(file.name).suffix.lower() in _TEXT_FILES:
            legend = text.legend_of(solid=solid, one_way=one_way, **for_text)
            self._write(text.grid_from(file.text, file.name), legend, file.name)
            return
        from gamekit.parts.action.maps.tiled import finder_for

        for name in for_text:
            raise GameError(
                f"{name} is for maps made of text. {file.name} takes only solid and one_way: "
                "set the rest in Tiled. To mix both kinds in by_level, make the map of text first, "
                "with gk.TileMap.from_text."
            )
        self._finder = finder_for(file, solid, one_way)

    @staticmethod
    def from_text(
        rows: str | Iterable[str],
        legend: Mapping[str, Any] | None = None,
        *,
        tile_size: int = 16,
        names: Mapping[str, str] | None = None,
        solid: str | Iterable[str] | None = None,
        one_way: str | Iterable[str] | None = None,
        objects: str | Iterable[str] | None = None,
    ) -> "TileMap":
        """A map in which each character is a tile. `legend` gives each a colour or a picture."""
        world = TileMap.__new__(TileMap)
        key = text.legend_of(legend, tile_size, names, solid, one_way, objects)
        world._write(text.grid_from(rows, "The map"), key, "The map")
        return world

    @staticmethod
    def by_level(*maps: Any, **options: Any) -> Any:
        """In a game's class, the map for its `level` rule. Each is a file or rows of text."""
        if not maps:
            raise GameError('by_level needs maps, as in by_level("one.tmx", "two.tmx").')

        def made(given: Any) -> TileMap:
            if isinstance(given, (list, tuple)) or "\n" in str(given):
                return TileMap.from_text(given, **options)
            return given if isinstance(given, TileMap) else TileMap(given, **options)

        return ByLevel([made(given) for given in maps])

    def __get__(self, game: Any, owner: Any = None) -> "TileMap":
        """In a game with a `layout` rule, a level that was painted takes this one's place."""
        return in_force(self, self, game)  # type: ignore[no-any-return]

    # Its size

    columns = property(lambda self: self._finder.plan.size[0])
    rows = property(lambda self: self._finder.plan.size[1])
    width = property(lambda self: self.columns * self._finder.plan.tile[0])
    height = property(lambda self: self.rows * self._finder.plan.tile[1])
    x = left = property(lambda self: self._finder.plan.corner[0] * self._finder.plan.tile[0])
    y = top = property(lambda self: self._finder.plan.corner[1] * self._finder.plan.tile[1])
    right = property(lambda self: self.left + self.width)
    bottom = property(lambda self: self.top + self.height)

    @property
    def tile_size(self) -> Any:
        """In pixels. It is (width, height) if the tiles are not square."""
        wide, high = self._finder.plan.tile
        return wide if wide == high else (wide, high)

    # What is on it

    @property
    def layers(self) -> list[str]:
        """The names of its layers."""
        return [layer.name for layer in self._finder.plan.layers]

    @property
    def properties(self) -> dict[str, Any]:
        return dict(self._finder.plan.properties)

    @property
    def objects(self) -> list[Spot]:
        """The spots that move or go away, which the map does not draw."""
        return [spot for spot in self._finder.plan.objects if spot._key not in self._changes.gone]

    def tile(self, column: int, row: int, layer: str | None = None) -> int:
        """The tile's number without its flips, or 0. With no layer, it is the topmost tile."""
        _check_whole(column, row)
        cells = (self._cell((at, int(column), int(row))) for at in self._layers(layer)[::-1])
        return next(filter(None, cells), 0) & NUMBER

    def is_solid(self, x: float, y: float) -> bool:
        """Whether something that stops a Body, or that it could stand on, is at this pixel."""
        return any(b[0] <= x < b[2] and b[1] <= y < b[3] for b in self._blocks_in((x, y, x, y)))

    def find_all(self, name: str) -> list[Spot]:
        """Every object and tile that has this name, class, layer or ticked property."""
        return self._finder.everywhere(name, self._changes)

    def find(self, name: str) -> Spot:
        """The first of `find_all`, which must be there."""
        for spot in self.find_all(name):
            return spot
        finder = self._finder
        if finder.is_text:
            chars = [chr(n) for n, kind in finder.plan.kinds.items() if plain(name) in kind.names]
            fix = f"Put {(chars or [name])[0]} in it."
        elif plain(name) in finder.plan.names():
            fix = "Put one there in Tiled."
        else:
            fix = f"Give an object that name in Tiled. {finder.hint(name)}"
        raise GameError(f'{finder.plan.source} has no "{name}". {fix}')

    def body(
        self, name: str, width: float | None = None, height: float | None = None, **own: Any
    ) -> Body:
        """A Body that stands on the bottom of the spot with this name, and has its properties."""
        return self._body(self.find(name), name, width, height, own)

    def bodies(
        self, name: str, width: float | None = None, height: float | None = None, **own: Any
    ) -> list[Body]:
        """A Body for each spot with this name."""
        return [self._body(spot, name, width, height, own) for spot in self.find_all(name)]

    # Changing it

    def copy(self) -> "TileMap":
        """A map to keep in the state, where `remove` and `put` can change it. It costs no time."""
        return ChangingMap(_finder=self._finder, _changes=self._changes)

    def remove(self, *spots: Any) -> None:
        """Take away spots, lists of them, or all that has a name."""
        changes = self._own_changes("remove")
        cells, gone = dict(changes.cells), set(changes.gone)
        for spot in self._spots(spots):
            if isinstance(spot._key, int):
                gone.add(spot._key)
            else:
                self._set(cells, spot._key, 0)
        if cells != changes.cells or gone != changes.gone:
            self._changes = Changes(cells, gone)

    def put(self, column: int, row: int, tile: int | str, layer: str | None = None) -> None:
        """Place a tile, by its number, name or character. With no layer, it goes on the top one."""
        cells, plan = dict(self._own_changes("put").cells), self._finder.plan
        _check_whole(column, row)
        across, down = column - plan.corner[0], row - plan.corner[1]
        if not (0 <= across < self.columns and 0 <= down < self.rows and self._layers(layer)):
            raise GameError(
                f"Column {column}, row {row} is not on the map, which has {self.columns} columns "
                f"and {self.rows} rows. To turn pixels into columns, write x // world.tile_size."
            )
        self._set(cells, (self._layers(layer)[-1], int(column), int(row)), self._number(tile))
        self._changes = Changes(cells, self._changes.gone)

    # Drawing it

    def __iter__(self) -> Iterator[Thing]:
        """A map goes in a Scene or a Camera as it is."""
        return iter(drawing.whole(self._finder, self._changes))

    def draw(self, *what: Any) -> list[Thing]:
        """Things for a Scene: layers by their names, and bodies or spots as the map shows them.

        With nothing named, it is the map itself.
        """
        return drawing.some(self._finder, self._changes, what) if what else list(self)

    def _repr_html_(self) -> str:
        return str(picture_html(drawing.overview(self._finder, self._changes)))

    def __repr__(self) -> str:
        return f"<TileMap of {self.columns} by {self.rows} tiles>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TileMap):
            return NotImplemented
        return (self._finder, self._changes) == (other._finder, other._changes)

    def __hash__(self) -> int:
        return hash(self._finder)

    def _blocks_in(self, box: Box) -> list[Block]:
        return [b for found in self._finder.near(box, None, self._changes) for b in found.blocks]

    def _touched_by(self, box: Box, name: str | None, edges: bool) -> list[Any]:
        return self._finder.touched(box, name, edges, self._changes)

    def _write(self, grid: Grid, legend: text.Legend, source: str) -> None:
        self._grid, self._legend = grid, legend
        self._finder = text.finder_for(grid, legend, source)

    def _painted(self, layout: str) -> "TileMap":
        if self._legend is None:
            raise GameError(
                f"layout takes a level made of text, but {self._finder.plan.source} was made in "
                'Tiled. Set layout back to "", and change the level in Tiled.'
            )
        return self._with(text.grid_from(layout, "layout"))

    def _with(self, grid: Grid) -> "TileMap":
        """A map of other rows, with this one's legend."""
        world = TileMap.__new__(TileMap)
        world._write(grid, self._legend, "The level")
        return world

    def _cell(self, address: Address) -> int:
        return self._changes.cells.get(address, self._finder.plan.cell(*address))

    def _layers(self, name: str | None) -> list[int]:
        tiled = {at: layer.name for at, layer in enumerate(self._finder.plan.layers) if layer.cells}
        if name is None or self._finder.is_text:
            return list(tiled)
        found = [at for at, own in tiled.items() if own == name]
        if found := found or [at for at, own in tiled.items() if plain(own) == plain(str(name))]:
            return found
        raise GameError(
            f"{self._finder.plan.source} has no layer of tiles called {brief(name)}. "
            + suggest(str(name), tiled.values())
        )

    def _body(self, spot: Spot, name: str, width: Any, height: Any, own: dict[str, Any]) -> Body:
        wide, high = self._finder.plan.tile
        width = (spot.width or wide) if width is None else width
        body = Body(0, 0, width, (spot.height or width * high / wide) if height is None else height)
        body.x, body.y = spot.x + (spot.width - width) / 2, spot.y + spot.height - body.height
        usable = {
            key: value
            for key, value in spot.properties.items()
            if key.isidentifier() and (key in ("vx", "vy", "one_way") or not hasattr(body, key))
        }
        values = {"name": spot.name or name, "tile": spot._cell, **usable, **copy_of(own)}
        return Body(body.x, body.y, body.width, body.height, **values)

    def _own_changes(self, deed: str) -> Changes:
        if not isinstance(self, ChangingMap):
            raise GameError(
                "A game's own map never changes, so that a run can be rewound. In start, keep a "
                f"copy, gk.State(world=self.world.copy()), and then write state.world.{deed}(...)."
            )
        return self._changes

    def _spots(self, given: Iterable[Any]) -> Iterator[Spot]:
        for spot in given:
            if isinstance(spot, Spot):
                yield spot
            elif isinstance(spot, (str, list, tuple)):
                yield from self.find_all(spot) if isinstance(spot, str) else self._spots(spot)
            else:
                raise GameError(
                    f'remove takes a name such as "door", or spots from find and touching, not '
                    f"{brief(spot)}. To empty one cell, write put(column, row, 0)."
                )

    def _set(self, cells: dict[Address, int], address: Address, cell: int) -> None:
        cells[address] = cell
        if cell == self._finder.plan.cell(*address):
            del cells[address]

    def _number(self, tile: int | str) -> int:
        kinds = self._finder.plan.kinds
        if tile in (0, text.EMPTY, " "):
            return 0
        if isinstance(tile, int) and tile in kinds:
            return tile
        for number, kind in kinds.items():
            if isinstance(tile, str) and plain(tile) in kind.names:
                return number
        known = suggest(str(tile), dict.fromkeys(k.name for k in kinds.values() if k.name))
        raise GameError(f"This map has no tile {brief(tile)}. {known}")


class ChangingMap(TileMap, State):
    """A map in a state. Both of its values are shared between copies, and replaced by a change."""

    __hash__ = None  # type: ignore[assignment]

    def __init__(self, _finder: Finder, _changes: Changes) -> None:
        self._finder, self._changes = _finder, _changes


def _check_whole(column: Any, row: Any) -> None:
    if not all(hasattr(n, "__float__") and n % 1 == 0 for n in (column, row)):
        raise GameError(
            f"A column and a row are whole numbers, not {brief(column)} and {brief(row)}. "
            "To turn pixels into columns, write x // world.tile_size."
        )
