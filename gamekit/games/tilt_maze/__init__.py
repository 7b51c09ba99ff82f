"""Tilt Maze, after the wooden labyrinth toy."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gamekit.core import Input, Rng
from gamekit.games.tilt_maze import bots, look, sounds
from gamekit.games.tilt_maze.rules import Roll, Rules
from gamekit.lab.real_time import play_out
from gamekit.parts.levels import Verdict
from gamekit.parts.maze.motion import out_of_reach
from gamekit.scene import Scene, Screen, Sound


@dataclass(frozen=True)
class TiltMaze(Rules):
    def look(self, roll: Roll) -> Scene:
        return look.look(self, roll)

    def title_screen(self, roll: Roll, screen: Screen | None = None) -> Scene:
        return look.title_screen(self, roll, bool(screen and screen.touch))

    def ending(self, roll: Roll, screen: Screen | None = None) -> Scene:
        return look.ending(self, roll, bool(screen and screen.touch))

    def sounds(self, before: Roll, after: Roll) -> list[Sound]:
        return sounds.sounds(before, after)

    def tile_look(self, char: str, size: float) -> list[Any]:
        return look.tile_look(char, size)

    def bots(self, seat: int) -> dict[str, Callable[[Roll, Rng], Input]]:
        return {
            "hasty": bots.roller(self, pace=4.2, corner_pace=2.6, shake=0.7),
            "careful": bots.roller(self, pace=2.6, corner_pace=0.8, shake=0.1),
        }

    def judge_level(self, budget: int) -> Verdict:
        """A way through is no proof where there are holes, so the careful bot rolls it."""
        if self.proof_of_no_win():
            return Verdict(False)
        run = play_out(self, 0, ["careful"], Rng(), max_ticks=budget)
        if not run.state.home:
            return Verdict(None)
        return Verdict(True, math.ceil(self.score(run.state, 0)), "second")

    def proof_of_no_win(self) -> str:
        return out_of_reach(self.board(), self.top_speed, self.time_limit)

    def cover(self) -> Scene:
        game = TiltMaze(level=4)
        return look.cover(game, play_out(game, 0, ["careful"], Rng(), max_ticks=330).state)


GAME = TiltMaze
