"""The generators side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from gamekit.parts.maze.generators import GENERATORS, generate
from gamekit.parts.words import count
from gamekit.scene import Group, Scene, Text
from gamekit.scene.scene import picture_html

_SIDE, _GAP = 230, 12
_HEIGHT = _SIDE + 164
_CELLS_MEASURED, _MOST_MAZES = 3_000, 20


@dataclass(frozen=True, repr=False)
class _Comparison(Scene):
    """On a page it comes in pairs, which a phone puts one under the other."""

    pairs: Sequence[Scene] = ()
    note: str = ""

    def _repr_html_(self) -> str:
        return f"<div>{''.join(map(picture_html, self.pairs))}</div><p>{self.note}</p>"


def side_by_side(size: int = 12, seed: int = 0) -> Scene:
    """A maze from each generator with its solution, over the averages of a batch like it."""
    batch = max(1, min(_MOST_MAZES, _CELLS_MEASURED // len(generate(size, size, seed).codes)))
    panels = [_panel(how, size, seed, batch) for how in GENERATORS]
    pairs = [_in_a_row(panels[at : at + 2]) for at in range(0, len(panels), 2)]
    row = _in_a_row(panels)
    note = f"The figures are averages over {count(batch, 'maze')} of {size} by {size}."
    things = [row.things, Text(row.width / 2, _HEIGHT + 12, note, size=13, fill="muted")]
    text = f"{row.text}. {note}"
    return _Comparison(
        row.width, _HEIGHT + 32, things, background="paper", text=text, pairs=pairs, note=note
    )


def _panel(how: str, size: int, seed: int, batch: int) -> Scene:
    mazes = [generate(size, size, seed + n, how) for n in range(batch)]
    found = [maze.statistics() for maze in mazes]
    figures = {
        "Dead ends": fmean(s.dead_ends for s in found),
        "Junctions": fmean(s.junctions for s in found),
        "Loops": fmean(s.loops for s in found),
        "Solution, in cells": fmean(s.solution or 0 for s in found),
        "Choices on the way": fmean(s.choices or 0 for s in found),
    }
    things: list[Any] = [
        Text(_SIDE / 2, 20, how.capitalize(), bold=True),
        Group(mazes[0].scene(mazes[0].shortest_path(), _SIDE).things, 0, 36),
    ]
    for row, (name, figure) in enumerate(figures.items()):
        y = _SIDE + 56 + 22 * row
        things.append(Text(8, y, name, size=17, fill="muted", align="left"))
        things.append(Text(_SIDE - 8, y, f"{figure:.0f}", size=17, bold=True, align="right"))
    words = ", ".join(f"{name.lower()} {figure:.0f}" for name, figure in figures.items())
    return Scene(_SIDE, _HEIGHT, things, text=f"{how}: {words}")


def _in_a_row(panels: Sequence[Scene]) -> Scene:
    step = _SIDE + _GAP
    things = [Group(panel.things, _GAP / 2 + at * step, 0) for at, panel in enumerate(panels)]
    text = ". ".join(panel.text for panel in panels)
    return Scene(len(panels) * step, _HEIGHT, things, background="paper", text=text)
