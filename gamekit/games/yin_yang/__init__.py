"""YinYang, the maze puzzle that ends the AD372 journal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from gamekit.core import Bot, Rng
from gamekit.games.yin_yang import art, bots, generator, look, music, solver
from gamekit.games.yin_yang.generator import generate
from gamekit.games.yin_yang.rules import Balls, Rules
from gamekit.lab.solving import solve, solve_position
from gamekit.parts.level_looks import ListStyle, level_list
from gamekit.parts.levels import Standing
from gamekit.parts.puzzles import planner
from gamekit.scene import Group, Scene, Screen

__all__ = ["GAME", "generate"]

_PAR_BUDGET = 200_000
_LIST_STYLE = ListStyle(art.PAPER, art.SCROLL, art.INK, art.FAINT, art.RED, art.landscape)


@dataclass(frozen=True)
class YinYang(Rules):
    title = "YinYang"
    lamp = True
    max_moves = 200

    def par(self) -> int | None:
        """The fewest moves that win, or None if the solver finds no win."""
        return _par(self)

    def fast_solve(self, balls: Balls, budget: int) -> tuple[str, ...] | None:
        return solver.solve(self.garden(), self.slide, balls.yang, balls.yin, budget)

    def make_level(self, par: int, width: int, height: int, rng: Rng) -> str:
        return generator.generate(par, width, height, rng, slide=self.slide)

    def bots(self, seat: int) -> dict[str, Bot]:
        return {
            "by eye": bots.by_eye(self),
            "sage": planner(self, solve_position, bots.by_eye(self)),
        }

    def look(self, balls: Balls, screen: Screen) -> Scene:
        return look.look(self, balls, screen)

    def levels_look(self, standings: Sequence[Standing], narrow: bool) -> Scene:
        return replace(level_list(self, standings, narrow, _LIST_STYLE), music=music.MOON_ON_WATER)

    def tile_look(self, char: str, size: float) -> list[Any] | None:
        if char in "BW":
            return [Group(art.ball(char == "B", size * 0.38), size / 2, size / 2)]
        return art.stone(size) if char == "#" else None

    def cover(self) -> Scene:
        return look.cover(YinYang(level=9))


@lru_cache(maxsize=64)
def _par(game: YinYang) -> int | None:
    return len(solve(game, budget=_PAR_BUDGET).line) or None


GAME = YinYang
