"""YinYang, from the AD372 journal: one swipe moves two balls, and they must meet."""

from dataclasses import dataclass, field
from typing import Any

from gamekit.core import Game, Outcome, Rng, rule, win
from gamekit.games.yin_yang.levels import LEVELS
from gamekit.parts import maze
from gamekit.parts.levels import Cell, Tile, level_of


@dataclass(frozen=True, slots=True)
class Balls:
    yang: Cell  # The black ball.
    yin: Cell  # The white ball.
    # The past is kept for the counter and the picture. It has no bearing on what comes next.
    made: int = field(default=0, compare=False)
    before: tuple[Cell, Cell] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Rules(Game):
    """One swipe moves both balls the same way. Make them meet."""

    slide: bool = rule(True, about="A ball slides until a wall stops it. Off, it moves one cell")
    level: int = rule(1, 1, len(LEVELS), about="Which level to play, while layout is empty")
    layout: str = rule("", about="A level of your own: # wall, . floor, B and W the balls")

    levels = LEVELS
    tiles = (
        Tile(".", "floor", "#e3d0a6"),
        Tile("#", "wall", "#4d7a68", solid=True),
        Tile("B", "black ball", "#1d1b1a", least=1, most=1),
        Tile("W", "white ball", "#fffdf6", least=1, most=1),
    )

    def garden(self) -> Any:
        """The maze that the balls lie in."""
        return maze.parse(level_of(self).layout, self.tiles)

    def check_rules(self) -> None:
        self.garden()

    def start(self, rng: Rng) -> Balls:
        return Balls(yang=self.garden().find("B")[0], yin=self.garden().find("W")[0])

    def moves(self, balls: Balls) -> list[str]:
        return ["up", "down", "left", "right"]

    def apply(self, balls: Balls, way: str, rng: Rng) -> Balls:
        # Ruling: the balls do not block each other.
        yang, yin = self.rolled(balls.yang, way), self.rolled(balls.yin, way)
        if (yang, yin) == (balls.yang, balls.yin):
            return balls  # Ruling: a move that shifts neither ball is not counted.
        return Balls(yang, yin, balls.made + 1, (balls.yang, balls.yin))

    def rolled(self, ball: Cell, way: str) -> Any:
        """Where a ball comes to rest."""
        return self.garden().slide(ball, way) if self.slide else self.garden().step(ball, way)

    def outcome(self, balls: Balls) -> Outcome | None:
        # Ruling: meeting means ending a move in one cell.
        return win() if balls.yang == balls.yin else None
