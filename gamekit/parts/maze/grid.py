"""Mazes on a grid, with thin walls between the cells or with whole cells of wall."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from gamekit.parts.levels import FLOOR, GOAL, START, WALL, Cell, Grid
from gamekit.parts.maze.model import Maze
from gamekit.scene.flat_png import flat_png
from gamekit.scene.things import Point

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
UP, DOWN, LEFT, RIGHT, STANDING = 1, 2, 4, 8, 16
_BITS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
_WAYS = [tuple(way for way, bit in _BITS.items() if code & bit) for code in range(32)]

Wall: TypeAlias = tuple[Cell, Cell]
_WIDEST_PICTURE = 2048
_MOST_OUTLINED = 400_000
"""Past this many cells, walls are finer than any screen, and are drawn as pixels."""


@dataclass(frozen=True, repr=False)
class GridMaze(Maze):
    """Cell (x, y) covers x to x + 1 and y to y + 1, from the top left. The outside is wall."""

    width: int
    height: int
    codes: bytes
    """A byte for each cell, row by row, with a bit for each open side. A wall cell is 0."""
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    marks: tuple[tuple[Cell, str], ...] = ()
    """A game's own tiles, such as holes and keys."""
    thin_walls: bool = True

    @classmethod
    def from_passages(
        cls, width: int, height: int, passages: Iterable[tuple[Cell, Cell]], **rest: Any
    ) -> "GridMaze":
        """Thin walls everywhere but between these pairs of cells."""
        codes = bytearray([STANDING]) * (width * height)
        for pair in passages:
            (x, y), (other_x, other_y) = sorted(pair)
            codes[y * width + x] |= RIGHT if y == other_y else DOWN
            codes[other_y * width + other_x] |= LEFT if y == other_y else UP
        return cls(width, height, bytes(codes), **rest)

    @classmethod
    def from_floor(cls, width: int, height: int, floor: bytes, **rest: Any) -> "GridMaze":
        """Whole cells of wall. `floor` has a 1 or a 0 for each cell, row by row."""
        # As one long number, a shift lines every cell up with its neighbour at once.
        here = int.from_bytes(floor, "little")
        inner = int.from_bytes((b"\1" * (width - 1) + b"\0") * height, "little")
        right, down = here & here >> 8 & inner, here & here >> 8 * width
        codes = here * STANDING + right * RIGHT + (right << 8) * LEFT
        codes += down * DOWN + (down << 8 * width) * UP
        return cls(width, height, codes.to_bytes(len(floor), "little"), thin_walls=False, **rest)

    def __contains__(self, cell: Any) -> bool:
        return bool(0 <= cell[0] < self.width and 0 <= cell[1] < self.height)

    def __repr__(self) -> str:
        return f"<maze of {self.width} by {self.height}>"

    def is_wall(self, cell: Cell) -> bool:
        """Whether a whole cell is wall, as all of the outside is."""
        return not self._code(cell)

    def ways(self, cell: Cell) -> tuple[str, ...]:
        """Which of "up", "down", "left" and "right" are open."""
        return _WAYS[self._code(cell)]

    def step(self, cell: Cell, way: str) -> Cell:
        """The next cell that way, or the same cell if a wall is there."""
        if not self._code(cell) & _BITS[way]:
            return cell
        return cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]

    def slide(self, cell: Cell, way: str) -> Cell:
        """The last cell that way before a wall."""
        while (onward := self.step(cell, way)) != cell:
            cell = onward
        return cell

    def cells(self) -> list[Cell]:
        return [(at % self.width, at // self.width) for at, code in enumerate(self.codes) if code]

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [(cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]) for way in self.ways(cell)]

    def centre(self, cell: Cell) -> Point:
        return cell[0] + 0.5, cell[1] + 0.5

    def find(self, char: str) -> tuple[Cell, ...]:
        """The cells that hold one of a game's own tiles."""
        return tuple(cell for cell, mark in self.marks if mark == char)

    def walls(self) -> list[Wall]:
        """Every face of wall that can be touched, as straight runs from corner to corner."""

        def faces(line: bytes, before: bytes, side: int) -> list[tuple[int, int]]:
            pairs = zip(line, before, strict=True)
            shut = bytes(bool(a or b) and not a & side for a, b in pairs)
            return [run.span() for run in re.finditer(b"\1+", shut)]

        width, height = self.width, self.height
        rows = [*(self.codes[y * width : (y + 1) * width] for y in range(height)), bytes(width)]
        columns = [*(self.codes[x::width] for x in range(width)), bytes(height)]
        found = []
        for y, row in enumerate(rows):
            found += [((a, y), (b, y)) for a, b in faces(row, rows[y - 1], UP)]
        for x, column in enumerate(columns):
            found += [((x, a), (x, b)) for a, b in faces(column, columns[x - 1], LEFT)]
        return found

    def blocks(self) -> list[tuple[int, int, int, int]]:
        """The wall cells, joined into rectangles: x, y, width, height."""
        found: list[tuple[int, int, int, int]] = []
        tops: dict[tuple[int, int], int] = {}
        for y in range(self.height + 1):
            row = self.codes[y * self.width : (y + 1) * self.width]
            runs = {run.span(): tops.get(run.span(), y) for run in re.finditer(b"\0+", row)}
            found += [
                (a, top, b - a, y - top) for (a, b), top in tops.items() if (a, b) not in runs
            ]
            tops = runs
        return found

    def extent(self) -> tuple[float, float, float, float]:
        return 0, 0, self.width, self.height

    def wall_lines(self) -> list[list[Point]]:
        return [list(wall) for wall in self.walls()] if self.thin_walls else []

    def wall_blocks(self) -> list[tuple[int, int, int, int]]:
        return [] if self.thin_walls else self.blocks()

    def wall_pixels(self) -> bytes | None:
        if self.thin_walls or len(self.codes) <= _MOST_OUTLINED:
            return None
        if max(self.width, self.height) <= _WIDEST_PICTURE:
            floor = self.codes.translate(bytes([0] + [1] * 255))
            return flat_png(self.width, floor, ["#282828", "#ffffff"])
        from PIL import Image

        shades, png = self.codes.translate(bytes([40] + [255] * 255)), io.BytesIO()
        picture = Image.frombytes("L", (self.width, self.height), shades)
        picture.thumbnail((_WIDEST_PICTURE, _WIDEST_PICTURE))
        picture.save(png, "PNG")
        return png.getvalue()

    def thick(self) -> "GridMaze":
        """The same maze with whole cells of wall, where (x, y) has become (2x + 1, 2y + 1)."""
        if not self.thin_walls:
            return self
        width, height = 2 * self.width + 1, 2 * self.height + 1
        floor = bytearray(width * height)
        for x, y in self.cells():
            at, code = (2 * y + 1) * width + 2 * x + 1, self._code((x, y))
            floor[at], floor[at + 1], floor[at + width] = 1, bool(code & RIGHT), bool(code & DOWN)
        places = self._places(lambda x, y: (2 * x + 1, 2 * y + 1))
        return GridMaze.from_floor(width, height, bytes(floor), **places)

    def thin(self) -> "GridMaze":
        """Undo `thick`. A maze that `thick` could not have made is given back as it is."""
        if self.thin_walls or min(self.width, self.height) < 3:
            return self
        width, height = (self.width - 1) // 2, (self.height - 1) // 2
        passages = [
            ((x, y), (x + dx, y + dy))
            for y in range(height)
            for x in range(width)
            for dx, dy in ((1, 0), (0, 1))
            if x + dx < width and y + dy < height and self._code((2 * x + 1 + dx, 2 * y + 1 + dy))
        ]
        places = self._places(lambda x, y: (x // 2, y // 2))
        thinned = GridMaze.from_passages(width, height, passages, **places)
        return thinned if thinned.thick() == self else self

    def marked(self, **changes: Any) -> "GridMaze":
        """The same walls with another `start`, `goals` or `marks`."""
        return replace(self, **changes)

    def grid(self) -> Grid:
        """The maze as tiles, as the editor paints it. Thin walls become whole cells."""
        maze = self.thick()
        chars = list(maze.codes.translate((WALL.char + FLOOR.char * 255).encode()).decode())
        for (x, y), char in maze._labels().items():
            chars[y * maze.width + x] = char
        starts = range(0, len(chars), maze.width)
        return Grid(tuple("".join(chars[at : at + maze.width]) for at in starts))

    def to_text(self) -> str:
        if not self.thin_walls:
            return self.grid().text
        labels, lines = self._labels(), []
        for y in range(self.height):
            row = [(self._code((x, y)), labels.get((x, y), " ")) for x in range(self.width)]
            lines.append("".join("o   " if code & UP else "o---" for code, _ in row) + "o")
            lines.append("".join(f"{' ' if c & LEFT else '|'} {mark} " for c, mark in row) + "|")
        return "\n".join([*lines, "o---" * self.width + "o"])

    def _code(self, cell: Cell) -> int:
        x, y = cell
        return self.codes[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else 0

    def _labels(self) -> dict[Cell, str]:
        labels = dict(self.marks) | dict.fromkeys(self.goals, GOAL.char)
        return labels | ({self.start: START.char} if self.start else {})

    def _places(self, moved: Any) -> dict[str, Any]:
        return {
            "start": self.start and moved(*self.start),
            "goals": tuple(moved(*cell) for cell in self.goals),
            "marks": tuple((moved(*cell), char) for cell, char in self.marks),
        }

    def _search(self, start: Cell, goals: list[Cell]) -> list[Cell] | None:
        """Breadth first from the goals, in one byte a cell: the side that leads toward a goal."""
        width, codes = self.width, self.codes
        offsets = {UP: -width, DOWN: width, LEFT: -1, RIGHT: 1}
        backs = {UP: DOWN, DOWN: UP, LEFT: RIGHT, RIGHT: LEFT}
        exits = [[(offsets[b], backs[b]) for b in offsets if code & b] for code in range(32)]
        toward, at = bytearray(len(codes)), start[1] * width + start[0]
        edge = [y * width + x for x, y in goals if codes[y * width + x]]
        for cell in edge:
            toward[cell] = STANDING
        while edge and not toward[at]:
            reached = []
            for cell in edge:
                for offset, back in exits[codes[cell]]:
                    if not toward[other := cell + offset]:
                        toward[other] = back
                        reached.append(other)
            edge = reached
        if not toward[at]:
            return None
        path = [start]
        while toward[at] != STANDING:
            at += offsets[toward[at]]
            path.append((at % width, at // width))
        return path
