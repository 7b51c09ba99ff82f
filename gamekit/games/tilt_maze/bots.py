"""Bots for Tilt Maze. They know the way, and differ in how fast they dare to take it."""

import math
from collections.abc import Callable

from gamekit.core import Input, Rng
from gamekit.games.tilt_maze.levels import HOLE
from gamekit.games.tilt_maze.rules import FULL_DEGREES, Point, Roll, Rules
from gamekit.parts.levels import Cell
from gamekit.parts.maze.motion import onward

GRIP = 7  # How hard a bot tips the board to mend its speed.
GLANCE_TICKS = 8


def roller(game: Rules, pace: float, corner_pace: float, shake: float) -> Callable[..., Input]:
    """A bot that rolls at `pace` cells a second, with a hand that is off by up to `shake`."""
    board = game.board()
    holes = {cell: game.hole_in(cell) for cell in board.find(HOLE.char)}
    in_the_open = frozenset(cell for cell in holes if len(board.ways(cell)) == 4)
    following = onward(board) | onward(board, in_the_open)
    slip = [0.0, 0.0]

    def safe_spot(cell: Cell) -> Point:
        x, y = board.centre(cell)
        hole_x, hole_y = holes.get(cell, (x, y))
        return 2 * x - hole_x, 2 * y - hole_y

    def bot(roll: Roll, rng: Rng) -> Input:
        ball, here = roll.ball, roll.ball.cell
        if here not in following:
            return Input()
        if roll.clock % GLANCE_TICKS == 0:
            slip[:] = rng.uniform(-shake, shake), rng.uniform(-shake, shake)
        ahead = following[here]
        dx, dy = ahead[0] - here[0], ahead[1] - here[1]
        spot_x, spot_y = safe_spot(here)
        past = (ball.x - spot_x) * dx + (ball.y - spot_y) * dy
        aside = abs((ball.x - spot_x) * dy - (ball.y - spot_y) * dx)
        target = here if past < -0.15 or aside > 0.25 else ahead
        x, y = safe_spot(target)
        gap = max(0.01, math.hypot(x - ball.x, y - ball.y))
        beyond = following[target]
        straight_on = (beyond[0] - target[0]) * (x - ball.x) + (beyond[1] - target[1]) * (
            y - ball.y
        ) > 0.7 * gap
        speed = pace if straight_on and target not in holes else min(pace, corner_pace + gap)
        tips = (
            (speed * (x - ball.x) / gap - ball.vx) * GRIP / game.pull + slip[0],
            (speed * (y - ball.y) / gap - ball.vy) * GRIP / game.pull + slip[1],
        )
        right, down = (round(FULL_DEGREES * max(-1, min(1, tip))) for tip in tips)
        return Input(tilt=(right, down))

    return bot
