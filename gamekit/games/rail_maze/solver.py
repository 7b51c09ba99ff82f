"""Searches the train's routes, not the player's moves.

Each piece on a route needs some clicks, after the train last left it and before it next arrives.
Giving each click the earliest free move, in the order of arrival, fits them in if anything does.
"""

from collections import deque
from typing import Any

from gamekit.games.rail_maze.rules import BENDS, MOVABLE, Pose
from gamekit.lab.solving import OutOfBudget


def solve(game: Any, railway: Any, budget: int) -> tuple[Any, ...] | None:
    """A shortest win, or None if there is none."""
    if over := game.outcome(railway):
        return () if over.winners else None
    land, first = game.land(), max(0, game.head_start - railway.made)
    last = first + game.coal_left(railway)
    if not _may_arrive(game, railway):
        return None
    # A route: the engine, who waits, the moves so far, and the first move free for each piece.
    routes = deque(
        [(railway.engine, railway.waiting, ("wait",) * first, {railway.engine.cell: first + 1})]
    )
    for _ in range(budget):
        if not routes:
            return None
        engine, waiting, before, free_from = routes.popleft()
        cell, line = game.ahead(engine), [*before, "wait"]
        piece, clicks = land.at(cell), railway.clicks.count(cell) + before.count(cell)
        waiting = tuple(halt for halt in waiting if halt != cell)
        if piece == "G" and not waiting:
            return tuple(line)
        free = [at for at in range(free_from.get(cell, 0), len(line)) if line[at] == "wait"]
        most = min(len(free), 3 if piece in BENDS else piece in MOVABLE)
        for more in range(most + 1 if len(line) < last else 0):
            if more:
                line[free[more - 1]] = cell
            if (going := game.way_out(piece, clicks + more, engine.going)) is not None:
                pose = Pose(cell, engine.going, going)
                routes.append((pose, waiting, tuple(line), free_from | {cell: len(line) + 1}))
    raise OutOfBudget


def _may_arrive(game: Any, railway: Any) -> bool:
    """Whether a station and every passenger could be reached, given all the time in the world."""
    land, seen, poses = game.land(), set(), [railway.engine]
    while poses:
        pose = poses.pop()
        cell = game.ahead(pose)
        for clicks in range(4):
            going = game.way_out(land.at(cell), clicks, pose.going)
            if going is not None and (after := Pose(cell, 0, going % 4)) not in seen:
                seen.add(after)
                poses.append(after)
    cells = {pose.cell for pose in seen}
    return cells >= set(railway.waiting) and not cells.isdisjoint(land.find("G"))
