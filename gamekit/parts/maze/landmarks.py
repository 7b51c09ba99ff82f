"""Two famous plans: a labyrinth with one path, and a town of many."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from gamekit.core import Rng
from gamekit.parts.levels import Cell
from gamekit.parts.maze.drawing import Placing
from gamekit.parts.maze.rings import RoundMaze
from gamekit.parts.maze.walk import Walk
from gamekit.parts.shapes import polar
from gamekit.scene import Circle, Line, Polygon

TRIGRAMS = ("111", "011", "010", "001", "000", "100", "101", "110")
"""Fu Xi's order, clockwise from Heaven. Lines go from the centre out, and 0 is a broken one."""
_FIRST_LINE = 3


def cretan_labyrinth() -> RoundMaze:
    """The seven circuits, which are walked in the order 3, 2, 1, 4, 7, 6, 5 from the outside."""
    rings = (1, 12, 12, 12, 24, 48, 48, 48)
    # Each stretch is a circuit and its first and last places. Those below 0 count from the far end.
    stretches = (
        *((1, 0, 0), (2, 0, 0), (3, 0, -2), (2, -2, 1), (1, 1, -1), (2, -1, -1), (3, -1, -1)),
        (4, -1, 0),
        *((5, 0, 0), (6, 0, 0), (7, 0, -2), (6, -2, 1), (5, 1, -1), (6, -1, -1), (7, -1, -1)),
    )
    path: list[Cell] = []
    for circuit, first, last in stretches:
        ring, count = 8 - circuit, rings[8 - circuit]
        first, last = first % count, last % count
        places = range(first, last + 1) if first <= last else range(first, last - 1, -1)
        path += [(ring, (place + count // 2) % count) for place in places]
    return RoundMaze(rings, frozenset(pairwise([*path, (0, 0)])), start=path[0])


def eight_diagrams_town(seed: int = 0) -> RoundMaze:
    """Eight lanes run out from a pond, with a trigram between each two. One gate leads out."""
    shape = RoundMaze((1, 16, 32, 32, 32, 32, 32, 32))
    laid: list[tuple[Cell, Cell]] = []
    for side, trigram in enumerate(TRIGRAMS):
        lane, middle = 4 * side, 4 * side + 2
        laid += pairwise([(0, 0), (1, 2 * side), *((ring, lane) for ring in range(2, 6))])
        for ring in range(2, 6):
            laid += pairwise([(ring, middle - 1), (ring, middle), (ring, middle + 1)])
        breaks = [ring for ring, line in enumerate(trigram, _FIRST_LINE) if line == "0"]
        laid += [((ring - 1, middle), (ring, middle)) for ring in breaks]

    def is_kept(cell: Cell, other: Cell) -> bool:
        in_trigram = _FIRST_LINE <= other[0] < _FIRST_LINE + 3 and other[1] % 4
        return not cell[0] or (cell[0] < other[0] and bool(in_trigram))

    # Doors go in at random, wherever they join two parts of the town that are still apart.
    walls = [(a, b) for a in shape.cells() for b in shape.beside(a) if a < b and not is_kept(a, b)]
    Rng(seed).shuffle(walls)
    part, passages = {cell: cell for cell in shape.cells()}, set(laid)
    for cell, other in (*laid, *walls):
        if (old := part[other]) != (new := part[cell]):
            passages.add((cell, other))
            part = {place: new if name == old else name for place, name in part.items()}
    steps = RoundMaze(shape.rings, frozenset(passages)).distances((0, 0))
    gate = [cell for cell in steps if cell[0] == shape.radius - 1][-1]
    return RoundMaze(shape.rings, frozenset(passages), start=(0, 0), goals=(gate,))


@dataclass(frozen=True)
class CretanLabyrinth(Walk):
    """One path, and no choices: follow it to the centre with the arrow keys, swipes or the dots."""

    layout = cretan_labyrinth().to_text()


@dataclass(frozen=True)
class EightDiagramsTown(Walk):
    """Eight lanes leave the pond, and one leads to the gate. Use arrow keys, swipes or the dots."""

    layout = eight_diagrams_town().to_text()

    def scenery(self, place: Placing) -> list[Any]:
        if getattr(self.maze(), "rings", ()) != (1, 16, *[32] * 6):
            return []

        def arc(radius: float, first: float, cells: float = 1) -> list[tuple[float, float]]:
            angles = ((first + cells * step / 6) * 360 / 32 for step in range(7))
            return [place.of(polar(radius, angle)) for angle in angles]

        things: list[Any] = []
        for side, trigram in enumerate(TRIGRAMS):
            lane = [*arc(6, 4 * side), *arc(2, 4 * side)[::-1]]
            mouth = [*arc(2, 4 * side, 2), *arc(1, 4 * side, 2)[::-1]]
            things += [Polygon(points, fill="#f5b82e38") for points in (lane, mouth)]
            things += [
                Line(arc(ring, 4 * side + part), stroke="#d4707e", line_width=place.unit * 0.42)
                for ring, line in enumerate(trigram, _FIRST_LINE)
                for part in ((1, 3) if line == "0" else (1, 2, 3))
            ]
        return [*things, Circle(place.x, place.y, place.unit, fill="#3fa7d680")]
