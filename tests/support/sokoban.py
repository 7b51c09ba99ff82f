"""Sokoban as a student might write it, with levels made by pulling boxes off their goals."""

import gamekit as gk
from gamekit.core import Rng

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def made_level(seed, width=9, height=7, boxes=4, walls=5):
    """The size is that of the floor. Every pull can be pushed back, so the level can be won."""
    rng = Rng(seed)
    cells = rng.sample([(x, y) for x in range(width) for y in range(height)], width * height)
    floor, goals = frozenset(cells[walls:]), frozenset(cells[walls : walls + boxes])
    (x, y), placed, best = cells[-1], goals, (-1,)
    for _ in range(3000):
        dx, dy = rng.choice(list(WAYS.values()))
        if (x + dx, y + dy) in floor - placed:
            if (x - dx, y - dy) in placed and rng.random() < 0.7:
                placed = placed - {(x - dx, y - dy)} | {(x, y)}
            x, y = x + dx, y + dy
            if (far := away(placed, goals)) > best[0]:
                best = far, (x, y), placed
    return floor, goals, *best[1:]


def away(boxes, goals):
    return sum(min(abs(x - a) + abs(y - b) for a, b in goals) for x, y in boxes)


def sokoban(level, guide):
    floor, goals, keeper, boxes = level

    class Sokoban(gk.Game):
        def start(self, rng):
            return keeper, boxes

        def moves(self, state):
            return list(WAYS)

        def apply(self, state, move, rng):
            ((x, y), boxes), (dx, dy) = state, WAYS[move]
            near, far = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
            if near not in boxes:
                return (near, boxes) if near in floor else state
            return (near, boxes - {near} | {far}) if far in floor and far not in boxes else state

        def outcome(self, state):
            return gk.win() if state[1] == goals else None

    class Scored(Sokoban):
        def score(self, state, player):
            return len(state[1] & goals)

    class Measured(Sokoban):
        def distance_to_win(self, state):
            return away(state[1], goals)

    return {None: Sokoban, "score": Scored, "distance_to_win": Measured}[guide]()
