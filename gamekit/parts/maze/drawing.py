"""Any maze as things in a Scene."""

import io
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from gamekit.parts.levels import Cell
from gamekit.parts.maze.grid import GridMaze
from gamekit.parts.maze.model import Maze
from gamekit.parts.maze.rings import RoundMaze
from gamekit.parts.shapes import polar, turn
from gamekit.scene import Circle, Group, Image, Line, Path, Scene, Text, Thing
from gamekit.scene.things import Point

_MOST_OUTLINED = 400_000
"""Past this many cells, walls are finer than any screen, and are drawn as pixels."""


class Placing(NamedTuple):
    """Where a maze lies in a Scene: the size of a cell, and where its own (0, 0) is."""

    unit: float
    x: float
    y: float

    def of(self, point: Point) -> Point:
        return self.x + point[0] * self.unit, self.y + point[1] * self.unit


def extent(maze: Maze) -> tuple[float, float, float, float]:
    """Left, top, width and height, in cells."""
    if isinstance(maze, RoundMaze):
        return -maze.radius, -maze.radius, 2 * maze.radius, 2 * maze.radius
    assert isinstance(maze, GridMaze)
    return 0, 0, maze.width, maze.height


def fit(maze: Maze, x: float, y: float, width: float, height: float) -> Placing:
    """The maze as large as it goes in the middle of a box."""
    left, top, across, down = extent(maze)
    unit = min(width / across, height / down)
    middle_x, middle_y = x + width / 2, y + height / 2
    return Placing(unit, middle_x - (left + across / 2) * unit, middle_y - (top + down / 2) * unit)


def wall_lines(maze: Maze) -> list[list[Point]]:
    """Thin walls as strokes through points, in cells."""
    if isinstance(maze, RoundMaze):
        spokes = [[polar(ring, angle), polar(ring + 1, angle)] for ring, angle in maze.spokes()]
        return [*(_bend(r, first, last) for r, first, last in maze.arcs()), *spokes]
    assert isinstance(maze, GridMaze)
    return [list(wall) for wall in maze.walls()]


def route(maze: Maze, path: Sequence[Cell]) -> list[Point]:
    """Points along a path, in cells. In a round maze they follow the rings."""
    if not isinstance(maze, RoundMaze):
        return [maze.centre(cell) for cell in path]
    points = [maze.centre(cell) for cell in path[:1]]
    for here, there in pairwise(path):
        inner, outer = sorted((here, there))
        first, radius = maze.angle(inner), inner[0] + 0.5
        last = first + turn(first, maze.angle(outer))
        bend = _bend(radius, first, last) if inner[0] else [maze.centre(inner)]
        step = [*bend, maze.centre(outer)]
        points += step if here == inner else step[::-1]
    return points


def wall_things(
    maze: Maze, unit: float, x: float = 0, y: float = 0, colour: str = "ink", thickness: float = 0
) -> list[Thing]:
    """The walls, `unit` to a cell, with a grid's top left or a round maze's centre at (x, y)."""
    place = Placing(unit, x, y)
    if isinstance(maze, GridMaze) and not maze.thin_walls:
        if len(maze.codes) > _MOST_OUTLINED:
            return [Image(x, y, maze.width * unit, maze.height * unit, _pixels(maze))]
        outline = "".join(
            _stroke(place, [(a, b), (a + w, b), (a + w, b + h), (a, b + h)]) + "Z"
            for a, b, w, h in maze.blocks()
        )
        return [Path(outline, fill=colour)] if outline else []
    outline = "".join(_stroke(place, line) for line in wall_lines(maze))
    return [Path(outline, stroke=colour, line_width=thickness or min(5, unit * 0.16))]


def draw(maze: Maze, path: Sequence[Cell], size: float) -> Scene:
    _, _, across, down = extent(maze)
    margin = size / 40
    unit = (size - 2 * margin) / max(across, down)
    width, height = across * unit + 2 * margin, down * unit + 2 * margin
    place = fit(maze, margin, margin, across * unit, down * unit)
    radius = max(3, unit * 0.34)

    def mark(cell: Cell, letter: str, fill: str, ink: str) -> Group:
        name = unit > 12 and Text(0, 0, letter, size=radius * 1.3, fill=ink, bold=True)
        return Group([Circle(0, 0, radius, fill=fill), name], *place.of(maze.centre(cell)))

    trail = [place.of(point) for point in route(maze, path)]
    things: list[Any] = [
        wall_things(maze, *place),
        len(trail) > 1 and Line(trail, stroke="bad", line_width=max(1.5, min(8, unit * 0.24))),
        [mark(cell, "G", "gold", "#221f33") for cell in maze.goals],
        maze.start and mark(maze.start, "S", "accent", "on_accent"),
        [mark(cell, char, "panel", "ink") for cell, char in getattr(maze, "marks", ())],
    ]
    words = f"A {repr(maze).strip('<>')}" + (f", with a path of {len(path)} cells" if path else "")
    return Scene(width, height, things, background="paper", text=f"{words}.")


def _stroke(place: Placing, points: Sequence[Point]) -> str:
    return "M" + "L".join("{:.2f} {:.2f}".format(*place.of(point)) for point in points)


def _bend(radius: float, first: float, last: float) -> list[Point]:
    steps = max(1, math.ceil(abs(last - first) / 4))
    shares = (step / steps for step in range(steps + 1))
    return [polar(radius, first + (last - first) * s) for s in shares]


def _pixels(maze: GridMaze) -> bytes:
    from PIL import Image as Picture

    shades, png = maze.codes.translate(bytes([40] + [255] * 255)), io.BytesIO()
    picture = Picture.frombytes("L", (maze.width, maze.height), shades)
    picture.thumbnail((2048, 2048))
    picture.save(png, "PNG")
    return png.getvalue()
