"""Makes a level of a given par."""

from gamekit.core import GameError, Rng
from gamekit.core.rng import checked_seed
from gamekit.core.rules import Rule
from gamekit.games.yin_yang.solver import pairs_by_par
from gamekit.parts.maze import GridMaze

MOST_PAR, MOST_SIDE = 40, 15
_WORK = 3_000_000
"""Pairs of cells to look at before giving up. It is not a time, so a seed always repeats."""
_WALL_SHARE, _PATIENCE = 0.24, 40


def generate(
    par: int, width: int = 9, height: int = 9, rng: Rng | int = 0, *, slide: bool = True
) -> str:
    """A level whose shortest win takes exactly `par` moves.

    Its floor is all of a piece, and its walls look the same upside down, as the taiji does.
    Walls are changed one pair at a time, and a change is kept unless it makes the level easier.
    """
    par = int(Rule(1, 1, MOST_PAR).checked("The par", par))
    width = int(Rule(1, 1, MOST_SIDE).checked("A generated level's width", width))
    height = int(Rule(1, 1, MOST_SIDE).checked("A generated level's height", height))
    rng = rng if isinstance(rng, Rng) else Rng(checked_seed(rng))
    size, work = width * height, 0
    floor, hardest, stuck = bytearray(), 0, _PATIENCE
    while work < _WORK:
        if stuck >= _PATIENCE:
            floor, hardest, stuck = bytearray([1]) * size, 0, 0
            for _ in range(round(size * _WALL_SHARE * rng.uniform(0.4, 0.8))):
                floor = _changed(floor, width, rng)
        trial = _changed(floor, width, rng)
        garden = GridMaze.from_floor(width, height, bytes(trial))
        layers = pairs_by_par(garden, slide, par)
        if len(layers) > par:
            return _as_text(garden, rng.choice(layers[par]), rng)
        work += 300 + sum(map(len, layers))
        stuck = 0 if len(layers) > hardest else stuck + 1
        if len(layers) >= hardest:
            floor, hardest = trial, len(layers)
    raise GameError(
        f"No level of {width} by {height} with a par of {par} was found. "
        "Make the level larger, or the par smaller."
    )


def _changed(floor: bytearray, width: int, rng: Rng) -> bytearray:
    trial, at = floor.copy(), rng.randint(0, len(floor) - 1)
    trial[at] = trial[-1 - at] = 1 - floor[at]
    garden = GridMaze.from_floor(width, len(floor) // width, bytes(trial))
    cells = garden.cells()
    return trial if cells and len(garden.distances(cells[0])) == len(cells) else floor


def _as_text(garden: GridMaze, pair: tuple[int, int], rng: Rng) -> str:
    cells = garden.cells()
    marks = tuple(zip((cells[number] for number in pair), rng.sample("BW", 2), strict=True))
    return garden.marked(marks=marks).to_text()
