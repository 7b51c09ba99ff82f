"""A level being painted: strokes, sizes, undo and redo."""

from collections.abc import Iterable, Iterator, Sequence

from gamekit.parts.levels import Cell, Grid, Tile

_MOST_UNDONE = 300


class Draft:
    def __init__(self, grid: Grid, tiles: Sequence[Tile]) -> None:
        self.grid = grid
        self.past: list[Grid] = []
        self.future: list[Grid] = []
        self._tiles = {tile.char: tile for tile in tiles}
        self._floor = tiles[0].char
        self._before: Grid | None = None
        self._char, self._last = self._floor, (0, 0)

    @property
    def finished(self) -> Grid:
        """Without a stroke that is under way."""
        return self._before or self.grid

    def begin(self, cell: Cell, char: str, toggle: bool = True) -> None:
        """Start a stroke. On a tile of the brush's own kind it erases, and on a piece it drags."""
        self.end()
        under = self.grid.at(cell, "")
        if toggle and self._is_piece(under) and char != self._floor:
            char = under
        elif toggle and under == char:
            char = self._floor
        self._before, self._char, self._last = self.grid, char, cell
        self.extend([cell])

    def extend(self, cells: Iterable[Cell]) -> None:
        """Carry a stroke on. A quick one leaves no gaps."""
        for cell in cells if self._before else ():
            for passed in _line(self._last, cell):
                self._paint(passed)
            self._last = cell

    def end(self) -> bool:
        """Finish the stroke as one step to undo. Gives whether it changed anything."""
        before, self._before = self._before, None
        if before is None:
            return False
        after, self.grid = self.grid, before
        return self.replace(after)

    def replace(self, grid: Grid) -> bool:
        self.end()
        if grid == self.grid:
            return False
        self.past, self.future, self.grid = [*self.past[-_MOST_UNDONE:], self.grid], [], grid
        return True

    def undo(self) -> None:
        self.end()
        if self.past:
            self.future.append(self.grid)
            self.grid = self.past.pop()

    def redo(self) -> None:
        self.end()
        if self.future:
            self.past.append(self.grid)
            self.grid = self.future.pop()

    def resize(self, width: int, height: int, upward: bool = False) -> None:
        """Rows come and go at the bottom, or `upward` at the top, where a platformer has sky."""
        blank = [""] * height
        rows = [*blank, *self.grid.rows][-height:] if upward else [*self.grid.rows, *blank][:height]
        self.replace(Grid(tuple(row[:width].ljust(width, self._floor) for row in rows)))

    def clear(self) -> None:
        """Floor everywhere, but for the tiles that a level must have."""
        spare = {ord(char): self._floor for char, tile in self._tiles.items() if not tile.least}
        self.replace(Grid(tuple(row.translate(spare) for row in self.grid.rows)))

    def _is_piece(self, char: str) -> bool:
        return char in self._tiles and self._tiles[char].most == 1

    def _paint(self, cell: Cell) -> None:
        assert self._before
        char, under = self._char, self.grid.at(cell, "")
        if not under or (under != char and self._is_piece(under) and self._tiles[under].least):
            return
        if self._is_piece(char):
            # A dragged piece leaves what it passes over as it was.
            self.grid = Grid(tuple(row.replace(char, self._floor) for row in self._before.rows))
        self.grid = self.grid.put(cell, char)


def _line(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells from one to the other, each sharing a side with the last."""
    x, y = start
    across, down = abs(end[0] - x), abs(end[1] - y)
    gone_across = gone_down = 0
    yield x, y
    while (x, y) != end:
        if (2 * gone_across + 1) * down < (2 * gone_down + 1) * across:
            x, gone_across = x + (1 if end[0] > x else -1), gone_across + 1
        else:
            y, gone_down = y + (1 if end[1] > y else -1), gone_down + 1
        yield x, y
