"""Rail Maze, a logic maze whose corridors are track that can be turned."""

from dataclasses import dataclass
from typing import Any

from gamekit.core import Bot, Rng
from gamekit.games.rail_maze import art, bots, look, solver
from gamekit.games.rail_maze.rules import Railway, Rules
from gamekit.lab.solving import solve_position
from gamekit.parts.level_looks import level_list
from gamekit.parts.puzzles import planner
from gamekit.scene import Group, Scene, Screen


@dataclass(frozen=True)
class RailMaze(Rules):
    title = "Rail Maze"

    def fast_solve(self, railway: Railway, budget: int) -> tuple[Any, ...] | None:
        return solver.solve(self, railway, budget)

    def bots(self, seat: int) -> dict[str, Bot]:
        return {
            "mender": bots.mender(self),
            "planner": planner(self, solve_position, bots.mender(self)),
        }

    def look(self, railway: Railway, screen: Screen) -> Scene:
        return look.look(self, railway, screen)

    def levels_look(self, standings: Any, narrow: bool) -> Scene:
        return level_list(self, standings, narrow, art.COLOURS.list_style)

    def tile_look(self, char: str, size: float) -> list[Any] | None:
        face = [art.piece(char), char == "S" and art.engine()]
        return None if char == "." else [Group(face, size / 2, size / 2, scale=size / 100)]

    def cover(self) -> Scene:
        game = RailMaze(level=6)
        return look.cover(game, game.start(Rng()))


GAME = RailMaze
