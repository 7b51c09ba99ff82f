"""Cycle Maze: one tilt moves three balls, and all of them must reach the centre."""

import math
from dataclasses import dataclass, field
from typing import Any

from gamekit.core import Game, Outcome, Rng, loss, rule, win
from gamekit.games.cycle_maze.dishes import Dish, read_dish
from gamekit.games.cycle_maze.levels import LEVELS
from gamekit.parts.levels import Cell, level_of
from gamekit.parts.maze import STEPS

CENTRE = (0, 0)


@dataclass(frozen=True, slots=True)
class Balls:
    cells: tuple[Cell, ...]
    made: int = 0
    # For the picture: the cells that each ball rolled through, tilt by tilt.
    past: tuple[tuple[tuple[Cell, ...], ...], ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Rules(Game):
    """Tilt the dish to bring all three balls to the centre, and none to a hole."""

    tilts: int = rule(24, 1, 99, about="Tilts that you may make")
    holes: bool = rule(True, about="A ball that rolls over a hole is lost. Off, they are plugged")
    grip: float = rule(0.2, 0.05, 0.7, about="A ball stays put on a slope gentler than this")
    level: int = rule(1, 1, len(LEVELS), about="Which level to play, while layout is empty")
    layout: str = rule("", about="A level of your own: a round maze, with balls and holes lines")

    levels = LEVELS

    def dish(self) -> Dish:
        return read_dish(level_of(self).layout)

    def open_holes(self) -> tuple[Cell, ...]:
        return self.dish().holes if self.holes else ()

    def check_rules(self) -> None:
        self.dish()

    def start(self, rng: Rng) -> Balls:
        return Balls(self.dish().balls)

    def moves(self, balls: Balls) -> list[str]:
        return list(STEPS)

    def apply(self, balls: Balls, way: str, rng: Rng) -> Balls:
        # Ruling: the balls do not block each other.
        rolls = tuple(self.roll(ball, way) for ball in balls.cells)
        cells = tuple(roll[-1] for roll in rolls)
        if cells == balls.cells:
            return balls  # Ruling: a tilt that shifts no ball is not counted.
        return Balls(cells, balls.made + 1, (*balls.past, rolls))

    def roll(self, ball: Cell, way: str) -> tuple[Cell, ...]:
        """The cells that a ball passes, always by the steepest way down. The centre keeps it."""
        path, rings, traps = [ball], self.dish().maze, (CENTRE, *self.open_holes())
        while (here := path[-1]) not in traps:
            slopes = [(self.slope(here, there, way), there) for there in rings.neighbours(here)]
            slope, there = max(slopes, default=(0, here))
            if slope < self.grip:
                break
            path.append(there)
        return tuple(path)

    def slope(self, here: Cell, there: Cell, way: str) -> float:
        """From 1 for straight downhill to -1 for straight up."""
        (x, y), (to_x, to_y) = map(self.dish().maze.centre, (here, there))
        drop = (to_x - x) * STEPS[way][0] + (to_y - y) * STEPS[way][1]
        # Rounded, so that a tie is a tie on every computer.
        return round(drop / math.hypot(to_x - x, to_y - y), 6)

    def fallen(self, balls: Balls) -> bool:
        return any(ball in self.open_holes() for ball in balls.cells)

    def outcome(self, balls: Balls) -> Outcome | None:
        if all(ball == CENTRE for ball in balls.cells):
            return win()
        return loss() if self.fallen(balls) or balls.made >= self.tilts else None

    def label(self, way: Any) -> str:
        return f"Tilt {way}"
