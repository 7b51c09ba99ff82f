"""How Block Game looks: a slice through a hill at dusk, with a lantern for a ball."""

import math
from functools import lru_cache
from typing import Any

from gamekit.core import Rng
from gamekit.games.block_game.levels import COLUMNS, LEVELS, ROWS, Cell, read
from gamekit.games.block_game.rules import BALL, CELL, SPINS, Mine, Rules, middle, spun, stonework
from gamekit.parts.shapes import glow
from gamekit.parts.words import stopped, tap_to, what_next
from gamekit.scene import (
    Circle,
    Gradient,
    Group,
    Line,
    Path,
    Polygon,
    Rect,
    Scene,
    Sound,
    Text,
    Tone,
    sound,
    tune,
)

WIDTH, HEIGHT = COLUMNS * CELL, ROWS * CELL + 14
CAVE, STONE, FLECK, CREAM = "#171428", "#403c5e", "#4f4a73", "#fff4dc"
EARTH, GOLD, MINT, RED = "#c27a3e", "#ffcf4d", "#6ff0b4", "#ff6b7d"
SPINNER_COLOURS = {"*": ("#2f7df0", CREAM), "x": ("#ffd9f0", "#7a2460")}
FATES = {"home": "Home!", "spiked": "Spiked!", "stuck": "Stuck!"}

DIG = Sound((Tone(900, 0.14, wave="noise", volume=0.2), Tone(170, 0.12, slide_to=70)))
TURNS = [Sound((Tone(pitch, 0.05, wave="sine", volume=0.07),)) for pitch in (880, 660)]
POP = Sound((Tone(500, 0.3, wave="sawtooth", volume=0.12, slide_to=60),))
MUSIC = tune("A2 E3 A3 E3 F2 C3 A3 C3 C3 G3 C4 G3 G2 D3 B3 D3", 100, "pluck", 0.07)

SHOVEL = Group(
    [
        Path("M-5 -17h10M0 -17V2", stroke=EARTH, line_width=3.5),
        Path("M-8 0h16v7q0 7 -8 11q-8 -4 -8 -11z", fill=CREAM),
    ],
    angle=35,
)
CLOD = Group(
    [
        Rect(-20, -20, 40, 40, radius=4, fill=EARTH, stroke="#7d4520", line_width=1.5),
        Rect(-18, -18, 36, 6, radius=3, fill="#e09c58"),
        [Circle(x, y, 2.2, fill="#8f5226") for x, y in ((-10, 0), (8, -4), (1, 8), (12, 12))],
    ]
)
FACE = Group(
    [
        Circle(0, 0, BALL, fill=GOLD, stroke="#fff0b8", line_width=1.5),
        [Circle(x, -3, 2, fill=CAVE) for x in (-5, 5)],
        Path("M-5 4q5 5 10 0", stroke=CAVE, line_width=1.8),
    ]
)
GLOW = Group([glow(0, 0, 46, f"{GOLD}55")])


def look(game: Rules, mine: Mine, calm: bool) -> Scene:
    level = game.layout()
    things = [
        _world(game, mine),
        mine.cursor and not mine.fate and _cursor(mine.cursor, mine.tick - mine.refused_at < 15),
        [_burst(*middle(cell), mine.tick - tick, EARTH) for tick, cell in mine.digs if not calm],
        _ball(mine, calm),
        _counter(mine),
        Text(
            WIDTH - 14,
            24,
            f"{game.level}. {level.name}",
            size=21,
            fill=CREAM,
            bold=True,
            align="right",
            fit=240,
        ),
        _dial(mine.turns),
    ]
    chosen = ""
    if mine.cursor:
        chosen = f"Chosen block: column {mine.cursor[0] + 1}, row {mine.cursor[1]}."
    words = f"Level {game.level}, {level.name}. Shovels: {mine.shovels}. {chosen}"
    return Scene(WIDTH, HEIGHT, things, background=CAVE, text=words, status=level.hint, music=MUSIC)


def title_screen(game: Rules, mine: Mine, touch: bool) -> Scene:
    level = game.layout()
    lines = [
        f"Level {game.level} of {len(LEVELS)}: {level.name}",
        "Tap a block to dig it."
        if touch
        else "Click a block to dig it, or use the arrows and Space.",
        tap_to("play", touch),
    ]
    things = [_world(game, mine), _ball(mine), _counter(mine), _card(game.title, lines, GOLD, 204)]
    return Scene(
        WIDTH,
        HEIGHT,
        things,
        background=CAVE,
        text=" ".join(map(stopped, lines)),
        status=level.hint,
    )


def ending(game: Rules, mine: Mine, touch: bool) -> Scene:
    won, last = mine.fate == "home", game.level == len(LEVELS)
    if won:
        lines = [
            f"{game.layout().name}, in {game.score(mine, 0):.1f} seconds",
            "That was the deepest level." if last else f"Next: {LEVELS[game.level].name}.",
            what_next(game, won, touch),
        ]
    else:
        cause = "The ball hit the spikes" if mine.fate == "spiked" else "The ball can go no further"
        lines = [cause, game.layout().hint, what_next(game, won, touch)]
    clear_of_ball = HEIGHT - 104 if mine.ball[1] < HEIGHT / 2 else 146
    things = [
        _world(game, mine),
        len(mine.trail) > 1 and Line(mine.trail, stroke=GOLD, line_width=3, dash=6),
        Group([FACE], *mine.ball),
        _counter(mine),
        _card(FATES[mine.fate], lines, MINT if won else RED, clear_of_ball),
    ]
    return Scene(WIDTH, HEIGHT, things, background=CAVE, text=f"{FATES[mine.fate]} {lines[0]}.")


def sounds(game: Rules, mine: Mine) -> list[Sound]:
    if mine.fate:
        ending = {"home": sound.WON, "spiked": POP, "stuck": sound.LOST}[mine.fate]
        return [ending] if mine.tick == mine.fate_at else []
    heard = []
    if mine.digs and mine.digs[-1].tick == mine.tick:
        heard.append(DIG)
    if mine.refused_at == mine.tick:
        heard.append(sound.REFUSED)
    if mine.jolt > 70:
        heard.append(Sound((Tone(210, 0.07, volume=min(0.3, mine.jolt / 1200), slide_to=120),)))
    if mine.turns % 1 < 1 / game.turn_ticks:  # A note for each way, to keep time by ear.
        heard.append(TURNS[mine.turns >= 1])
    return heard


def _world(game: Rules, mine: Mine) -> list[Any]:
    way = 1 if mine.turns < 1 else -1
    earth = [Group([CLOD], *middle(cell)) for cell, mark in mine.blocks.items() if mark == "%"]
    spinners = [
        [
            Group([_spinner(mark)], *middle(cell), angle=SPINS[mark] * spun(mine.turns)),
            Group([_arrow(mark)], *middle(cell), stretch=SPINS[mark] * way),
        ]
        for cell, mark in mine.blocks.items()
        if mark in SPINS
    ]
    return [_hill(game.layout().map), earth, spinners]


@lru_cache
def _spinner(mark: str) -> Group:
    fill, ink = SPINNER_COLOURS[mark]
    studs = [Circle(x, -8, 1.8, fill=ink) for x in (-8, 8)]
    return Group([Rect(-14, -14, 28, 28, radius=7, fill=fill, stroke=ink, line_width=1.5), studs])


@lru_cache
def _arrow(mark: str) -> Group:
    """Points the way that the top of the block is going."""
    return Group([Path("M-7 -2h6v-4l8 6l-8 6v-4h-6z", fill=SPINNER_COLOURS[mark][1])])


@lru_cache(maxsize=16)
def _hill(map_: str) -> Group:
    marks, rng, ground = read(map_), Rng(2013), 2 * CELL
    outlines = ["M" + "L".join(f"{x} {y}" for x, y in p) + "z" for p in stonework(marks)[2:]]
    ridge = [(x, ground - rng.randint(8, 30)) for x in range(0, WIDTH + 1, CELL)]
    things: list[Any] = [
        Rect(0, 0, WIDTH, ground, fill=Gradient("#33286b", "#e9806e")),
        Polygon([(0, ground), *ridge, (WIDTH, ground)], fill="#6a3f7a"),
        Path("".join(outlines), fill=STONE),
    ]
    for (column, row), mark in marks.items():
        x, y = middle((column, row))
        if mark == "#" and row == 2:
            things.append(Rect(x - 20.3, y - 20, CELL + 0.6, 7, fill="#4fb573"))
        elif mark == "#" and rng.random() < 0.4:
            left, top = x - rng.randint(2, 16), y + rng.randint(-14, 8)
            things.append(Rect(left, top, rng.randint(8, 18), 6, radius=3, fill=FLECK))
        elif mark == "^":
            things.append(Path(f"M{x - 20} {y + 20}" + "l6.67 -26l6.67 26" * 3 + "z", fill=RED))
        elif mark == "E":
            door = f"M{x - 16} {y + 20}v-22q0 -16 16 -16q16 0 16 16v22z"
            things += [
                glow(x, y, 52, f"{MINT}66"),
                Path(door, fill=MINT),
                Text(x, y - 32, "EXIT", size=21, bold=True, fill=MINT),
            ]
    return Group(things)


def _ball(mine: Mine, calm: bool = False) -> list[Any]:
    x, y = mine.ball
    age = mine.tick - mine.fate_at if mine.fate in ("home", "spiked") else 0
    size = max(0.0, 1 - age / (20 if mine.fate == "home" else 3))
    return [
        size and [Group([GLOW], x, y), Group([FACE], x, y, angle=_rolled(mine), scale=size)],
        age and not calm and _burst(x, y, age, MINT if mine.fate == "home" else GOLD),
    ]


def _rolled(mine: Mine) -> float:
    start = mine.trail[0][0] if mine.trail else mine.ball[0]
    return math.degrees((mine.ball[0] - start) / BALL)


def _burst(x: float, y: float, age: int, colour: str) -> Group | None:
    if age >= 30:
        return None
    speeds = [(math.cos(n) * (1 + n % 3) / 2, math.sin(n) * (1 + n % 3) / 2) for n in range(13)]
    bits = [Rect(a * age - 3, b * age + age**2 / 30, 6, 6, fill=colour) for a, b in speeds]
    return Group(bits, x, y, opacity=1 - age / 30)


def _cursor(cell: Cell, refused: bool) -> Group:
    corners = "M-24 -13v-11h11M13 -24h11v11M24 13v11h-11M-13 24h-11v-11"
    outline = corners + "M-13 -13l26 26m0 -26l-26 26" * refused
    return Group([Path(outline, stroke=RED if refused else CREAM, line_width=3)], *middle(cell))


def _counter(mine: Mine) -> Group:
    count = Text(64, 24, mine.shovels, size=26, bold=True, fill=CREAM if mine.shovels else RED)
    return Group([Rect(8, 4, 80, 40, radius=14, fill=CAVE), Group([SHOVEL], 32, 23), count])


def _dial(turns: float) -> Group:
    """How far through the cycle the spin is, so that a player can see the change coming."""
    return Group(
        [
            Rect(-72, -12, 144, 24, radius=12, fill=CAVE),
            Path("M0 -12v24M-39 -6l7 6l-7 6M39 -6l-7 6l7 6", stroke=CREAM),
            Circle(-62 + 62 * turns, 0, 7, fill=SPINNER_COLOURS["*"][0], stroke=CREAM),
        ],
        WIDTH / 2,
        22,
    )


def _card(title: str, lines: list[str], colour: str, y: float) -> Group:
    first, second, prompt = lines
    things = [
        Rect(-300, -92, 600, 184, radius=22, fill="#171428e8", stroke=colour),
        Text(0, -52, title, size=46, bold=True, fill=colour, fit=570),
        Text(0, -6, first, size=23, bold=True, fill=CREAM, fit=570),
        Text(0, 26, second, size=21, fill="#c9c3e8", fit=570),
        Text(0, 62, prompt, size=20, bold=True, fill=colour),
    ]
    return Group(things, WIDTH / 2, y)
