"""The generators side by side."""

from statistics import fmean
from typing import Any

from gamekit.parts.maze.generators import GENERATORS, generate
from gamekit.parts.words import count
from gamekit.scene import Group, Scene, Text

_SIDE, _GAP = 230, 12
_CELLS_MEASURED, _MOST_MAZES = 3_000, 20


def side_by_side(size: int = 12, seed: int = 0) -> Scene:
    """A maze from each generator with its solution, over the averages of a batch like it."""
    things: list[Any] = []
    words = []
    for column, how in enumerate(GENERATORS):
        first = generate(size, size, seed, how)
        batch = max(1, min(_MOST_MAZES, _CELLS_MEASURED // len(first.codes)))
        found = [generate(size, size, seed + n, how).statistics() for n in range(batch)]
        figures = {
            "Dead ends": fmean(s.dead_ends for s in found),
            "Junctions": fmean(s.junctions for s in found),
            "Loops": fmean(s.loops for s in found),
            "Solution, in cells": fmean(s.solution or 0 for s in found),
            "Choices on the way": fmean(s.choices or 0 for s in found),
        }
        parts: list[Any] = [
            Text(_SIDE / 2, 20, how.capitalize(), bold=True),
            Group(first.scene(first.shortest_path(), _SIDE).things, 0, 36),
        ]
        for row, (name, figure) in enumerate(figures.items()):
            y = _SIDE + 56 + 22 * row
            parts.append(Text(8, y, name, size=15, fill="muted", align="left"))
            parts.append(Text(_SIDE - 8, y, f"{figure:.0f}", size=15, bold=True, align="right"))
        things.append(Group(parts, _GAP + column * (_SIDE + _GAP), 0))
        words.append(f"{how}: " + ", ".join(f"{n.lower()} {f:.0f}" for n, f in figures.items()))
    width = len(GENERATORS) * (_SIDE + _GAP) + _GAP
    note = f"The figures are averages over {count(batch, 'maze')} of {size} by {size}."
    things.append(Text(width / 2, _SIDE + 176, note, size=13, fill="muted"))
    return Scene(width, _SIDE + 196, things, background="paper", text=". ".join([*words, note]))
