"""The editor's picture, and the pointer and keys that paint on it."""

import math
from base64 import b64encode
from collections.abc import Callable
from typing import Any

from gamekit.core import Game
from gamekit.parts.level_files import tiles_of
from gamekit.parts.level_looks import grid_things, tile_things
from gamekit.parts.levels import Cell, Grid, Tile
from gamekit.parts.maze import STEPS
from gamekit.parts.maze.drawing import Placing
from gamekit.scene import Group, Line, Path, Rect, Scene
from gamekit.widgets.board.surface import SurfaceBox
from gamekit.widgets.kit import Frame
from gamekit.widgets.levels.editor_draft import Draft
from gamekit.widgets.levels.editor_judge import Judgement
from gamekit.widgets.modules import module

MARGIN, _LARGEST_CELL = 14, 72


class Canvas(Frame):
    """Calls `on_stroke` when the draft has changed, and `commands[name]` for other keys."""

    def __init__(
        self,
        game: Game,
        draft: Draft,
        on_stroke: Callable[[], object],
        on_error: Callable[[BaseException], object],
    ) -> None:
        self.surface = SurfaceBox(module(__file__, "editor.js"))
        self.surface.presenter.on_error = on_error
        super().__init__([self.surface], css=["board", "editor"])
        self.add_class("gk-board")
        self.game, self.draft, self._on_stroke = game, draft, on_stroke
        self.tiles: tuple[Tile, ...] = tiles_of(game)
        self.brush = self.tiles[min(1, len(self.tiles) - 1)].char
        self.cursor: Cell = (0, 0)
        self.commands: dict[str, Callable[[], object]] = {}
        self._judged: tuple[Grid, Judgement] | None = None
        self._by_keys = False
        self._palette = [self._swatch(tile) for tile in self.tiles]
        self.surface.handlers.update(stroke=self._stroked, key=self._pressed, brush=self._chosen)

    def judged(self, judgement: Judgement | None) -> None:
        self._judged = judgement and (self.draft.grid, judgement)
        self.redraw()

    def redraw(self) -> None:
        grid, found = self.draft.grid, self._judged and self._judged[1]
        self.cursor = min(self.cursor[0], grid.width - 1), min(self.cursor[1], grid.height - 1)
        under = next(tile.name for tile in self.tiles if tile.char == grid.at(self.cursor))
        self.surface.bridge.controls = {
            "palette": self._palette,
            "brush": self.brush,
            "status": found.words if found else "Solving…",
            "tone": found.tone if found else "",
            "solution": found.solution if found else "",
            "cell": f"Row {self.cursor[1] + 1}, column {self.cursor[0] + 1}: {under}.",
        }
        self.surface.show(self._view(self.surface.narrow, cursor=self._by_keys))

    def scene(self) -> Scene:
        """The whole level, as a picture to keep."""
        return self._view(narrow=False, cursor=False)

    def _view(self, narrow: bool, cursor: bool) -> Scene:
        grid = self.draft.grid
        width, height, place = self._frame(narrow)
        across, down = grid.width * place.unit, grid.height * place.unit
        things = [
            Rect(-4, -4, across + 8, down + 8, radius=6, fill="muted"),
            grid_things(self.game, grid, place.unit),
            self._marks(place.unit, (0, 0, across, down), cursor),
        ]
        text = f"A level of {grid.width} by {grid.height}."
        return Scene(width, height, [Group(things, place.x, place.y)], text=text)

    def _marks(self, unit: float, area: tuple[float, ...], cursor: bool) -> list[Any]:
        """The lines between the cells of an area, the way to win, and the keys' cursor."""
        left, top, across, down = area
        xs = [left + x * unit for x in range(round(across / unit) + 1)]
        ys = [top + y * unit for y in range(round(down / unit) + 1)]
        lines = [f"M{x:.1f} {top:g}V{top + down:.1f}" for x in xs]
        lines += [f"M{left:g} {y:.1f}H{left + across:.1f}" for y in ys]
        judged = self._judged
        path = judged[1].verdict.path if judged and judged[0] == self.draft.grid else ()
        trail = [((x + 0.5) * unit, (y + 0.5) * unit) for x, y in path]
        box = (self.cursor[0] * unit, self.cursor[1] * unit, unit, unit)
        return [
            Path("".join(lines), stroke="#80808048", line_width=1),
            len(trail) > 1
            and Line(trail, stroke="#e0335acc", line_width=min(4, unit / 5), dash=unit / 3),
            cursor and Rect(*box, radius=3, stroke="#ffffff", line_width=6),
            cursor and Rect(*box, radius=3, stroke="#5b3fd9", line_width=3),
        ]

    def _frame(self, narrow: bool) -> tuple[int, int, Placing]:
        grid = self.draft.grid
        width, height = (400, 400) if narrow else (780, 430 if grid.height < 20 else 560)
        room = width - 2 * MARGIN, height - 2 * MARGIN
        unit = min(room[0] / grid.width, room[1] / grid.height, _LARGEST_CELL)
        corner = (width - grid.width * unit) / 2, (height - grid.height * unit) / 2
        return width, height, Placing(unit, *corner)

    def _swatch(self, tile: Tile) -> dict[str, str]:
        things = [tile_things(self.game, part, 28) for part in (self.tiles[0], tile)]
        picture = b64encode(Scene(28, 28, things).png(56)).decode()
        return {"char": tile.char, "name": tile.name.capitalize(), "picture": picture}

    def _cell_at(self, x: float, y: float) -> Cell:
        """For a place on the picture, from 0 to 1 across and down."""
        width, height, (unit, left, top) = self._frame(self.surface.narrow)
        x, y = max(-1, min(2, x)), max(-1, min(2, y))
        return math.floor((x * width - left) / unit), math.floor((y * height - top) / unit)

    def _stroked(self, message: dict[str, Any]) -> None:
        cells = [self._cell_at(*point) for point in message["points"]]
        self._by_keys = False
        if message["phase"] == "begin":
            self.draft.begin(cells[0], self.tiles[0].char if message["erase"] else self.brush)
        self.draft.extend(cells)
        if cells and self.draft.grid.at(cells[-1], ""):
            self.cursor = cells[-1]
        self._finish(message["phase"] == "end")

    def _pressed(self, message: dict[str, Any]) -> None:
        key, draft = message["key"], self.draft
        if key in self.commands:
            self.commands[key]()
            return
        self._by_keys = True
        if key in STEPS:
            here, onward = (
                self.cursor,
                (self.cursor[0] + STEPS[key][0], self.cursor[1] + STEPS[key][1]),
            )
            self.cursor = onward if draft.grid.at(onward, "") else here
            if message["shift"]:
                draft.begin(here, self.brush, toggle=False)
                draft.extend([self.cursor])
        elif key in ("paint", "erase"):
            draft.begin(self.cursor, self.brush if key == "paint" else self.tiles[0].char)
        elif key.isdecimal() and 1 <= int(key) <= len(self.tiles):
            self.brush = self.tiles[int(key) - 1].char
        self._finish(True)

    def _chosen(self, message: dict[str, Any]) -> None:
        self.brush = self.tiles[message["index"]].char
        self.redraw()

    def _finish(self, ended: bool) -> None:
        if ended and self.draft.end():
            self._on_stroke()
        else:
            self.redraw()
