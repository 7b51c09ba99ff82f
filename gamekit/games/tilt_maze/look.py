"""How Tilt Maze looks: a maple toy with walnut walls and brass fittings, on green baize."""

from functools import lru_cache
from typing import Any

from gamekit.core import Rng
from gamekit.games.tilt_maze.levels import HOLE
from gamekit.games.tilt_maze.rules import (
    BALL_RADIUS,
    CUP_RADIUS,
    HALF_A_WALL,
    SECOND,
    SINKING_TICKS,
    Point,
    Roll,
    Rules,
)
from gamekit.parts.levels import level_title
from gamekit.parts.maze import GridMaze
from gamekit.parts.shapes import glow
from gamekit.parts.words import stopped, stopwatch, tap_to, what_next
from gamekit.scene import Circle, Gradient, Group, Line, Path, Polygon, Rect, Scene, Text

WIDTH, HEIGHT, MIDDLE = 720, 540, 360
ROOM_X, ROOM_Y, BOARD_Y, FRAME = 630, 410, 296, 18
BAIZE, CREAM, BRASS, BURNT = "#17382f", "#fbf0d6", "#e9bd5a", "#4a2a14"
MAPLE, WALNUT, LIT_WALNUT = "#ecca92", "#70411f", "#a56c3a"

TABLE = Group(
    [
        Rect(0, 0, WIDTH, HEIGHT, fill=BAIZE),
        Circle(MIDDLE, BOARD_Y, 430, fill=Gradient("#2f6b55", BAIZE, radial=True)),
    ]
)
BALL = Group(  # of radius 10
    [
        Circle(2.5, 3.5, 10, fill="#2a140850"),
        Circle(0, 0, 10, fill=Gradient("#f4f8fb", "#4d5966"), stroke="#39424c", line_width=0.7),
        Path("M-8.6 2Q0 7 8.6 2Q7 9 0 9.4Q-7 9 -8.6 2Z", fill="#d8b98a90"),
        glow(-2.5, -3, 6, "#ffffff"),
        Circle(-3.4, -4.2, 1.8, fill="white"),
        Circle(4.2, -3, 0.8, fill="#ffffffb0"),
    ]
)


def look(game: Rules, roll: Roll) -> Scene:
    clock = stopwatch(roll.clock / SECOND, game.time_limit, warning=15)
    things = [
        TABLE,
        toy(game),
        Text(28, 34, level_title(game), size=24, bold=True, fill=CREAM, align="left", fit=270),
        [Group([BALL], 566 - 22 * n, 34, scale=0.9) for n in range(roll.balls_left)],
        Circle(MIDDLE - 22, 34, 23, fill="#b9d96a", stroke=BRASS, line_width=4),
        Circle(MIDDLE - 22, 34, 9, stroke="#4c6b22", line_width=1.2),
        Text(694, 34, clock, size=24, bold=True, fill=BRASS, align="right", fit=106),
        bubble(roll.slope),
        ball(game, roll),
    ]
    x, y = roll.ball.cell
    text = f"The ball is in column {x + 1}, row {y + 1}. Balls left: {roll.balls_left}."
    return Scene(WIDTH, HEIGHT, things, background=BAIZE, text=text)


def title_screen(game: Rules, roll: Roll, touch: bool) -> Scene:
    lines = (level_title(game), "Roll the ball to the brass cup", tap_to("play", touch))
    return plaque(game, roll, "Tilt Maze", *lines)


def ending(game: Rules, roll: Roll, touch: bool) -> Scene:
    falls = game.balls - roll.balls_left
    if roll.home:
        cost = {0: "Not a ball lost", 1: "One ball lost"}.get(falls, f"{falls} balls lost")
        time = f"{level_title(game)} in {roll.clock / SECOND:.2f} s"
        return plaque(game, roll, "In the cup!", time, cost, what_next(game, won=True, touch=touch))
    heading, tip = "Down the hole", "Tilt the other way to brake"
    if roll.balls_left:
        heading, tip = "Out of time", f"You had {game.time_limit} seconds"
    return plaque(
        game, roll, heading, level_title(game), tip, what_next(game, won=False, touch=touch)
    )


def cover(game: Rules, roll: Roll) -> Scene:
    close_up = Group([toy(game), ball(game, roll)], -MIDDLE, -BOARD_Y)
    return Scene(
        720, 480, [TABLE, Group([close_up], 370, 250, angle=-7, scale=1.1)], background=BAIZE
    )


def plaque(game: Rules, roll: Roll, heading: str, first: str, second: str, hint: str) -> Scene:
    things = [
        TABLE,
        Group([toy(game), ball(game, roll)], 0, -24),
        Rect(0, 0, WIDTH, HEIGHT, fill="#0c211b60"),
        Rect(144, 166, 440, 226, radius=16, fill="#00000055"),
        Rect(140, 158, 440, 226, radius=16, fill=Gradient("#f8dc8e", "#d9a441")),
        Rect(150, 168, 420, 206, radius=10, stroke="#8d6420", line_width=1.5),
        [
            [Circle(x, y, 6, fill="#a87a28"), Line([(x - 3, y + 3), (x + 3, y - 3)], stroke=BURNT)]
            for x in (168, 552)
            for y in (186, 356)
        ],
        Text(MIDDLE, 217, heading, size=50, bold=True, fill="#fff3c9"),
        Text(MIDDLE, 215, heading, size=50, bold=True, fill=BURNT),
        Text(MIDDLE, 268, first, size=24, bold=True, fill=BURNT, fit=390),
        Text(MIDDLE, 300, second, size=21, fill=BURNT),
        Text(MIDDLE, 346, hint, size=21, bold=True, fill="#14382c"),
    ]
    return Scene(
        WIDTH, HEIGHT, things, background=BAIZE, text=f"{stopped(heading)} {first}. {second}."
    )


def fitted(board: GridMaze) -> tuple[float, float, float]:
    """The size of a cell on the screen, and the board's top left corner."""
    unit = min(130, ROOM_X / board.width, ROOM_Y / board.height)
    return unit, MIDDLE - unit * board.width / 2, BOARD_Y - unit * board.height / 2


def bubble(slope: Point) -> Circle:
    """A spirit level's bubble floats to the high side."""
    x, y = round(MIDDLE - 22 - 11 * slope[0], 1), round(34 - 11 * slope[1], 1)
    return Circle(x, y, 6, fill="#fbffe8", stroke="#4c6b22", line_width=1)


def ball(game: Rules, roll: Roll) -> Group:
    unit, left, top = fitted(game.board())
    x, y, size, fade = roll.ball.x, roll.ball.y, 1.0, 1.0
    if roll.sinking_at:
        sunk = roll.sinking_for / SINKING_TICKS
        drawn_in = min(1, 4 * sunk)
        x, y = x + (roll.sinking_at[0] - x) * drawn_in, y + (roll.sinking_at[1] - y) * drawn_in
        size, fade = (1, 1) if roll.home else (1 - sunk / 2, 1 - sunk)
    scale = size * unit * BALL_RADIUS / 10
    return Group([BALL], left + x * unit, top + y * unit, scale=scale, opacity=fade)


@lru_cache(maxsize=4)
def toy(game: Rules) -> Group:
    board = game.board()
    unit, left, top = fitted(board)
    width, height = unit * board.width, unit * board.height
    outside = (width + 2 * FRAME, height + 2 * FRAME)

    def at(place: Point) -> Point:
        return place[0] * unit, place[1] * unit

    start = at(board.centre(board.start or (0, 0)))
    things = [
        knob(width + FRAME, height / 2, 0),
        knob(-FRAME, height / 2, 180),
        Rect(5 - FRAME, 9 - FRAME, *outside, radius=14, fill="#00000055"),
        Rect(-FRAME, -FRAME, *outside, radius=12, fill=Gradient("#8a5529", "#5b3216")),
        Rect(0, 0, width, height, fill=Gradient("#f3d7a4", "#e2b878")),
        grain(width, height),
        Circle(*start, unit * 0.3, stroke="#9c6a34", line_width=unit * 0.03),
        [hole(*at(game.hole_in(cell)), unit * game.hole_size) for cell in board.find(HOLE.char)],
        [cup(*at(board.centre(cell)), unit * CUP_RADIUS) for cell in board.goals],
        walls(board, unit),
    ]
    return Group(things, left, top)


def walls(board: GridMaze, unit: float) -> list[Any]:
    runs = "".join(
        f"M{a * unit:.1f} {b * unit:.1f}L{c * unit:.1f} {d * unit:.1f}"
        for (a, b), (c, d) in board.walls()
    )
    thick = 2 * HALF_A_WALL * unit
    shadow = Path(runs, stroke="#4a2a1440", line_width=thick)
    return [
        Group([shadow], thick * 0.3, thick * 0.45),
        Path(runs, stroke=WALNUT, line_width=thick),
        Group([Path(runs, stroke=LIT_WALNUT, line_width=thick * 0.4)], -thick / 8, -thick / 8),
        [Rect(*(n * unit for n in block), fill="#8a5529") for block in board.blocks()],
    ]


def grain(width: float, height: float) -> Group:
    rng, streaks = Rng(1946), []
    for _ in range(46):
        y, bend = rng.uniform(0, height), rng.uniform(-22, 22)
        outline = f"M0 {y}C{width / 3} {y + bend} {width * 0.6} {y - bend} {width} {y + bend / 3}"
        thick, fade = rng.uniform(0.5, 2.6), rng.uniform(0.06, 0.2)
        streaks.append(Path(outline, stroke="#a9712f", line_width=thick, opacity=fade))
    return Group(streaks, clip=(0, 0, width, height))


def knob(x: float, y: float, angle: float) -> Group:
    ridges = [Rect(7, n - 0.6, 13, 1.2, fill="#8d6420") for n in range(-20, 21, 5)]
    wheel = Rect(6, -26, 15, 52, radius=4, fill=BRASS)
    return Group([Rect(0, -6, 8, 12, fill="#8d6420"), wheel, ridges], x, y, angle=angle)


def hole(x: float, y: float, radius: float) -> list[Any]:
    return [
        Circle(x, y, radius * 1.08, fill=Gradient("#8a5a2b", "#fbe8c0")),
        Circle(x, y, radius, fill=Gradient("#0d0603", "#38200f")),
    ]


def cup(x: float, y: float, radius: float) -> list[Any]:
    spikes = [(0, -1), (0.25, -0.25), (1, 0), (0.25, 0.25)]
    spikes += [(-a, -b) for a, b in spikes]
    return [
        Circle(x, y, radius, fill=Gradient("#fff0b0", "#a8761f"), stroke="#7c5516", line_width=1),
        Circle(x, y, radius * 0.78, fill=Gradient("#b9862a", "#ffdf82")),
        Polygon(
            [(x + a * radius * 0.62, y + b * radius * 0.62) for a, b in spikes], fill="#1f6b50"
        ),
    ]


def tile_look(char: str, size: float) -> list[Any]:
    half, floor = size / 2, Rect(0, 0, size, size, fill=WALNUT if char == "#" else MAPLE)
    pieces = {
        HOLE.char: hole(half, half, size * 0.33),
        "G": cup(half, half, size * 0.42),
        "S": [Group([BALL], half, half, scale=size / 30)],
    }
    return [floor, *pieces.get(char, [])]
