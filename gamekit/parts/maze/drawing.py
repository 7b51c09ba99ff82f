"""Any maze as things in a Scene."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from gamekit.parts.levels import Cell
from gamekit.scene import Circle, Group, Image, Line, Path, Scene, Text, Thing
from gamekit.scene.things import Point


class Placing(NamedTuple):
    """Where a maze lies in a Scene: the size of a cell, and where its own (0, 0) is."""

    unit: float
    x: float
    y: float

    def of(self, point: Point) -> Point:
        return self.x + point[0] * self.unit, self.y + point[1] * self.unit


class Plan(Protocol):
    """What a maze of any shape tells those who draw it. Lengths are in cells."""

    @property
    def start(self) -> Cell | None: ...
    @property
    def goals(self) -> tuple[Cell, ...]: ...
    def centre(self, cell: Cell) -> Point: ...
    def extent(self) -> tuple[float, float, float, float]: ...
    def wall_lines(self) -> list[list[Point]]: ...
    def wall_blocks(self) -> list[tuple[int, int, int, int]]: ...
    def wall_pixels(self) -> bytes | None: ...
    def route(self, path: Sequence[Cell]) -> list[Point]: ...


def fit(maze: Plan, x: float, y: float, width: float, height: float) -> Placing:
    """The maze as large as it goes in the middle of a box."""
    left, top, across, down = maze.extent()
    unit = min(width / across, height / down)
    middle_x, middle_y = x + width / 2, y + height / 2
    return Placing(unit, middle_x - (left + across / 2) * unit, middle_y - (top + down / 2) * unit)


def wall_things(
    maze: Plan, unit: float, x: float = 0, y: float = 0, colour: str = "ink", thickness: float = 0
) -> list[Thing]:
    """The walls, `unit` to a cell, with a grid's top left or a round maze's centre at (x, y)."""
    place = Placing(unit, x, y)
    if pixels := maze.wall_pixels():
        _, _, width, height = maze.extent()
        return [Image(x, y, width * unit, height * unit, pixels)]
    if lines := "".join(_stroke(place, line) for line in maze.wall_lines()):
        return [Path(lines, stroke=colour, line_width=thickness or min(5, unit * 0.16))]
    outline = "".join(
        _stroke(place, [(a, b), (a + w, b), (a + w, b + h), (a, b + h)]) + "Z"
        for a, b, w, h in maze.wall_blocks()
    )
    return [Path(outline, fill=colour)] if outline else []


def draw(maze: Plan, path: Sequence[Cell], size: float) -> Scene:
    _, _, across, down = maze.extent()
    margin = size / 40
    unit = (size - 2 * margin) / max(across, down)
    width, height = across * unit + 2 * margin, down * unit + 2 * margin
    place = fit(maze, margin, margin, across * unit, down * unit)
    radius = max(3, unit * 0.34)

    def mark(cell: Cell, letter: str, fill: str, ink: str) -> Group:
        name = unit > 12 and Text(0, 0, letter, size=radius * 1.3, fill=ink, bold=True)
        return Group([Circle(0, 0, radius, fill=fill), name], *place.of(maze.centre(cell)))

    trail = [place.of(point) for point in maze.route(path)]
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
