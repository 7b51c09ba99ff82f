"""The corridor: a maze's shortest way, with its corners rounded, narrowing from end to end."""

import math
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from gamekit.parts.maze import GridMaze

Point = tuple[float, float]

WIDTH, HEIGHT = 720, 480
ROOM_X, ROOM_Y, MIDDLE_Y, LARGEST_CELL = 650, 380, 266, 76
NEARBY = 8  # Stretches to either side that can be reached without leaving this one.


class Stone(NamedTuple):
    """A point on the corridor's middle line, and the room to either side of it."""

    x: float
    y: float
    room: float


class Corridor(NamedTuple):
    stones: tuple[Stone, ...]
    goal: Point
    arrives: bool
    """False if walls cut the goal off, so that the corridor stops short."""

    def room_at(self, place: Point, near: int) -> tuple[float, int]:
        """How far a place is from the wall, which is below 0 outside, and the stretch it is in."""
        x, y = place
        best = (-math.inf, near)
        for stretch in range(max(0, near - NEARBY), min(len(self.stones) - 1, near + NEARBY)):
            (x1, y1, room1), (x2, y2, room2) = self.stones[stretch : stretch + 2]
            dx, dy = x2 - x1, y2 - y1
            share = min(1, max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or 1)))
            off = math.hypot(x - x1 - share * dx, y - y1 - share * dy)
            best = max(best, (room1 + share * (room2 - room1) - off, stretch))
        return best


@lru_cache(maxsize=32)
def cut(maze: GridMaze, first_width: float, last_width: float, least_room: float) -> Corridor:
    """Widths are in cells, and `least_room` is in pixels."""
    maze = maze.thick()
    unit = min(LARGEST_CELL, ROOM_X / maze.width, ROOM_Y / maze.height)

    def on_screen(x: float, y: float) -> Point:
        return (
            WIDTH / 2 + (x + 0.5 - maze.width / 2) * unit,
            MIDDLE_Y + (y + 0.5 - maze.height / 2) * unit,
        )

    start = maze.start or (0, 0)
    way = maze.shortest_path()
    goal = way[-1] if way else maze.goals[0]
    nearest = min(maze.distances(start), key=lambda cell: math.dist(cell, goal))
    cells = way or maze.shortest_path(start, nearest) or [start]
    line: list[Point] = [cells[0]]
    for before, (x, y), after in zip(cells, cells[1:], cells[2:], strict=False):
        is_straight = before[0] == after[0] or before[1] == after[1]
        for share in (0,) if is_straight else (0, 0.25, 0.5, 0.75):
            back, on = (1 - share) ** 2 / 2, share**2 / 2
            line.append(
                (
                    x + (before[0] - x) * back + (after[0] - x) * on,
                    y + (before[1] - y) * back + (after[1] - y) * on,
                )
            )
    if len(cells) > 2:
        line.append(((cells[-2][0] + cells[-1][0]) / 2, (cells[-2][1] + cells[-1][1]) / 2))
    line.append(cells[-1])
    lengths = [0, *accumulate(math.dist(a, b) for a, b in pairwise(line))]
    widths = [first_width + (last_width - first_width) * n / (lengths[-1] or 1) for n in lengths]
    stones = tuple(
        Stone(*on_screen(*point), max(least_room, width * unit / 2))
        for point, width in zip(line, widths, strict=True)
    )
    return Corridor(stones, on_screen(*goal), way is not None)
