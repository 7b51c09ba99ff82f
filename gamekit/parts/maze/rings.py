"""Round mazes: rings of cells about one cell in the centre."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from gamekit.core import GameError
from gamekit.core.formats import Format
from gamekit.parts.levels import Cell
from gamekit.parts.maze.model import Maze
from gamekit.parts.shapes import polar, turn
from gamekit.scene.things import Point

FORMAT = Format("maze", 1)
HEADING = "round"
CHARS = ".|_L"
"""A cell as text: open, a wall on its clockwise side, a wall on its inner side, or both."""


@dataclass(frozen=True, repr=False)
class RoundMaze(Maze):
    """A cell is (ring, place). Ring 0 is the centre, and ring r runs from radius r to r + 1.

    Places count clockwise from the top, and so do angles, which are in degrees.
    """

    rings: tuple[int, ...]
    """How many cells each ring has. Each is a multiple of the one inside it."""
    passages: frozenset[tuple[Cell, Cell]] = frozenset()
    start: Cell | None = None
    goals: tuple[Cell, ...] = ((0, 0),)

    def __post_init__(self) -> None:
        pairs = zip(self.rings, self.rings[1:], strict=False)
        if self.rings[:1] != (1,) or any(outer < 3 or outer % inner for inner, outer in pairs):
            raise GameError(
                "A round maze has 1 cell in its centre, and each ring has 3 or more and a "
                "multiple of the ring inside it, as in (1, 6, 12, 12)."
            )
        ordered = frozenset((min(pair), max(pair)) for pair in self.passages)
        object.__setattr__(self, "passages", ordered)

    def __contains__(self, cell: Any) -> bool:
        return bool(0 <= cell[0] < len(self.rings) and 0 <= cell[1] < self.rings[cell[0]])

    def __repr__(self) -> str:
        return f"<round maze of {len(self.rings) - 1} rings>"

    @property
    def radius(self) -> int:
        return len(self.rings)

    def cells(self) -> list[Cell]:
        return [(ring, place) for ring, count in enumerate(self.rings) for place in range(count)]

    def inward(self, cell: Cell) -> Cell:
        ring, place = cell
        return (ring - 1, place * self.rings[ring - 1] // self.rings[ring]) if ring else cell

    def outward(self, cell: Cell) -> list[Cell]:
        ring, place = cell
        split = self.rings[ring + 1] // self.rings[ring] if ring + 1 < len(self.rings) else 0
        return [(ring + 1, place * split + part) for part in range(split)]

    def around(self, cell: Cell, steps: int = 1) -> Cell:
        """The cell so many places clockwise."""
        return cell[0], (cell[1] + steps) % self.rings[cell[0]]

    def beside(self, cell: Cell) -> list[Cell]:
        """Every cell that touches this one, wall or no wall."""
        others = [self.inward(cell), self.around(cell), self.around(cell, -1), *self.outward(cell)]
        return [other for other in others if other != cell]

    def is_open(self, cell: Cell, other: Cell) -> bool:
        return (cell, other) in self.passages or (other, cell) in self.passages

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return self._links[cell]

    def angle(self, cell: Cell) -> float:
        return 360 * (cell[1] + 0.5) / self.rings[cell[0]]

    def centre(self, cell: Cell) -> Point:
        return polar(cell[0] + 0.5, self.angle(cell)) if cell[0] else (0.0, 0.0)

    def arcs(self) -> list[tuple[int, float, float]]:
        """The curved walls, with the rim: radius, first angle, last angle."""
        found: list[tuple[int, float, float]] = []
        for ring, place in self.cells()[1:]:
            if not self.is_open((ring, place), self.inward((ring, place))):
                first, last = (360 * at / self.rings[ring] for at in (place, place + 1))
                if found and found[-1][::2] == (ring, first):
                    first = found.pop()[1]
                found.append((ring, first, last))
        return [*found, (self.radius, 0, 360)]

    def spokes(self) -> list[tuple[int, float]]:
        """The straight walls, each from its radius to the next: radius, angle."""
        shut = (cell for cell in self.cells()[1:] if not self.is_open(cell, self.around(cell)))
        return [(ring, 360 * (place + 1) / self.rings[ring]) for ring, place in shut]

    def extent(self) -> tuple[float, float, float, float]:
        return -self.radius, -self.radius, 2 * self.radius, 2 * self.radius

    def wall_lines(self) -> list[list[Point]]:
        spokes = [[polar(ring, angle), polar(ring + 1, angle)] for ring, angle in self.spokes()]
        return [*(_bend(r, first, last) for r, first, last in self.arcs()), *spokes]

    def route(self, path: Sequence[Cell]) -> list[Point]:
        """Points along a path, which follow the rings."""
        points = [self.centre(cell) for cell in path[:1]]
        for here, there in pairwise(path):
            inner, outer = sorted((here, there))
            first, radius = self.angle(inner), inner[0] + 0.5
            last = first + turn(first, self.angle(outer))
            bend = _bend(radius, first, last) if inner[0] else [self.centre(inner)]
            step = [*bend, self.centre(outer)]
            points += step if here == inner else step[::-1]
        return points

    def to_text(self) -> str:
        ends = [" from {} {}".format(*self.start)] if self.start else []
        ends += [" to {} {}".format(*goal) for goal in self.goals if self.goals != ((0, 0),)]
        lines = [FORMAT.line, HEADING + "".join(ends)]
        for ring, count in enumerate(self.rings[1:], 1):
            lines.append("".join(self._char((ring, place)) for place in range(count)))
        return "\n".join(lines)

    def _char(self, cell: Cell) -> str:
        side, inner = (not self.is_open(cell, c) for c in (self.around(cell), self.inward(cell)))
        return CHARS[side + 2 * inner]

    @cached_property
    def _links(self) -> dict[Cell, tuple[Cell, ...]]:
        return {c: tuple(o for o in self.beside(c) if self.is_open(c, o)) for c in self.cells()}


def _bend(radius: float, first: float, last: float) -> list[Point]:
    steps = max(1, math.ceil(abs(last - first) / 4))
    shares = (step / steps for step in range(steps + 1))
    return [polar(radius, first + (last - first) * s) for s in shares]
