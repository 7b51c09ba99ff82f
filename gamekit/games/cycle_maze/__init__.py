"""Cycle Maze, a round logic maze for three balls."""

from dataclasses import dataclass
from typing import Any

from gamekit.core import Bot, Rng
from gamekit.games.cycle_maze import bots, look, solver
from gamekit.games.cycle_maze.dishes import read_dish
from gamekit.games.cycle_maze.rules import Balls, Rules
from gamekit.lab.solving import solve_position
from gamekit.parts.level_looks import level_list
from gamekit.parts.levels import Level
from gamekit.parts.puzzles import planner
from gamekit.scene import Scene, Screen


@dataclass(frozen=True)
class CycleMaze(Rules):
    title = "Cycle Maze"
    lamp = True
    max_moves = 300

    def fast_solve(self, balls: Balls, budget: int) -> tuple[str, ...] | None:
        return solver.solve(self, balls, budget)

    def bots(self, seat: int) -> dict[str, Bot]:
        return {
            "by eye": bots.by_eye(self),
            "planner": planner(self, solve_position, bots.by_eye(self)),
        }

    def look(self, balls: Balls, screen: Screen) -> Scene:
        return look.look(self, balls, screen)

    def levels_look(self, standings: Any, narrow: bool) -> Scene:
        return level_list(self, standings, narrow, look.COLOURS.list_style)

    def level_picture(self, level: Level, size: float) -> list[Any]:
        return look.thumbnail(read_dish(level.layout), size)

    def cover(self) -> Scene:
        game = CycleMaze(level=8)
        return look.cover(game, game.start(Rng()))


GAME = CycleMaze
