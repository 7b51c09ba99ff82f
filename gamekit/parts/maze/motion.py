"""Free movement in a grid maze, for real-time games. Distances are in cells."""

import math
from functools import lru_cache
from typing import NamedTuple

from gamekit.core import GameError
from gamekit.parts.levels import MOST_SIDE, Cell, Tile
from gamekit.parts.maze.grid import GridMaze
from gamekit.parts.maze.reading import parse


class Body(NamedTuple):
    """A disc. Its speeds are in cells a second, and `knock` is how hard it has just hit a wall."""

    x: float
    y: float
    vx: float = 0
    vy: float = 0
    knock: float = 0

    @property
    def cell(self) -> Cell:
        return math.floor(self.x), math.floor(self.y)

    @property
    def speed(self) -> float:
        return math.hypot(self.vx, self.vy)


@lru_cache(maxsize=32)
def course(layout: str, tiles: tuple[Tile, ...]) -> GridMaze:
    """A level as a maze that fits on a stage, with thin walls if it can have them."""
    found: GridMaze = parse(layout, tiles)
    if max(found.width, found.height) > MOST_SIDE:
        raise GameError(
            f"This maze is {found.width} by {found.height}, and this game has room for "
            f"{MOST_SIDE} by {MOST_SIDE}. Choose a smaller one."
        )
    return found.thin()


@lru_cache(maxsize=32)
def onward(maze: GridMaze, avoiding: frozenset[Cell] = frozenset()) -> dict[Cell, Cell]:
    """From each cell that has a way to a goal, the next cell on the shortest one."""
    following = {goal: goal for goal in maze.goals}
    waiting = list(following)
    for cell in waiting:
        for other in maze.neighbours(cell):
            if other not in following and other not in avoiding:
                following[other] = cell
                waiting.append(other)
    return following


def out_of_reach(maze: GridMaze, top_speed: float, seconds: float) -> str:
    """Why no body can get from the start to a goal in time, or "" if one may."""
    if not (path := maze.shortest_path()):
        return "walls cut the goal off"
    # Even a diagonal run crosses fewer than 1.5 sides of cells in each cell's length.
    least = (len(path) - 3) / 1.5 / top_speed
    if least <= seconds:
        return ""
    return f"at top speed the way takes over {math.floor(least)} seconds, and you have {seconds:g}"


def travel(maze: GridMaze, body: Body, seconds: float, reach: float, bounce: float = 0) -> Body:
    """The body after so long. Its middle stays `reach`, which is under 0.5, from every wall.

    It goes in hops of half its reach at most, so no speed can carry it through a wall.
    """
    x, y, vx, vy, _ = body
    hops, knock = max(1, math.ceil(body.speed * seconds * 2 / reach)), 0.0
    for _ in range(hops):
        x, y = x + vx * seconds / hops, y + vy * seconds / hops
        for out_x, out_y, depth in _contacts(maze, x, y, reach):
            x, y = x + out_x * depth, y + out_y * depth
            if (closing := -(vx * out_x + vy * out_y)) > 0:
                vx, vy = vx + (1 + bounce) * closing * out_x, vy + (1 + bounce) * closing * out_y
                knock = max(knock, closing)
    return Body(x, y, vx, vy, knock)


def _contacts(maze: GridMaze, x: float, y: float, reach: float) -> list[tuple[float, float, float]]:
    """Each wall that a disc overlaps: the way out of it, and how far that is."""
    cell = (math.floor(x), math.floor(y))
    from_x, from_y = x - round(x), y - round(y)  # From the nearest corner of the cell.
    across, out_x = ("left", 1) if round(x) == cell[0] else ("right", -1)
    along, out_y = ("up", 1) if round(y) == cell[1] else ("down", -1)
    ways = maze.ways(cell)
    if across in ways and along in ways:
        gap = math.hypot(from_x, from_y)
        if not 0 < gap < reach or (
            along in maze.ways(maze.step(cell, across))
            and across in maze.ways(maze.step(cell, along))
        ):
            return []
        return [(from_x / gap, from_y / gap, reach - gap)]  # The end of a neighbour's wall.
    sides = [(across, out_x, 0, abs(from_x)), (along, 0, out_y, abs(from_y))]
    return [(dx, dy, reach - gap) for way, dx, dy, gap in sides if way not in ways and gap < reach]
