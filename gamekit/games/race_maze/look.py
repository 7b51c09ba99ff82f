"""How Race Maze looks from inside: a pink desert town, under a sun that sinks as time runs out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gamekit.games.race_maze.rules import HEADINGS, SHOULDER, VIEW_WIDTH, Race, Rules
from gamekit.games.race_maze.sight import Span, survey
from gamekit.games.race_maze.sounds import MUSIC
from gamekit.parts.levels import Cell, level_title
from gamekit.parts.maze.motion import Body
from gamekit.parts.physics import disc
from gamekit.parts.shapes import star_corners, turn
from gamekit.parts.words import clock, tap_to
from gamekit.scene import Circle, Gradient, Group, Polygon, Rect, Scene, Text
from gamekit.scene.theme import mix
from gamekit.scene.things import Point

WIDTH, HEIGHT, HORIZON = VIEW_WIDTH, 480, 250
MIDDLE, LENS, FURTHEST = WIDTH / 2, 380, 13  # LENS: the pixels that a cell covers, a cell away.
EYE, WALL_TOP = 0.42, 0.74
PLUM, CREAM, GOLD, TEAL, HAZE = "#3a1f4d", "#fff4e0", "#ffc93c", "#1f9e9a", "#f9c9a4"
SAND, PAVING, TRODDEN = "#ecc08e", "#dfab7c", "#62bdb0"
# The sun is in the west, so a wall's colour tells which way you are facing.
PLASTER = {"right": "#f79a72", "down": "#d9667a", "left": "#8f4a86", "up": "#c25a80"}
SUN_HEADING, SHADES = 180, 40
POINTS = ("east", "south", "west", "north")

# The court and the ground that you have crossed have a mark as well as a colour.
STAR = star_corners(0.36, 0.26, 8)
FEET = [
    [(x * long + along + 0.1 * side, y * wide + 0.08 * side) for x, y in disc(0, 0, 1, 10)]
    for along, long, wide in ((0.04, 0.07, 0.036), (-0.09, 0.035, 0.028))  # A sole and a heel.
    for side in (-1, 1)
]
UNDERFOOT, MARKS_SEEN = 0.4, 5  # Cells ahead.
BEHIND = SHOULDER - 0.02  # The eye trails the runner, so that no wall fills the picture.
# Stones that show through the plaster: where each starts and ends along a wall, and its foot.
STONES = (
    (0.05, 0.19, 0.43), (0.12, 0.26, 0.35), (0.33, 0.47, 0.27), (0.40, 0.54, 0.19),
    (0.48, 0.62, 0.27), (0.44, 0.58, 0.45), (0.70, 0.84, 0.37), (0.80, 0.94, 0.15),
    (0.10, 0.24, 0.13),
)  # fmt: skip
STONE_HEIGHT, STONES_SEEN = 0.07, 2.6

BACKDROP = [
    Rect(0, 0, WIDTH, 130, fill=Gradient("#4b3c96", "#d9779a")),
    Rect(0, 129, WIDTH, HORIZON - 129, fill=Gradient("#d9779a", "#ffd9a0")),
    Rect(0, HORIZON, WIDTH, HEIGHT - HORIZON, fill=Gradient(HAZE, SAND)),
]
CLOUD = Group(
    [
        Rect(x, y, width, 9, radius=4.5, fill="#ffd9d0", opacity=0.5)
        for x, y, width in ((-60, 0, 110), (-25, -11, 60), (-5, 11, 85))
    ]
)


def look(game: Rules, race: Race) -> Scene:
    things = [
        view(game, race),
        compass(facing(race)),
        clock_face(max(0, math.ceil(game.seconds_left(race)))),
    ]
    return Scene(WIDTH, HEIGHT, things, background=PLUM, text=described(game, race), music=MUSIC)


def view(game: Rules, race: Race) -> list[Any]:
    angle = math.radians(race.heading)
    x, y = race.runner.x - BEHIND * math.cos(angle), race.runner.y - BEHIND * math.sin(angle)
    race = replace(race, runner=Body(x, y))
    walls, ground = survey(race.town, x, y, race.heading, MIDDLE / LENS, FURTHEST)
    trodden, goals = set(race.trail[:-1] if game.footprints else ()), race.town.goals
    slabs = []
    for span, left, right in ground:
        if span.cell in goals or span.cell in trodden:
            colour = GOLD if span.cell in goals else TRODDEN
            slabs.append(slab(span, left, right, colour, sum(span.cell) % 2))
        elif sum(span.cell) % 2 and math.dist(span.cell, (x - 0.5, y - 0.5)) < 6:
            slabs.append(slab(span, left, right, PAVING, 0))
    faces = [face(span, span.cell in goals) for span in walls]
    faces += [stones(race, span) for span in walls if span.cell not in goals]
    seen = dict.fromkeys(span.cell for span, _, _ in ground)
    marks = [inlay(race, cell, STAR, TEAL) for cell in seen if cell in goals]
    marks += [inlay(race, cell, foot, PLUM) for cell in seen if cell in trodden for foot in FEET]
    return [BACKDROP, sky(game, race), game.beacon and beam(race), slabs, marks, faces]


def sky(game: Rules, race: Race) -> list[Any]:
    things: list[Any] = []
    if (x := on_screen(SUN_HEADING - race.heading)) is not None:
        y = round(HORIZON - 20 - 170 * game.seconds_left(race) / game.seconds_allowed(race))
        things += [Circle(x, y, 48, fill="#ffe9b055"), Circle(x, y, 34, fill="#fff1c4")]
    for heading, y in ((20, 70), (75, 112), (130, 48), (215, 96), (275, 60), (330, 120)):
        if (x := on_screen(heading - race.heading)) is not None:
            things.append(Group([CLOUD], x, y))
    return things


def beam(race: Race) -> list[Polygon]:
    goal_x, goal_y = race.town.centre(race.town.goals[0])
    across, down = goal_x - race.runner.x, goal_y - race.runner.y
    x = on_screen(math.degrees(math.atan2(down, across)) - race.heading)
    if x is None:
        return []
    half = 3 + 40 / max(1, math.hypot(across, down))
    return [
        Polygon([(x - h, 0), (x + h, 0), (x + h, HORIZON), (x - h, HORIZON)], fill=colour)
        for h, colour in ((2 * half, "#ffd75e40"), (half, "#ffe27a90"), (half / 3, "#fffbe6"))
    ]


def on_screen(degrees_right: float) -> float | None:
    angle = turn(0, degrees_right)
    return MIDDLE + LENS * math.tan(math.radians(angle)) if abs(angle) < 52 else None


def slab(span: Span, near_left: float, near_right: float, colour: str, dark: int) -> Polygon:
    left, right = edges(span)
    drop = LENS * EYE
    # The ground underfoot has no near edge in sight, so it runs off the foot of the picture.
    if near_left == math.inf:
        near_left = near_right = max(2, span.left_nearness, span.right_nearness)
    corners = (
        (left, HORIZON + drop * span.left_nearness),
        (right, HORIZON + drop * span.right_nearness),
        (right, HORIZON + drop * near_right),
        (left, HORIZON + drop * near_left),
    )
    return Polygon(corners, fill=hazed(colour, 0, 0.08 * dark))


def inlay(race: Race, cell: Cell, outline: Sequence[Point], colour: str) -> Polygon | None:
    """A shape on the ground, about a cell's middle. Walls are drawn later, and hide it."""
    x, y = cell[0] + 0.5 - race.runner.x, cell[1] + 0.5 - race.runner.y
    cos, sin = math.cos(math.radians(race.heading)), math.sin(math.radians(race.heading))
    if not UNDERFOOT < x * cos + y * sin < MARKS_SEEN:
        return None
    corners = []
    for across, down in outline:
        depth = (x + across) * cos + (y + down) * sin
        right = (y + down) * cos - (x + across) * sin
        corners.append((MIDDLE + LENS * right / depth, HORIZON + LENS * EYE / depth))
    return Polygon(corners, fill=colour)


def face(span: Span, is_court: bool) -> list[Polygon]:
    """One cell's length of wall: plaster, a band of tiles, a coping and a dark foot."""
    left, right = edges(span)
    tall_left, tall_right = LENS * span.left_nearness, LENS * span.right_nearness
    depth = 2 / (span.left_nearness + span.right_nearness)
    haze, plaster = min(SHADES, int(SHADES * depth / FURTHEST)), PLASTER[span.way]
    bands = [(0.0, WALL_TOP, GOLD if is_court else plaster, 0.07 * (sum(span.cell) % 2))]
    if depth < 7:
        bands += [
            (0, 0.06, plaster, 0.35),
            (0.56, 0.61, CREAM if is_court else TEAL, 0.25 * (span.way == "left")),
            (WALL_TOP - 0.035, WALL_TOP, CREAM, 0.2 * (span.way == "left")),
        ]
    return [
        Polygon(
            (
                (left, HORIZON + tall_left * (EYE - high)),
                (right, HORIZON + tall_right * (EYE - high)),
                (right, HORIZON + tall_right * (EYE - low)),
                (left, HORIZON + tall_left * (EYE - low)),
            ),
            fill=hazed(colour, haze, dark),
        )
        for low, high, colour, dark in bands
    ]


def stones(race: Race, span: Span) -> list[Polygon]:
    """A near wall's stonework, which shows how near it is and how you are turning."""
    depths = 1 / span.left_nearness, 1 / span.right_nearness
    if min(depths) > STONES_SEEN:
        return []
    asides = span.left * depths[0], span.right * depths[1]
    cos, sin = math.cos(math.radians(race.heading)), math.sin(math.radians(race.heading))
    # How far along the cell's side each end of the span is, from 0 to 1.
    first, last = (
        race.runner.y + depth * sin + aside * cos - span.cell[1]
        if span.way in ("left", "right")
        else race.runner.x + depth * cos - aside * sin - span.cell[0]
        for depth, aside in zip(depths, asides, strict=True)
    )

    def corner(along: float, high: float) -> Point:
        share = (along - first) / (last - first)
        depth = depths[0] + share * (depths[1] - depths[0])
        aside = asides[0] + share * (asides[1] - asides[0])
        return MIDDLE + LENS * aside / depth, HORIZON + LENS * (EYE - high) / depth

    dark = round(min(0.24, 0.08 + (STONES_SEEN - min(depths)) / 8), 2)  # They fade in.
    colour = hazed(PLASTER[span.way], int(SHADES * min(depths) / FURTHEST), dark)
    found = []
    for start, end, foot in STONES:
        start, end = max(start, min(first, last)), min(end, max(first, last))
        if start < end:
            top = foot + STONE_HEIGHT
            outline = corner(start, top), corner(end, top), corner(end, foot), corner(start, foot)
            found.append(Polygon(outline, fill=colour))
    return found


def edges(span: Span) -> tuple[float, float]:
    """Neighbours overlap a little, or the sky would show through the seam."""
    return MIDDLE + LENS * span.left - 0.6, MIDDLE + LENS * span.right + 0.6


@lru_cache(maxsize=2048)
def hazed(colour: str, haze: int, dark: float) -> str:
    return mix(mix(colour, PLUM, dark), HAZE, haze / SHADES)


@lru_cache(maxsize=2)
def clock_face(seconds: int) -> Group:
    pill = Rect(0, 0, 104, 44, radius=22, fill="#c22f45" if seconds <= 10 else PLUM)
    time = Text(52, 23, clock(seconds), size=27, bold=True, fill=CREAM)
    return Group([pill, time], WIDTH - 118, 14)


def facing(race: Race) -> int:
    """Quarter turns from east."""
    return round(race.heading / 90) % 4


@lru_cache(maxsize=4)
def compass(quarter: int) -> Group:
    name = Text(52, 23, POINTS[quarter].capitalize(), size=23, bold=True, fill=CREAM)
    return Group([Rect(0, 0, 104, 44, radius=22, fill=PLUM), name], 14, 14)


def described(game: Rules, race: Race) -> str:
    ways = [HEADINGS[way] // 90 for way in race.town.ways(race.runner.cell)]
    sides = ("ahead", "right", "behind", "left")
    gaps = [side for at, side in enumerate(sides) if (facing(race) + at) % 4 in ways]
    return (
        f"Facing {POINTS[facing(race)]}. "
        f"Open: {', '.join(gaps) or 'nowhere'}. "
        f"{math.ceil(game.seconds_left(race))} seconds left."
    )


def title_screen(game: Rules, race: Race, touch: bool) -> Scene:
    task = f"{level_title(game)}: find the golden court in {game.seconds_allowed(race)} seconds"
    things = [
        view(game, race),
        heading(84),
        Rect(70, 356, 580, 96, radius=20, fill=PLUM, opacity=0.92),
        Text(MIDDLE, 387, task, size=23, bold=True, fill=CREAM, fit=540),
        Text(MIDDLE, 423, f"No map. {tap_to('run', touch)}", size=22, fill=GOLD),
    ]
    return Scene(WIDTH, HEIGHT, things, background=PLUM, text=f"Race Maze. {task}.")


def heading(y: float) -> list[Text]:
    return [
        Text(MIDDLE + shift, y + shift, "RACE MAZE", size=84, bold=True, fill=colour)
        for shift, colour in ((6, PLUM), (3, TEAL), (0, CREAM))
    ]
