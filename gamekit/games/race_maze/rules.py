"""Race Maze: find the golden court from inside the maze, before the sun goes down.

Distances are in cells, and times are in seconds or in ticks, 60 to a second. A heading is in
degrees, clockwise from east.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from gamekit.core import Game, Input, Outcome, Rng, loss, rule, win
from gamekit.parts import maze
from gamekit.parts.levels import Cell, Level, level_of
from gamekit.parts.maze.motion import Body, course, travel

SECOND = 60
SHOULDER = 0.22  # How near a wall you can come.
VIEW_WIDTH = 720  # Holding the pointer to one side of the view's middle turns you that way.
SIDES = {"Hamlet": 4, "Lanes": 6, "Bazaar": 8, "Old town": 10, "Citadel": 13, "Great city": 16}
QUICKNESS = 0.35  # The share of a turn that each tick takes up, so that a tap turns only a little.
FULL_TURN = 0.4  # How far from the middle, as a share of the view, the pointer turns you hardest.
HEADINGS = {"right": 0, "down": 90, "left": 180, "up": 270}


@dataclass(frozen=True)
class Race:
    town: maze.GridMaze
    runner: Body
    heading: float
    trail: tuple[Cell, ...]
    turning: float = 0  # From -1 to 1.
    clock: int = 0  # ticks


@dataclass(frozen=True)
class Rules(Game):
    level: int = rule(1, 1, len(SIDES), about="How large a maze")
    seconds_a_cell: float = rule(0.8, 0.0, 5.0, about="Time allowed for each cell of the maze")
    spare_seconds: int = rule(20, 1, 300, about="Time allowed on top of that")
    generator: str = rule("wilson", choices=tuple(maze.GENERATORS), about="How it is carved")
    footprints: bool = rule(True, about="Ground that you have crossed shows footprints")
    beacon: bool = rule(True, about="A beam of light stands over the court")
    fresh_maze: bool = rule(False, about="A new maze for each seed, in place of the level's own")
    run_speed: float = rule(2.4, 0.5, 8.0, about="Cells a second")
    turn_speed: int = rule(170, 45, 400, about="Degrees a second")
    layout: str = rule("", about="A maze of your own, in place of the numbered one")

    levels = tuple(Level(name) for name in SIDES)
    tiles = maze.TILES
    setup_rules = ("layout", "generator", "fresh_maze")
    controls = {"up down": "Run", "left right": "Turn", "pointer": "Hold to run and steer"}
    lowest_is_best = True
    score_unit = "s"

    def check_rules(self) -> None:
        if self.layout.strip():
            course(self.layout, self.tiles)

    def start(self, rng: Rng) -> Race:
        town = self.new_town(rng if self.fresh_maze else Rng(self.level))
        here = town.start or (0, 0)
        return Race(town, Body(*town.centre(here)), HEADINGS[self.facing(town, here)], (here,))

    def facing(self, town: maze.GridMaze, here: Cell) -> str:
        """Ruling: you start by looking down the longest street."""
        return max(town.ways(here), key=lambda way: street(town, here, way), default="right")

    def new_town(self, rng: Rng) -> maze.GridMaze:
        if self.layout.strip():
            return course(self.layout, self.tiles)
        side = SIDES[level_of(self).name]
        town = maze.generate(side, side, rng, self.generator)
        # Ruling: the court is in the cell that takes longest to reach.
        return town.marked(goals=(list(town.distances((0, 0)))[-1],))

    def step(self, race: Race, inputs: Sequence[Input], rng: Rng) -> Race:
        turn, stride = wishes(inputs[0])
        turning = race.turning + (turn - race.turning) * QUICKNESS
        heading = (race.heading + turning * self.turn_speed / SECOND) % 360
        speed, angle, old = stride * self.run_speed, math.radians(heading), race.runner
        vx, vy = (
            (3 * old.vx + speed * math.cos(angle)) / 4,
            (3 * old.vy + speed * math.sin(angle)) / 4,
        )
        runner = travel(race.town, Body(old.x, old.y, vx, vy), 1 / SECOND, SHOULDER)
        trail = race.trail if runner.cell == race.trail[-1] else (*race.trail, runner.cell)
        return replace(
            race, runner=runner, heading=heading, turning=turning, trail=trail, clock=race.clock + 1
        )

    def outcome(self, race: Race) -> Outcome | None:
        if race.trail[-1] in race.town.goals:
            return win()
        return loss() if self.seconds_left(race) <= 0 else None

    def score(self, race: Race, player: int) -> float:
        return race.clock / SECOND

    def seconds_allowed(self, race: Race) -> int:
        return self.spare_seconds + round(self.seconds_a_cell * area(race.town))

    def seconds_left(self, race: Race) -> float:
        return self.seconds_allowed(race) - race.clock / SECOND


def wishes(hands: Input) -> tuple[float, float]:
    """How hard to turn right, and to run forward, each from -1 to 1."""
    if "pointer" in hands.held and hands.pointer:
        aside = max(-1, min(1, (hands.pointer[0] - VIEW_WIDTH / 2) / (VIEW_WIDTH * FULL_TURN)))
        return aside, 1 - aside**2  # At the very edge, you turn on the spot.
    return hands.x, -hands.y


def street(town: maze.GridMaze, cell: Cell, way: str) -> int:
    """How many cells can be run this way before a wall."""
    cells = 0
    while way in town.ways(cell):
        cell, cells = town.step(cell, way), cells + 1
    return cells


@lru_cache(maxsize=32)
def area(town: maze.GridMaze) -> int:
    return len(town.cells())
