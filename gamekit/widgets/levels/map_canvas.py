"""The editor's picture of a tile map, which may be too long to show whole."""

from base64 import b64encode
from functools import lru_cache
from typing import Any

from gamekit.parts.action.maps import drawing
from gamekit.parts.action.maps.of_games import map_of
from gamekit.parts.levels import Cell, Grid, Tile
from gamekit.parts.maze.drawing import Placing
from gamekit.scene import Group, Rect, Scene, Text
from gamekit.scene.flat_png import flat_png
from gamekit.scene.pictures import Piece, picture_of, whole_piece
from gamekit.scene.sprites import Sprite
from gamekit.scene.theme import PLAYERS
from gamekit.widgets.levels.editor_canvas import MARGIN, Canvas

_CELLS = (20, 40)
"""The smallest and the largest that a cell is shown."""
_STRIP, _GAP = 56, 30
_INKS = {".": "#e8e3d8", "#": "#4d5679", "=": "#a8643a", "^": "#e0485a", "~": "#74bdf5"}
_INKS |= {"S": "#7b61ff", "G": "#27b376", "o": "#e0a010", "K": "#e0a010"}


class MapCanvas(Canvas):
    """Shows a window on the level. A strip under it shows all of it, and moves the window."""

    corner: Cell = (0, 0)
    _rows = 0
    _scrolling = False

    def scene(self) -> Scene:
        world = map_of(self.game)._with(self.draft.grid)
        return drawing.overview(world._finder, world._changes)

    def _view(self, narrow: bool, cursor: bool) -> Scene:
        grid, (columns, rows, unit) = self.draft.grid, self._window(narrow)
        if self._rows != grid.height and self.surface.ready:  # It is new, or its rows have moved.
            self._rows = grid.height
            starts = [
                cell for tile in self.tiles if tile.most == 1 for cell in grid.find(tile.char)
            ]
            self.cursor = next(iter(starts), (0, grid.height - 1))
            self._centre_on(self.cursor)
        left, top = self.corner
        if cursor:
            left = max(self.cursor[0] - columns + 1, min(left, self.cursor[0]))
            top = max(self.cursor[1] - rows + 1, min(top, self.cursor[1]))
        left, top = self._scroll_to(left, top)
        width, height, place = self._frame(narrow)
        # One more cell on each side tells the blocks at the edge what they join.
        x, y = max(0, left - 1), max(0, top - 1)
        part = Grid(tuple(row[x : left + columns + 1] for row in grid.rows[y : top + rows + 1]))
        box = (left * unit, top * unit, columns * unit, rows * unit)
        level = [
            Group([self._drawn(part, unit)], x * unit, y * unit),
            self._marks(unit, box, cursor),
        ]
        things = [
            Rect(place.x + box[0] - 3, MARGIN - 3, box[2] + 6, box[3] + 6, radius=5, fill="muted"),
            Group([Rect(*box, fill="paper"), level], place.x, place.y, clip=box),
            self._strip(narrow) if self._scrolls(narrow) else None,
        ]
        return Scene(width, height, things, text=f"A level of {grid.width} by {grid.height}.")

    def _window(self, narrow: bool) -> tuple[int, int, int]:
        """The columns and rows in view, and the size of a cell."""
        grid, (wide, high) = self.draft.grid, (400 - 2 * MARGIN, 340) if narrow else (752, 400)
        unit = max(_CELLS[0], min(wide // grid.width, high // grid.height, _CELLS[1]))
        if grid.width * unit > wide:
            unit = max(unit, min(high // grid.height, 24))
        return min(grid.width, wide // unit), min(grid.height, high // unit), unit

    def _scrolls(self, narrow: bool) -> bool:
        return self._window(narrow)[:2] != (self.draft.grid.width, self.draft.grid.height)

    def _frame(self, narrow: bool) -> tuple[int, int, Placing]:
        (columns, rows, unit), width = self._window(narrow), 400 if narrow else 780
        height = rows * unit + 2 * MARGIN + (_GAP + _STRIP) * self._scrolls(narrow)
        x, y = (width - columns * unit) // 2 - self.corner[0] * unit, MARGIN - self.corner[1] * unit
        return width, height, Placing(unit, x, y)

    def _strip_place(self, narrow: bool) -> Placing:
        grid, (width, height, _) = self.draft.grid, self._frame(narrow)
        unit = min((width - 2 * MARGIN) / grid.width, _STRIP / grid.height)
        top = height - MARGIN - (_STRIP + grid.height * unit) / 2
        return Placing(unit, (width - grid.width * unit) / 2, top)

    def _strip(self, narrow: bool) -> list[Any]:
        (unit, x, y), (columns, rows, _) = self._strip_place(narrow), self._window(narrow)
        width, height, _ = self._frame(narrow)
        left, top = self.corner
        window = (x + left * unit, y + top * unit, columns * unit, rows * unit)
        words = f"Columns {left + 1} to {left + columns}. Drag the frame below to see the rest."
        return [
            Text(width / 2, height - MARGIN - _STRIP - 13, words, size=13, fill="muted"),
            Sprite(x, y, _small(self.draft.finished), scale=unit),
            Rect(*window, radius=2, fill="#5b3fd922", stroke="accent", line_width=2.5),
        ]

    def _drawn(self, grid: Grid, unit: float) -> Group:
        world = map_of(self.game)._with(grid)
        return Group([world, world.draw(world.objects)], scale=unit / world.tile_size)

    def _swatch(self, tile: Tile) -> dict[str, str]:
        scene = Scene(32, 32, [self._drawn(Grid((tile.char,)), 32)], background="paper")
        name = tile.name if len(tile.name) == 1 else tile.name.capitalize()
        return {"char": tile.char, "name": name, "picture": b64encode(scene.png(64)).decode()}

    def _scroll_to(self, left: int, top: int) -> Cell:
        grid, (columns, rows, _) = self.draft.grid, self._window(self.surface.narrow)
        self.corner = max(0, min(left, grid.width - columns)), max(0, min(top, grid.height - rows))
        return self.corner

    def _centre_on(self, cell: tuple[float, float]) -> None:
        columns, rows, _ = self._window(self.surface.narrow)
        self._scroll_to(round(cell[0] - columns / 2), round(cell[1] - rows / 2))

    def _stroked(self, message: dict[str, Any]) -> None:
        narrow, points = self.surface.narrow, message["points"]
        width, height, _ = self._frame(narrow)
        if message["phase"] == "begin":
            is_low = points[0][1] * height > height - MARGIN - _STRIP - _GAP + 6
            self._scrolling = is_low and self._scrolls(narrow)
        if not self._scrolling:
            super()._stroked(message)
            return
        unit, left, top = self._strip_place(narrow)
        for x, y in points[-1:]:
            self._centre_on(((x * width - left) / unit, (y * height - top) / unit))
        self._by_keys = False
        self.redraw()

    def _cell_at(self, x: float, y: float) -> Cell:
        """A stroke that leaves the window stays on its edge, so nothing is painted unseen."""
        column, row = super()._cell_at(x, y)
        (left, top), (columns, rows, _) = self.corner, self._window(self.surface.narrow)
        if not self._scrolls(self.surface.narrow):
            return column, row
        return max(left, min(column, left + columns - 1)), max(top, min(row, top + rows - 1))

    def _pressed(self, message: dict[str, Any]) -> None:
        (left, top), (columns, rows, _) = self.corner, self._window(self.surface.narrow)
        x, y = self.cursor
        x, y = max(left, min(x, left + columns - 1)), max(top, min(y, top + rows - 1))
        jump = {"page back": -columns, "page on": columns}.get(message["key"], 0)
        self.cursor = max(0, min(x + jump, self.draft.grid.width - 1)), y
        self._scroll_to(left + jump, top)
        super()._pressed(message)


@lru_cache(maxsize=4)
def _small(grid: Grid) -> Piece:
    """A pixel for each cell."""
    cells = "".join(grid.rows)
    chars = sorted(set(cells))
    inks = [_INKS.get(char, PLAYERS[ord(char) % len(PLAYERS)]) for char in chars[:256]]
    pixels = cells.translate({ord(char): at % 256 for at, char in enumerate(chars)})
    return whole_piece(picture_of(flat_png(grid.width, pixels.encode("latin-1"), inks)))
