"""What every maze has, whatever its shape: cells, the passages between them, and a solver."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts import files
from gamekit.parts.levels import Cell
from gamekit.parts.maze import drawing, printing
from gamekit.scene import Scene
from gamekit.scene.things import Point


class Statistics(NamedTuple):
    cells: int
    dead_ends: int
    junctions: int
    """Cells with three ways out or more."""
    loops: int
    """How many passages could be walled up with nothing cut off."""
    solution: int | None
    """Cells on the shortest path, with both ends."""
    choices: int | None
    """Junctions passed on the shortest path."""


class Maze:
    """A maze never changes, so it may be part of a game's state."""

    start: Cell | None
    goals: tuple[Cell, ...]

    def cells(self) -> list[Cell]:
        """Every cell that can be stood on."""
        raise NotImplementedError

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        """The cells one step away, with no wall between."""
        raise NotImplementedError

    def centre(self, cell: Cell) -> Point:
        """The middle of a cell in a drawing, where a corridor is 1 wide."""
        raise NotImplementedError

    def extent(self) -> tuple[float, float, float, float]:
        """Left, top, width and height, in cells."""
        raise NotImplementedError

    def wall_lines(self) -> list[list[Point]]:
        """Thin walls, as strokes through points."""
        raise NotImplementedError

    def wall_blocks(self) -> list[tuple[int, int, int, int]]:
        """Thick walls, as rectangles."""
        return []

    def wall_pixels(self) -> bytes | None:
        """A PNG of the walls, where they are finer than any screen."""
        return None

    def route(self, path: Sequence[Cell]) -> list[Point]:
        """Points along a path."""
        return [self.centre(cell) for cell in path]

    def to_text(self) -> str:
        """Text that `parse` reads back as this very maze."""
        raise NotImplementedError

    def __contains__(self, cell: object) -> bool:
        raise NotImplementedError

    def shortest_path(self, start: Any = None, goal: Any = None) -> list[Cell] | None:
        """The cells from the start to the nearest goal, both included, or None if there is no way.

        `goal` is one cell or several.
        """
        if start is None and self.start is None:
            raise GameError("This maze marks no start, so give one: shortest_path((1, 1), (5, 8)).")
        if goal is None and not self.goals:
            raise GameError("This maze marks no goal, so give one: shortest_path((1, 1), (5, 8)).")
        goals = self.goals if goal is None else _one_or_many(goal)
        first = self._checked(self.start if start is None else start, "start")
        return self._search(first, [self._checked(cell, "goal") for cell in goals])

    def distances(self, *origins: Cell) -> dict[Cell, int]:
        """Steps from the nearest origin to each cell in reach, nearest first."""
        steps = dict.fromkeys(origins, 0)
        waiting = list(steps)
        for cell in waiting:
            for other in self.neighbours(cell):
                if other not in steps:
                    steps[other] = steps[cell] + 1
                    waiting.append(other)
        return steps

    def dead_ends(self) -> list[Cell]:
        return [cell for cell in self.cells() if len(self.neighbours(cell)) == 1]

    def statistics(self) -> Statistics:
        ways = {cell: len(self.neighbours(cell)) for cell in self.cells()}
        reached: set[Cell] = set()
        pieces = 0
        for cell in ways:
            if cell not in reached:
                reached.update(self.distances(cell))
                pieces += 1
        path = self.shortest_path() if self.start and self.goals else None
        return Statistics(
            cells=len(ways),
            dead_ends=sum(count == 1 for count in ways.values()),
            junctions=sum(count > 2 for count in ways.values()),
            loops=sum(ways.values()) // 2 - len(ways) + pieces,
            solution=len(path) if path else None,
            choices=sum(ways[cell] > 2 for cell in path[:-1]) if path else None,
        )

    def scene(self, path: Iterable[Cell] | None = None, size: float = 480) -> Scene:
        """A drawing, `size` along its longer side, with a path on it if one is given."""
        return drawing.draw(self, list(path or ()), size)

    def save(self, path: str | os.PathLike[str], *, solved: bool = False) -> Path:
        """Write a .pdf, .svg or .png to print, or a .txt that `read` opens."""
        kind = files.as_path(path).suffix.lower()
        if kind not in (".pdf", ".svg", ".png", ".txt"):
            raise GameError(f'A maze is saved as .pdf, .svg, .png or .txt, so "{path}" won\'t do.')
        if kind == ".txt":
            return files.write_whole(path, self.to_text() + "\n")
        way = (self.shortest_path() if solved else None) or []
        if kind == ".pdf":
            return files.write_whole(path, printing.to_pdf(self, way))
        scene = self.scene(way, 720)
        return files.write_whole(path, scene.svg() if kind == ".svg" else scene.png(2160))

    def _repr_png_(self) -> bytes:
        return self.scene().png()

    def _repr_html_(self) -> str:
        return self.scene()._repr_html_()

    def _checked(self, cell: Any, what: str) -> Cell:
        try:
            first, second = (number.__index__() for number in cell)
        except (TypeError, ValueError, AttributeError):
            raise GameError(
                f"The {what} is a cell: two whole numbers such as (0, 3), not {brief(cell)}."
            ) from None
        if (first, second) not in self:
            raise GameError(
                f"The {what} {brief((first, second))} is outside this {repr(self).strip('<>')}. "
                "Cells count from 0."
            )
        return first, second

    def _search(self, start: Cell, goals: list[Cell]) -> list[Cell] | None:
        steps = self.distances(*goals)
        if start not in steps:
            return None
        path = [start]
        while steps[path[-1]]:
            path.append(min(self.neighbours(path[-1]), key=steps.__getitem__))
        return path


def _one_or_many(goal: Any) -> list[Any]:
    if not isinstance(goal, Iterable) or isinstance(goal, str):
        return [goal]
    parts = list(goal)
    return parts if parts and all(isinstance(part, Iterable) for part in parts) else [parts]
