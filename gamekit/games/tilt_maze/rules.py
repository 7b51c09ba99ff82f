"""Tilt Maze: tip a wooden board, and roll a steel ball past the holes to the brass cup.

Distances are in cells of the maze, and times are in seconds or in ticks, 60 to a second.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gamekit.core import Game, Input, Outcome, Rng, loss, rule, win
from gamekit.games.tilt_maze.levels import HOLE, LEVELS, TILES
from gamekit.parts.levels import Cell, level_of
from gamekit.parts.maze import GridMaze
from gamekit.parts.maze.motion import Body, course, travel

Point = tuple[float, float]

SECOND = 60
BALL_RADIUS, HALF_A_WALL, CUP_RADIUS = 0.2, 0.07, 0.33
HOLE_SHIFT = 0.18  # How far a hole lies from the middle of its cell, toward a wall.
FULL_DRAG, FULL_DEGREES = 70, 20  # The drag, or the device's angle, that tips the board fully.
SINKING_TICKS = 36


@dataclass(frozen=True)
class Roll:
    ball: Body
    balls_left: int
    slope: Point = (0, 0)  # From -1 to 1, to the right and toward the player.
    drag_from: Point | None = None
    sinking_at: Point | None = None
    sinking_for: int = 0
    home: bool = False
    clock: int = 0  # ticks


@dataclass(frozen=True)
class Rules(Game):
    level: int = rule(1, 1, len(LEVELS), about="Which board")
    pull: float = rule(9.0, 2.0, 40.0, about="Speed gained in a second at full tilt, in cells")
    bounce: float = rule(0.4, 0.0, 0.95, about="The share of its speed that a wall gives back")
    friction: float = rule(0.6, 0.0, 4.0, about="How quickly the ball slows on the flat")
    hole_size: float = rule(0.22, 0.1, 0.32, about="A hole's radius, in cells")
    balls: int = rule(3, 1, 9, about="Falls that end the game")
    response: float = rule(0.25, 0.02, 1.0, about="How quickly the board follows your hand")
    top_speed: float = rule(10.0, 1.0, 60.0, about="Cells a second")
    time_limit: int = rule(180, 5, 900, about="Seconds")
    layout: str = rule("", about="A board of your own, in place of the numbered one")

    levels = LEVELS
    tiles = TILES
    setup_rules = ("layout", "balls")
    controls = {"arrows": "Tilt", "pointer": "Drag to tilt", "tilt": "Tilt your phone"}
    lowest_is_best = True
    score_unit = "s"

    def board(self) -> GridMaze:
        return course(level_of(self).layout, self.tiles)

    def check_rules(self) -> None:
        self.board()

    def start(self, rng: Rng) -> Roll:
        return Roll(self.new_ball(), self.balls)

    def step(self, roll: Roll, inputs: Sequence[Input], rng: Rng) -> Roll:
        roll = self.tip(roll, inputs[0])
        if roll.sinking_at:
            return self.sink(roll)
        ball = self.rolled(roll.ball, roll.slope)
        roll = replace(roll, ball=ball, clock=roll.clock + 1)
        board = self.board()
        cup, hole = board.centre(ball.cell), self.hole_in(ball.cell)
        if ball.cell in board.goals and is_over(ball, cup, CUP_RADIUS):
            return replace(roll, sinking_at=cup, home=True)
        if ball.cell in board.find(HOLE.char) and is_over(ball, hole, self.hole_size):
            return replace(roll, sinking_at=hole, balls_left=roll.balls_left - 1)
        return roll

    def outcome(self, roll: Roll) -> Outcome | None:
        if roll.sinking_at and roll.sinking_for < SINKING_TICKS:
            return None  # Let the drop be seen.
        if roll.home:
            return win()
        return loss() if not roll.balls_left or roll.clock >= self.time_limit * SECOND else None

    def score(self, roll: Roll, player: int) -> float:
        return roll.clock / SECOND

    def tip(self, roll: Roll, hands: Input) -> Roll:
        """Keys, a drag and the device's own tilt add up, and the board follows a moment later."""
        x, y = hands.x + hands.tilt[0] / FULL_DEGREES, hands.y + hands.tilt[1] / FULL_DEGREES
        drag_from = None
        if "pointer" in hands.held and hands.pointer:
            drag_from = roll.drag_from or hands.pointer
            x += (hands.pointer[0] - drag_from[0]) / FULL_DRAG
            y += (hands.pointer[1] - drag_from[1]) / FULL_DRAG
        old_x, old_y = roll.slope
        slope = (
            old_x + (max(-1, min(1, x)) - old_x) * self.response,
            old_y + (max(-1, min(1, y)) - old_y) * self.response,
        )
        return replace(roll, slope=slope, drag_from=drag_from)

    def rolled(self, ball: Body, slope: Point) -> Body:
        vx = ball.vx + (self.pull * slope[0] - self.friction * ball.vx) / SECOND
        vy = ball.vy + (self.pull * slope[1] - self.friction * ball.vy) / SECOND
        too_fast = max(1, math.hypot(vx, vy) / self.top_speed)
        ball = Body(ball.x, ball.y, vx / too_fast, vy / too_fast)
        return travel(self.board(), ball, 1 / SECOND, BALL_RADIUS + HALF_A_WALL, self.bounce)

    def sink(self, roll: Roll) -> Roll:
        if roll.sinking_for < SINKING_TICKS:
            return replace(roll, sinking_for=roll.sinking_for + 1)
        return replace(roll, ball=self.new_ball(), sinking_at=None, sinking_for=0)

    def new_ball(self) -> Body:
        board = self.board()
        return Body(*board.centre(board.start or (0, 0)))

    def hole_in(self, cell: Cell) -> Point:
        """Ruling: a hole lies against the walls of its cell, so a careful ball can get by."""
        ways, (x, y) = self.board().ways(cell), cell

        def shift(before: str, after: str) -> float:
            if before not in ways and after not in ways:
                return HOLE_SHIFT if (x + y) % 2 else -HOLE_SHIFT
            return HOLE_SHIFT * ((before in ways) - (after in ways))

        return x + 0.5 + shift("left", "right"), y + 0.5 + shift("up", "down")


def is_over(ball: Body, place: Point, radius: float) -> bool:
    return math.dist((ball.x, ball.y), place) < radius
