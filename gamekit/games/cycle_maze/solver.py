"""A breadth-first search in which balls that share a cell count as one."""

from collections import deque
from functools import cache
from typing import Any

from gamekit.lab.solving import OutOfBudget
from gamekit.parts.maze import STEPS


def solve(game: Any, balls: Any, budget: int) -> tuple[str, ...] | None:
    """A shortest win, or None if there is none in the tilts that are left."""
    roll, holes = cache(game.roll), set(game.open_holes())
    lines: dict[frozenset[Any], tuple[str, ...]] = {frozenset(balls.cells): ()}
    queue = deque(lines)
    while queue:
        cells = queue.popleft()
        if cells == {(0, 0)}:
            return lines[cells]
        if len(lines) > budget:
            raise OutOfBudget
        if cells.isdisjoint(holes) and balls.made + len(lines[cells]) < game.tilts:
            for way in STEPS:
                if (after := frozenset(roll(cell, way)[-1] for cell in cells)) not in lines:
                    lines[after] = (*lines[cells], way)
                    queue.append(after)
    return None
