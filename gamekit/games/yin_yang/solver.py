"""Shortest wins, from a table of where a ball rolls to."""

from functools import lru_cache
from typing import Any

from gamekit.lab.solving import OutOfBudget
from gamekit.parts.levels import Cell
from gamekit.parts.maze import STEPS, GridMaze

WAYS = tuple(STEPS)


@lru_cache(maxsize=16)
def rolls(garden: GridMaze, slide: bool) -> tuple[dict[Cell, int], list[list[int]]]:
    """A number for each cell, and for each way the number that each one leads to."""
    numbers = {cell: number for number, cell in enumerate(garden.cells())}
    tables = []
    for way in WAYS:
        table = [numbers[garden.step(cell, way)] for cell in numbers]
        # Cells are in reading order, so the one ahead has been followed to its wall already.
        order = range(len(table))[:: 1 if way in ("up", "left") else -1]
        for number in order if slide else ():
            table[number] = table[table[number]]
        tables.append(table)
    return numbers, tables


def solve(
    garden: GridMaze, slide: bool, yang: Cell, yin: Cell, budget: int
) -> tuple[str, ...] | None:
    numbers, tables = rolls(garden, slide)
    first = numbers[yang], numbers[yin]
    came_from: dict[tuple[int, int], Any] = {first: None}
    waiting = [first]
    for pair in waiting:
        if pair[0] == pair[1]:
            line = []
            while came_from[pair]:
                pair, way = came_from[pair]
                line.append(way)
            return tuple(reversed(line))
        for way, table in zip(WAYS, tables, strict=True):
            after = table[pair[0]], table[pair[1]]
            if after not in came_from:
                if len(came_from) >= budget:
                    raise OutOfBudget
                came_from[after] = pair, way
                waiting.append(after)
    return None


def pairs_by_par(garden: GridMaze, slide: bool, most: int) -> list[list[tuple[int, int]]]:
    """For each par from 0 to `most`, the pairs of cells that have it. Worked back from meeting."""
    numbers, tables = rolls(garden, slide)
    sources: list[list[list[int]]] = [[[] for _ in numbers] for _ in WAYS]
    for table, source in zip(tables, sources, strict=True):
        for number, rest in enumerate(table):
            source[rest].append(number)
    layers = [[(number, number) for number in numbers.values()]]
    seen = set(layers[0])
    while len(layers) <= most:
        layer = []
        for one, other in layers[-1]:
            for source in sources:
                for first in source[one]:
                    for second in source[other]:
                        pair = (first, second) if first < second else (second, first)
                        if pair not in seen:
                            seen.add(pair)
                            layer.append(pair)
        if not layer:
            break
        layers.append(layer)
    return layers
