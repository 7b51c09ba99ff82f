"""Block Game: dig a ball down to the exit, past small blocks that never stop spinning.

Distances are in pixels, 40 to a cell, and times are in ticks, 60 to a second.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from gamekit.core import Game, Input, Outcome, Rng, loss, rule, win
from gamekit.games.block_game.levels import COLUMNS, LEVELS, ROWS, Cell, Level, read
from gamekit.parts import physics
from gamekit.parts.physics import Piece, Pose

Point = tuple[float, float]

CELL, BALL, SPINNER, ROUNDING = 40, 14, 14, 7  # The ball's radius; half of a small block's side.
SECOND, STEPS_A_TICK = 60, 3
SPINS = {"*": 1, "x": -1}
STONE_GRIP, EARTH_GRIP = 0.02, 0.9
REACH = 46  # How near to a block's middle a click must be.
LAST_LOOK = 40  # Ticks for which the ending is seen before the game is over.
STILL = 2  # Pixels a second, under which the ball has stopped.
TRAIL_TICKS, TRAIL_LENGTH = 3, 300  # How often the ball's place is noted, and how many are kept.
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Dig(NamedTuple):
    tick: int
    cell: Cell


@dataclass
class Mine:
    """The state. It changes in place, as its pymunk world does."""

    world: Any = field(compare=False, repr=False)
    body: Any = field(compare=False, repr=False)
    shapes: dict[Cell, Any] = field(compare=False, repr=False)
    blocks: dict[Cell, str]  # What is left to dig.
    ball: Point
    shovels: int
    cursor: Cell | None
    pointer: tuple[int, int] | None = None
    turns: float = 0  # From 0 to 1 is the clockwise turn, and from 1 to 2 the turn back.
    digs: tuple[Dig, ...] = ()
    trail: tuple[Point, ...] = ()
    tick: int = 0
    still_for: int = 0
    jolt: float = 0  # How hard the ball hit something in this tick.
    refused_at: int = -SECOND
    fate: str = ""  # "home", "spiked" or "stuck", once it is known.
    fate_at: int = 0


@dataclass(frozen=True)
class Rules(Game):
    level: int = rule(1, 1, len(LEVELS), about="Which level to play")
    turn_ticks: int = rule(72, 30, 180, about="Ticks that a small block takes for one full turn")
    spare_shovels: int = rule(0, 0, 9, about="Shovels on top of the level's own")
    gravity: int = rule(900, 300, 1800, about="Pixels a second, each second")
    spinner_grip: float = rule(2.5, 0.0, 4.0, about="How well a small block grips the ball")
    dig_cost: int = rule(1, 0, 3, about="Shovels that it costs to clear a block")
    patience: int = rule(10, 3, 60, about="Seconds that the ball has after the last shovel")

    mutable_world = True
    setup_rules = ("spare_shovels",)
    controls = {"pointer": "Dig a block", "arrows": "Choose a block", "space": "Dig it"}
    lowest_is_best = True
    score_unit = "s"

    def layout(self) -> Level:
        return LEVELS[self.level - 1]

    def start(self, rng: Rng) -> Mine:
        marks = read(self.layout().map)
        blocks = {cell: mark for cell, mark in marks.items() if mark == "%" or mark in SPINS}
        world = physics.new_world(self.gravity)
        for piece in stonework(marks):
            physics.add_fixed(world, piece, STONE_GRIP)
        shapes = {cell: add_block(world, cell, mark) for cell, mark in blocks.items()}
        x, y = middle(next(cell for cell, mark in marks.items() if mark == "B"))
        ball = x, y + CELL / 2 - BALL
        body = physics.add_ball(world, *ball, BALL)
        shovels = self.layout().shovels + self.spare_shovels
        return Mine(world, body, shapes, blocks, ball, shovels, next(iter(blocks), None))

    def step(self, mine: Mine, inputs: Sequence[Input], rng: Rng) -> Mine:
        mine.tick, mine.jolt = mine.tick + 1, 0
        self.spin(mine)
        if not mine.fate:
            if cell := self.chosen(mine, inputs[0]):
                self.dig(mine, cell)
            self.roll(mine)
            mine.fate, mine.fate_at = self.fate(mine), mine.tick
        return mine

    def outcome(self, mine: Mine) -> Outcome | None:
        if not mine.fate or mine.tick < mine.fate_at + LAST_LOOK:
            return None
        return win() if mine.fate == "home" else loss()

    def score(self, mine: Mine, player: int) -> float:
        return mine.fate_at / SECOND

    def chosen(self, mine: Mine, hands: Input) -> Cell | None:
        """Move the cursor, and give the block to dig now, if there is one."""
        for key, way in ARROWS.items():
            if key in hands.pressed and mine.cursor:
                mine.cursor = next_along(mine.cursor, way, list(mine.blocks))
        clicked = "pointer" in hands.pressed
        if hands.pointer and (clicked or hands.pointer != mine.pointer):
            mine.pointer = hands.pointer
            under = nearest(hands.pointer, list(mine.blocks))
            mine.cursor = under or mine.cursor
            if clicked and not under:
                mine.refused_at = mine.tick
                return None
        return mine.cursor if clicked or "space" in hands.pressed else None

    def dig(self, mine: Mine, cell: Cell) -> None:
        if mine.shovels < self.dig_cost:
            mine.refused_at = mine.tick
            return
        mine.shovels -= self.dig_cost
        mine.world.remove(mine.shapes.pop(cell))
        del mine.blocks[cell]
        mine.digs, mine.still_for = (*mine.digs, Dig(mine.tick, cell)), 0
        earth = [block for block, mark in mine.blocks.items() if mark == "%"]
        mine.cursor = next(iter(earth or mine.blocks), None)

    def spin(self, mine: Mine) -> None:
        """One full turn clockwise, one full turn counter-clockwise, and again."""
        mine.turns = (mine.turns + 1 / self.turn_ticks) % 2
        for cell, mark in mine.blocks.items():
            if mark in SPINS:
                shape = mine.shapes[cell]
                to_go = math.radians(SPINS[mark] * spun(mine.turns)) - shape.body.angle
                shape.body.angular_velocity, shape.friction = to_go * SECOND, self.spinner_grip

    def roll(self, mine: Mine) -> None:
        before = mine.body.velocity
        mine.world.gravity = 0, self.gravity
        for _ in range(STEPS_A_TICK):
            mine.world.step(1 / (SECOND * STEPS_A_TICK))
        after = mine.body.velocity
        mine.ball, mine.jolt = tuple(mine.body.position), abs(after - before)
        mine.still_for = mine.still_for + 1 if abs(after) < STILL else 0
        if not mine.still_for and mine.tick % TRAIL_TICKS == 0:
            mine.trail = (*mine.trail, mine.ball)[-TRAIL_LENGTH:]

    def fate(self, mine: Mine) -> str:
        x, y = mine.ball
        mark = read(self.layout().map).get((int(x // CELL), int(y // CELL)))
        if mark == "E":
            return "home"
        if mark == "^":
            return "spiked"
        can_dig = mine.shovels >= self.dig_cost
        if mine.still_for > SECOND and not (can_dig and holding(mine.ball, list(mine.blocks))):
            return "stuck"
        waited = mine.tick - (mine.digs[-1].tick if mine.digs else 0)
        return "stuck" if not can_dig and waited > self.patience * SECOND else ""


def spun(turns: float) -> float:
    """Degrees clockwise, for a block that starts clockwise."""
    return 360 * (1 - abs(1 - turns))


def middle(cell: Cell) -> Point:
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


def nearest(place: Point, cells: list[Cell]) -> Cell | None:
    near = [cell for cell in cells if math.dist(place, middle(cell)) <= REACH]
    return min(near, key=lambda cell: math.dist(place, middle(cell)), default=None)


def next_along(cursor: Cell, way: Cell, cells: list[Cell]) -> Cell:
    ahead = [c for c in cells if (c[0] - cursor[0]) * way[0] + (c[1] - cursor[1]) * way[1] > 0]
    return min(ahead, key=lambda cell: math.dist(cursor, cell), default=cursor)


def holding(ball: Point, cells: list[Cell]) -> list[Cell]:
    """The blocks that the ball is touching."""

    def gap(cell: Cell) -> float:
        sides = zip(ball, middle(cell), strict=True)
        return math.hypot(*(max(0, abs(a - b) - CELL / 2) for a, b in sides))

    return [cell for cell in cells if gap(cell) < BALL + 1]


def add_block(world: Any, cell: Cell, mark: str) -> Any:
    x, y = middle(cell)
    if mark in SPINS:
        core = SPINNER - ROUNDING
        square = physics.box(-core, -core, core, core)
        return physics.add_driven(world, square, Pose(x, y), friction=0, rounding=ROUNDING)
    half = CELL / 2
    return physics.add_fixed(world, physics.box(x - half, y - half, x + half, y + half), EARTH_GRIP)


def stonework(marks: dict[Cell, str]) -> list[Piece]:
    """The walls and the floor, the ramps, and each run of stone as one piece with no seams."""
    width, height = COLUMNS * CELL, ROWS * CELL
    pieces = [
        physics.box(-CELL, -height, 0, height),
        physics.box(width, -height, width + CELL, height),
        physics.box(-CELL, height, width + CELL, height + CELL),
    ]
    for row in range(ROWS):
        top, bottom, right = row * CELL, (row + 1) * CELL, 0
        for mark, run in groupby(marks[column, row] for column in range(COLUMNS)):
            left, right = right, right + CELL * len(list(run))
            if mark == "#":
                pieces.append(physics.box(left, top, right, bottom))
            for x in range(left, right, CELL) if mark in "/\\" else ():
                peak = x + CELL * (mark == "/")
                pieces.append(((x, bottom), (peak, top), (x + CELL, bottom)))
    return pieces
