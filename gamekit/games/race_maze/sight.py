"""What can be seen from inside a maze, exactly, and with nothing drawn twice.

The view is a fan of rays, each named by its slope: how far right it goes for each cell forward.
The fan is followed from cell to cell. At each side of a cell, the part that meets that side either
stops at a wall or goes on through the gap, so the work grows with the walls seen, not the pixels.
"""

import math
from typing import NamedTuple

from gamekit.parts.levels import Cell
from gamekit.parts.maze import GridMaze

# Each side of a cell: the step through it, then its left and right corners as seen from inside.
_SIDES = (
    ("right", 1, 0, (1, 0), (1, 1)),
    ("down", 0, 1, (1, 1), (0, 1)),
    ("left", -1, 0, (0, 1), (0, 0)),
    ("up", 0, -1, (0, 0), (1, 0)),
)


class Span(NamedTuple):
    """A stretch of one side of a cell, between two slopes. Nearness is 1 over the depth."""

    cell: Cell
    way: str
    left: float
    right: float
    left_nearness: float
    right_nearness: float


def survey(
    town: GridMaze, x: float, y: float, heading: float, spread: float, furthest: float
) -> tuple[list[Span], list[tuple[Span, float, float]]]:
    """The walls in sight, and the ground: each piece's far edge, with its near edge's nearness.

    `spread` is the slope at the edge of the view. Anything past `furthest` counts as a wall.
    """
    home = (math.floor(x), math.floor(y))
    x, y = (min(max(n, low + 1e-4), low + 1 - 1e-4) for n, low in zip((x, y), home, strict=True))
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    walls: list[Span] = []
    ground: list[tuple[Span, float, float]] = []
    # Along one side, nearness is a straight line in the slope: base + rise * slope.
    fans = [(home, -spread, spread, math.inf, 0.0)]
    while fans:
        cell, least, most, near_base, near_rise = fans.pop()
        across, down, ways = cell[0] - x, cell[1] - y, town.ways(cell)
        for way, dx, dy, first, second in _SIDES:
            gap = (across + first[0]) * dx + (down + first[1]) * dy
            if gap <= 0:
                continue
            left, right = least, most
            for (corner_x, corner_y), sign in ((first, 1), (second, -1)):
                depth = (across + corner_x) * cos + (down + corner_y) * sin or 1e-12
                slope = ((down + corner_y) * cos - (across + corner_x) * sin) / depth
                if depth * sign > 0:
                    left = max(left, slope)
                else:
                    right = min(right, slope)
            if right - left < 1e-6:
                continue
            base, rise = (dx * cos + dy * sin) / gap, (dy * cos - dx * sin) / gap
            span = Span(cell, way, left, right, base + rise * left, base + rise * right)
            ground.append((span, near_base + near_rise * left, near_base + near_rise * right))
            if way in ways and span.left_nearness * furthest > 1:
                fans.append(((cell[0] + dx, cell[1] + dy), left, right, base, rise))
            else:
                walls.append(span)
    return walls, ground
