"""A level as text: a round maze, then a `balls` line and perhaps a `holes` line."""

import re
from functools import lru_cache
from typing import NamedTuple

from gamekit.core import GameError
from gamekit.core.formats import Format
from gamekit.parts import maze
from gamekit.parts.levels import Cell, fault, numbered_lines

FORMAT = Format("cycle maze", 1)
BALLS = 3
_MARKS = re.compile(r"[\s\ufeff]*(ball|hole)s?\b", re.IGNORECASE)
_HOW = 'Write a ring and a place for each, as in "balls 3 0, 3 5, 2 7".'


class Dish(NamedTuple):
    maze: maze.RoundMaze
    balls: tuple[Cell, ...]
    holes: tuple[Cell, ...]


@lru_cache(maxsize=64)
def read_dish(text: str) -> Dish:
    FORMAT.check_text(text, "layout")
    lines = numbered_lines(text)
    marks = [(n, line) for n, line in lines if _MARKS.match(line)]
    walls = "\n".join("" if _MARKS.match(line) else line for line in text.splitlines())
    rings = maze.parse(walls) if "round" in walls.lower() else None
    if not isinstance(rings, maze.RoundMaze):
        raise GameError("layout must be a round maze, as maze.generate_round(3).to_text() gives.")
    balls: list[Cell] = []
    holes: list[Cell] = []
    for number, line in marks:
        figures = list(re.finditer(r"-?\d{1,9}", line))
        if len(figures) % 2:
            raise fault("layout", number, figures[-1].start() + 1, f"a number is missing. {_HOW}")
        found = balls if line.strip().lower().startswith("ball") else holes
        for ring, place in zip(figures[::2], figures[1::2], strict=True):
            cell, column = (int(ring[0]), int(place[0])), ring.start() + 1
            if cell not in rings or not cell[0] or cell in balls + holes:
                words = f"ring {cell[0]}, place {cell[1]} is not a free cell. Choose another."
                raise fault("layout", number, column, words)
            found.append(cell)
            if len(balls) > BALLS:
                raise fault("layout", number, column, "a fourth ball. A level has three.")
    if len(balls) < BALLS:
        words = f"a level has three balls, and this has {len(balls)}. {_HOW}"
        raise fault("layout", marks[0][0] if marks else lines[-1][0], 1, words)
    return Dish(rings, tuple(balls), tuple(holes))
