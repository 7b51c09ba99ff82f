"""Finds where to draw places that have only links: those few steps apart lie close together."""

import math
from functools import lru_cache

from gamekit.parts.boards.board import Board
from gamekit.scene.things import Point

_PAIRS = 400_000
"""How many pairs of places are weighed in all, which keeps a big board under a second."""


def points_of(board: Board) -> dict[str, Point]:
    return board.plan.points or _spread(board)


@lru_cache(maxsize=16)
def _spread(board: Board) -> dict[str, Point]:
    """Stress majorization, with each point as a complex number."""
    names = list(board)
    apart = {name: _steps_from(board, name) for name in names}
    far = 1 + max(max(steps.values()) for steps in apart.values())  # Between islands.
    # Starting from the steps to three outlying places leaves few links crossed.
    west = max(names, key=lambda name: apart[names[0]].get(name, far))
    east = max(names, key=lambda name: apart[west].get(name, far))
    north = max(names, key=lambda name: min(apart[end].get(name, far) for end in (west, east)))
    at = {
        name: complex(
            (apart[west].get(name, far) - apart[east].get(name, far)) / 2 + math.cos(index) / 5,
            apart[north].get(name, far) + math.sin(index) / 5,
        )
        for index, name in enumerate(names)
    }
    for _ in range(min(200, _PAIRS // len(names) ** 2) if len(names) > 1 else 0):
        for name in names:
            pull, weight = 0j, 0.0
            for other in names:
                if other != name:
                    steps, gap = apart[name].get(other, far), at[name] - at[other]
                    pull += (at[other] + steps * gap / (abs(gap) or 1)) / steps**2
                    weight += 1 / steps**2
            at[name] = pull / weight
    across = at[east] - at[west] or 1
    turned = {name: point * abs(across) / across for name, point in at.items()}
    return {name: (point.real, point.imag) for name, point in turned.items()}


def _steps_from(board: Board, start: str) -> dict[str, int]:
    steps = {start: 0}
    for place in board.within(start, len(board)):
        steps[place] = 1 + min(steps[near] for near in board.neighbours(place) if near in steps)
    return steps
