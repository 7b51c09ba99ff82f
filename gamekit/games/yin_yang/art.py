"""Ink on rice paper: the landscape, the garden, the balls and the taiji."""

import math
from functools import lru_cache
from typing import Any

from gamekit.parts.maze import GridMaze, wall_things
from gamekit.parts.shapes import polar, star_corners
from gamekit.scene import Circle, Gradient, Group, Line, Path, Polygon, Rect

PAPER, SCROLL, INK, FAINT = "#f2e9d5", "#fcf8ec", "#1d1b1a", "#675d50"
RED, GOLD, WHITE = "#b5352a", "#e2b04a", "#fffdf6"
SAND, JADE, DEEP_JADE, WOOD = "#e3d0a6", "#5f8f7a", "#38594c", "#4a2f24"
_MOST_CELLS = 900
"""A larger garden is drawn plainly."""


@lru_cache(maxsize=8)
def landscape(width: float, height: float) -> Group:
    """A red sun over ranges of hills that fade into mist."""
    things: list[Any] = [Circle(width * 0.655, 40, 58, fill="#d9573d2e")]
    for depth, (foot, tall, ink) in enumerate(
        ((0.5, 170, "26"), (0.78, 150, "38"), (1.02, 130, "58"))
    ):
        base = height * foot

        def ridge(x: float, depth: int = depth) -> float:
            peaks = abs(math.sin(x / (74 + 21 * depth) + 2.1 * depth + 1)) ** 1.6
            return float(
                0.35 + 0.5 * peaks + 0.1 * math.sin(x / 23 + depth) + 0.04 * math.sin(x / 9)
            )

        top = [(x, base - tall * ridge(x)) for x in range(0, int(width) + 5, 5)]
        mist = Gradient(f"#3c554e{ink}", "#3c554e00")
        things.append(Polygon([*top, (width, base + 30), (0, base + 30)], fill=mist))
    return Group(things)


@lru_cache(maxsize=64)
def garden(maze: GridMaze, unit: float) -> Group:
    """Jade walls on raked sand, in a wooden tray. (0, 0) is the first cell's corner."""
    width, height = maze.width * unit, maze.height * unit
    rim = min(10, max(2, unit / 4))
    things: list[Any] = [
        Rect(-rim, 4 - rim, width + 2 * rim, height + 2 * rim, radius=rim * 1.5, fill="#00000030"),
        Rect(-rim, -rim, width + 2 * rim, height + 2 * rim, radius=rim * 1.5, fill=WOOD),
        Rect(0, 0, width, height, radius=rim / 2, fill=SAND),
    ]
    if len(maze.codes) > _MOST_CELLS or maze.thin_walls:
        return Group([things, wall_things(maze, unit, colour=DEEP_JADE)])
    checks = [(x * unit, y * unit) for x, y in maze.cells() if (x + y) % 2]
    squares = "".join(f"M{x:.1f} {y:.1f}h{unit:.1f}v{unit:.1f}h{-unit:.1f}Z" for x, y in checks)
    things.append(squares and Path(squares, fill="#b8965a24"))
    things.append(Rect(0, 0, width, rim * 0.6, fill="#00000018"))
    walls = [(x, y) for y in range(maze.height) for x in range(maze.width) if maze.is_wall((x, y))]
    for colour, drop in ((DEEP_JADE, 0.04), (JADE, -0.04)):
        things += [
            Group(_joined(maze, x, y, unit, colour), x * unit, (y + drop) * unit) for x, y in walls
        ]
    things += [Group([_carving(unit)], (x + 0.5) * unit, (y + 0.46) * unit) for x, y in walls]
    return Group(things)


def stone(unit: float) -> list[Any]:
    """One wall by itself."""
    gap, side = unit * 0.05, unit * 0.9
    return [
        Rect(gap, gap * 2, side, side - gap, radius=unit * 0.14, fill=DEEP_JADE),
        Rect(gap, gap, side, side - gap * 1.5, radius=unit * 0.14, fill=JADE),
        Group([_carving(unit)], unit / 2, unit * 0.46),
    ]


def ball(black: bool, radius: float) -> list[Any]:
    """Each carries a seed of the other, so the two differ by more than colour."""
    body = Gradient("#4c4946", "#0c0b0a") if black else Gradient("#ffffff", "#ddd5c2")
    return [
        Circle(radius * 0.08, radius * 0.18, radius, fill="#00000038"),
        Circle(0, 0, radius, fill=body, stroke=INK if black else "#7d7058", line_width=radius / 18),
        Circle(0, 0, radius * 0.2, fill=WHITE if black else INK),
    ]


@lru_cache(maxsize=16)
def fish(black: bool, radius: float) -> Group:
    """One half of the taiji."""

    def arc(y: float, size: float, first: int, last: int) -> list[tuple[float, float]]:
        points = (polar(size, first + (last - first) * step / 20) for step in range(21))
        return [(across, y + down) for across, down in points]

    half = radius / 2
    outline = [*arc(0, radius, 0, 180), *arc(half, half, 180, 360), *arc(-half, half, 180, 0)]
    body = Polygon(outline, fill=INK if black else WHITE, stroke=INK, line_width=radius / 22)
    eye = Circle(0, half, radius * 0.15, fill=WHITE if black else INK)
    return Group([body, eye], angle=0 if black else 180)


def taiji(radius: float) -> list[Group]:
    return [fish(False, radius), fish(True, radius)]


def seal(size: float) -> Group:
    """A red stamp, for a level won in the fewest moves."""
    half, inner = size / 2, size * 0.41
    star = star_corners(size * 0.31, size * 0.14)
    return Group(
        [
            Rect(-half, -half, size, size, radius=size * 0.14, fill=RED),
            Rect(
                -inner,
                -inner,
                2 * inner,
                2 * inner,
                radius=size * 0.08,
                stroke=WHITE,
                line_width=1.2,
            ),
            Polygon([(x, y + size * 0.02) for x, y in star], fill=WHITE),
        ]
    )


def _joined(maze: GridMaze, x: int, y: int, unit: float, colour: str) -> list[Rect]:
    """A wall, and what fills the gaps to the walls right of it and below it."""
    right, below, both = (
        cell in maze and maze.is_wall(cell) for cell in ((x + 1, y), (x, y + 1), (x + 1, y + 1))
    )
    gap = unit * 0.06
    side, reach = unit - 2 * gap, 2 * unit - 2 * gap
    sizes = [(reach if right else side, side), *[(side, reach)] * below]
    sizes += [(reach, reach)] * (right and below and both)
    return [Rect(gap, gap, *size, radius=unit * 0.16, fill=colour) for size in sizes]


@lru_cache(maxsize=32)
def _carving(unit: float) -> Line:
    """The squared spiral of a key-fret border."""
    turns = ((-2, 2), (-2, -2), (2, -2), (2, 2), (-0.7, 2), (-0.7, -0.7), (0.7, -0.7), (0.7, 0.7))
    points = [(x * unit * 0.1, y * unit * 0.1) for x, y in turns]
    return Line(points, stroke="#e9f5e64d", line_width=unit * 0.04)
