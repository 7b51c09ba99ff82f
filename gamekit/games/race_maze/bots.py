"""Bots for Race Maze. They run alike, and differ in how they choose the next cell."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from gamekit.core import Input, Rng
from gamekit.games.race_maze.rules import FULL_TURN, VIEW_WIDTH, Race
from gamekit.parts.levels import Cell
from gamekit.parts.maze.motion import onward
from gamekit.parts.shapes import turn

Choice = Callable[[Race, Rng], Cell]


def runner(choose: Choice) -> Callable[[Race, Rng], Input]:
    """A bot that chooses once in each cell that it enters, and steers there with the pointer."""
    plan: dict[int, Cell] = {}

    def bot(race: Race, rng: Rng) -> Input:
        if not race.town.ways(race.trail[-1]):
            return Input()
        if len(race.trail) not in plan:
            plan.clear()
            plan[len(race.trail)] = choose(race, rng)
        x, y = race.town.centre(plan[len(race.trail)])
        bearing = math.degrees(math.atan2(y - race.runner.y, x - race.runner.x))
        aside = max(-1, min(1, turn(race.heading, bearing) / 40))
        return Input(("pointer",), pointer=(round(VIEW_WIDTH * (0.5 + FULL_TURN * aside)), 240))

    return bot


def wanderer(race: Race, rng: Rng) -> Cell:
    """Remembers nothing, and turns back only at a dead end."""
    options = race.town.neighbours(race.trail[-1])
    return rng.choice([cell for cell in options if cell not in race.trail[-2:]] or options)


def left_hand(race: Race, rng: Rng) -> Cell:
    """Keeps one hand on the wall."""
    (x, y), options = race.trail[-1], race.town.neighbours(race.trail[-1])
    from_x, from_y = race.trail[-2] if len(race.trail) > 1 else (x - 1, y)
    dx, dy = x - from_x, y - from_y
    turns = [(x + dy, y - dx), (x + dx, y + dy), (x - dy, y + dx), (x - dx, y - dy)]
    return next((cell for cell in turns if cell in options), options[0])


def explorer(race: Race, rng: Rng) -> Cell:
    """Reads its footprints: takes new ground if there is any, or else the least worn way."""
    here, seen = race.trail[-1], set(race.trail)
    worn = Counter(frozenset(pair) for pair in pairwise(race.trail))
    options = race.town.neighbours(here)
    rng.shuffle(options)
    return min(options, key=lambda cell: (cell in seen, worn[frozenset((here, cell))]))


def map_reader(race: Race, rng: Rng) -> Cell:
    """Has the map that you do not, so its time is the one to aim at."""
    return onward(race.town).get(race.trail[-1]) or explorer(race, rng)
