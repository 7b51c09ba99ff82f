"""Makes mazes. Each way of carving works on any shape, and leaves a texture of its own."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from gamekit.core import GameError, Rng
from gamekit.core.errors import brief, suggest
from gamekit.core.rng import checked_seed
from gamekit.core.rules import Rule
from gamekit.parts.levels import Cell
from gamekit.parts.maze.grid import STEPS, GridMaze
from gamekit.parts.maze.rings import RoundMaze

Beside: TypeAlias = Mapping[Cell, Sequence[Cell]]
Passages: TypeAlias = list[tuple[Cell, Cell]]

MOST_SIDE, MOST_RINGS = 512, 100


def backtracker(beside: Beside, rng: Rng) -> Passages:
    """Wander until boxed in, then back up: long winding corridors and few dead ends."""
    trail = [rng.choice(beside)]
    seen, passages = set(trail), []
    while trail:
        if fresh := [cell for cell in beside[trail[-1]] if cell not in seen]:
            passages.append((trail[-1], cell := rng.choice(fresh)))
            seen.add(cell)
            trail.append(cell)
        else:
            trail.pop()
    return passages


def prim(beside: Beside, rng: Rng) -> Passages:
    """Grow from any point of the edge: many short dead ends, and a direct solution."""
    first = rng.choice(beside)
    inside, edge, passages = {first}, list(beside[first]), []
    met = {first, *edge}
    while edge:
        at = rng.randint(0, len(edge) - 1)
        edge[at], edge[-1] = edge[-1], edge[at]
        cell = edge.pop()
        passages.append((rng.choice([other for other in beside[cell] if other in inside]), cell))
        inside.add(cell)
        edge += [other for other in beside[cell] if other not in met]
        met.update(beside[cell])
    return passages


def wilson(beside: Beside, rng: Rng) -> Passages:
    """Join random walks with their loops erased: every possible maze is equally likely."""
    inside, passages = {rng.choice(beside)}, []
    for first in beside:
        cell, last_exit = first, {}
        while cell not in inside:
            last_exit[cell] = rng.choice(beside[cell])
            cell = last_exit[cell]
        cell = first
        while cell not in inside:
            inside.add(cell)
            passages.append((cell, last_exit[cell]))
            cell = last_exit[cell]
    return passages


def braided(beside: Beside, rng: Rng) -> Passages:
    """A backtracker's maze with every dead end opened: all loops, and many ways through."""
    return _braid(backtracker(beside, rng), beside, rng, 1)


GENERATORS: dict[str, Callable[[Beside, Rng], Passages]] = {
    carve.__name__: carve for carve in (backtracker, prim, wilson, braided)
}


def generate(
    width: int, height: int, rng: Rng | int = 0, how: str = "backtracker", *, braid: float = 0
) -> GridMaze:
    """A maze with thin walls, from the top left to the bottom right.

    `rng` is a game's own, or a seed. `braid` is the share of dead ends to open into loops.
    """
    width, height = _count("width", width, MOST_SIDE), _count("height", height, MOST_SIDE)
    beside = {
        (x, y): [
            (x + dx, y + dy)
            for dx, dy in STEPS.values()
            if 0 <= x + dx < width and 0 <= y + dy < height
        ]
        for y in range(height)
        for x in range(width)
    }
    passages, goals = _carve(beside, rng, how, braid), ((width - 1, height - 1),)
    return GridMaze.from_passages(width, height, passages, start=(0, 0), goals=goals)


def generate_round(
    rings: int | Sequence[int], rng: Rng | int = 0, how: str = "backtracker", *, braid: float = 0
) -> RoundMaze:
    """A round maze, from the rim to the centre. `rings` is a number, or each ring's cells."""
    if isinstance(rings, (tuple, list)):
        counts = list(rings)
    else:
        counts = [1, 6]
        for ring in range(2, _count("rings", rings, MOST_RINGS) + 1):
            counts.append(counts[-1] * (2 if 6.3 * ring / counts[-1] > 1.6 else 1))
    shape = RoundMaze(tuple(counts))
    passages = _carve({cell: shape.beside(cell) for cell in shape.cells()}, rng, how, braid)
    return RoundMaze(shape.rings, frozenset(passages), (len(counts) - 1, counts[-1] // 2))


def _count(name: str, value: object, most: int) -> int:
    return int(Rule(1, 1, most).checked(name, value))


def _carve(beside: Beside, rng: Rng | int, how: str, braid: float) -> Passages:
    carve = GENERATORS.get(str(how).strip().lower())
    if carve is None:
        raise GameError(f"There is no generator {brief(how)}. {suggest(str(how), GENERATORS)}")
    share = float(Rule(0.0, 0, 1).checked("braid", braid))
    rng = rng if hasattr(rng, "random") else Rng(checked_seed(rng))
    assert not isinstance(rng, int)
    passages = carve(beside, rng)
    return _braid(passages, beside, rng, share) if share else passages


def _braid(passages: Passages, beside: Beside, rng: Rng, share: float) -> Passages:
    links: dict[Cell, list[Cell]] = {cell: [] for cell in beside}

    def link(cell: Cell, other: Cell) -> None:
        links[cell].append(other)
        links[other].append(cell)

    for pair in passages:
        link(*pair)
    for cell, joined in links.items():
        shut = [other for other in beside[cell] if other not in joined]
        if len(joined) == 1 and shut and rng.random() < share:
            other = rng.choice([other for other in shut if len(links[other]) == 1] or shut)
            link(cell, other)
            passages.append((cell, other))
    return passages
