"""Race Maze's ending: the map at last, with your way beside the shortest."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from gamekit.games.race_maze.look import CREAM, GOLD, HEIGHT, MIDDLE, PLUM, TEAL, WIDTH
from gamekit.games.race_maze.rules import Race, Rules
from gamekit.parts.levels import Cell
from gamekit.parts.maze import GridMaze, wall_things
from gamekit.parts.words import count, what_next
from gamekit.scene import Circle, Gradient, Group, Line, Rect, Scene, Text

SIDE, TOP, CORAL = 272, 132, "#e2485f"


def ending(game: Rules, race: Race, touch: bool) -> Scene:
    shortest, won = race.town.shortest_path(), race.trail[-1] in race.town.goals
    verdict = f"You found it in {game.score(race, 0):.2f} s" if won else "The sun has set"
    yours = f"Your way: {steps(race.trail)}"
    best = f"Shortest: {steps(shortest)}" if shortest else "There is no way through"
    things = [
        Rect(0, 0, WIDTH, HEIGHT, fill=Gradient("#241640", "#7b3a72")),
        Text(MIDDLE, 46, verdict, size=40, bold=True, fill=GOLD if won else CREAM, fit=660),
        chart(race.town, race.trail, CORAL, 190, yours),
        chart(race.town, shortest or (), TEAL, 530, best),
        Text(MIDDLE, 449, what_next(game, won, touch), size=22, fill=CREAM),
    ]
    return Scene(WIDTH, HEIGHT, things, background=PLUM, text=f"{verdict}. {yours}. {best}.")


def steps(way: Sequence[Cell]) -> str:
    """A step across a corner, in the open, counts as the two that the shortest way would take."""
    return count(sum(abs(a - c) + abs(b - d) for (a, b), (c, d) in pairwise(way)), "step")


def chart(town: GridMaze, way: Sequence[Cell], ink: str, middle: float, caption: str) -> list[Any]:
    unit = SIDE / max(town.width, town.height)
    points = [((x + 0.5) * unit, (y + 0.5) * unit) for x, y in way]
    thick = min(10, unit * 0.32)
    drawing = [
        [Rect(x * unit, y * unit, unit, unit, fill=GOLD) for x, y in town.goals],
        wall_things(town, unit, 0, 0, PLUM, min(4, unit * 0.14)),
        len(points) > 1 and Line(points, stroke=ink, line_width=thick),
        [
            Circle(*point, thick, fill=CREAM, stroke=ink, line_width=thick / 2)
            for point in points[:1]
        ],
        [Circle(*point, thick, fill=ink) for point in points[-1:]],
    ]
    return [
        Text(middle, TOP - 34, caption, size=23, bold=True, fill=CREAM, fit=300),
        Rect(middle - SIDE / 2 - 14, TOP - 14, SIDE + 28, SIDE + 28, radius=12, fill=CREAM),
        Group(drawing, middle - unit * town.width / 2, TOP + (SIDE - unit * town.height) / 2),
    ]
