"""Steady Hand's drawings: a moonlit path through a fir wood, a lantern and a ghost."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any

from gamekit.core import Rng
from gamekit.games.steady_hand.corridor import HEIGHT, WIDTH, Corridor
from gamekit.parts.shapes import glow
from gamekit.scene import Circle, Gradient, Group, Path, Polygon, Rect

NIGHT, MIST, MOON, GLOW, ALARM = "#0a1020", "#9db4dc", "#eef3ff", "#eaff7a", "#ff7d8e"
PATH, VERGE = "#3d5a8c", "#c4dcff"
FIRS = ("#122638", "#16313f", "#1b3d47")


@lru_cache(maxsize=4)
def wood(corridor: Corridor) -> Group:
    return Group(
        [
            Rect(0, 0, WIDTH, HEIGHT, fill=Gradient(NIGHT, "#111d33")),
            trees(corridor),
            ribbon(corridor, 7, "#182848"),
            ribbon(corridor, 1.5, VERGE),
            ribbon(corridor, 0, PATH),
            pebbles(corridor),
        ]
    )


def ribbon(corridor: Corridor, wider: float, colour: str) -> list[Any]:
    """The very shape that the rules test: a disc at each stone, and the band between each two."""
    bands = []
    for (x1, y1, room1), (x2, y2, room2) in pairwise(corridor.stones):
        length = math.hypot(x2 - x1, y2 - y1) or 1
        out_x, out_y = (y1 - y2) / length, (x2 - x1) / length
        ends = [(x1, y1, room1 + wider), (x2, y2, room2 + wider)]
        ends += [(x, y, -room) for x, y, room in reversed(ends)]
        bands.append(Polygon([(x + out_x * r, y + out_y * r) for x, y, r in ends], fill=colour))
    return [bands, [Circle(x, y, room + wider, fill=colour) for x, y, room in corridor.stones]]


def pebbles(corridor: Corridor) -> list[Circle]:
    rng = Rng(2004)
    return [
        Circle(x + across * room, y + down * room, room / 16, fill="#4d6ca1")
        for x, y, room in corridor.stones[:200]
        for across, down in [(rng.uniform(-0.5, 0.5), rng.uniform(-0.5, 0.5))]
    ]


def trees(corridor: Corridor) -> list[Any]:
    rng, things = Rng(13), []
    for row in range(84, HEIGHT + 30, 21):
        for column in range(row % 2 * 13, WIDTH + 13, 27):
            x, y = column + rng.uniform(-8, 8), row + rng.uniform(-6, 6)
            gap = min(math.hypot(x - a, y - 12 - b) - room for a, b, room in corridor.stones)
            if gap > 13:
                is_grave = gap < 26 and rng.random() < 0.13
                things.append(grave(x, y - 6) if is_grave else fir(x, y, rng))
    return things


def fir(x: float, y: float, rng: Rng) -> list[Any]:
    side = [(0, -30), (7, -18), (3.5, -18), (10, -8), (5.5, -8), (13, 3)]
    size, outline = rng.uniform(0.75, 1.2), side + [(-a, b) for a, b in reversed(side)]
    return [Polygon([(x + a * size, y + b * size) for a, b in outline], fill=rng.choice(FIRS))]


def grave(x: float, y: float) -> list[Any]:
    stone = Path("M-6 4V-7Q-6 -13 0 -13Q6 -13 6 -7V4Z", fill="#46546f")
    return [Group([stone, Path("M0 -9V-1M-3 -6H3", stroke=NIGHT, line_width=1.2)], x, y)]


@lru_cache(maxsize=32)
def firefly(radius: float, colour: str) -> Group:
    wings = [
        Group([Path("M0 0Q5 -10 10 -7Q11 -2 0 0Z", fill="#ffffff70")], stretch=side)
        for side in (1, -1)
    ]
    body = [Circle(0, 0, radius, fill=colour), Circle(0, 0, radius / 2, fill="white")]
    return Group([glow(0, 0, 20 + radius, f"{colour}99"), wings, body])


@lru_cache(maxsize=2)
def lantern(lit: bool) -> Group:
    return Group(
        [
            glow(0, 0, 70 if lit else 30, "#ffb34799"),
            Circle(0, -14, 3.5, stroke="#ffd98a", line_width=1.5),
            Rect(-7, -8, 14, 17, radius=3, fill="#fff3b8" if lit else "#e08a2e"),
            Path("M-2.5 -8V9M2.5 -8V9", stroke="#6b3a12", line_width=1),
            Path("M-9 -7L-4 -12H4L9 -7ZM-8 8H8V11H-8Z", fill="#ffd98a"),
        ]
    )


def _ghost() -> Group:
    sheet = (
        "M-70 -20C-74 -120 74 -120 70 -20C84 -26 100 -44 112 -62C114 -20 96 14 72 30L84 110L52 84"
        "L32 118L6 86L-22 120L-44 84L-82 112L-72 30C-96 14 -114 -20 -112 -62"
        "C-100 -44 -84 -26 -70 -20Z"
    )
    eye = [
        Path("M8 -38L46 -64C58 -30 30 -16 8 -38Z", fill="#05060c"),
        Circle(32, -40, 4, fill="#ff3048"),
    ]
    return Group(
        [
            glow(0, 0, 170, "#b9d4ff99"),
            Path(sheet, fill=Gradient("#ffffff", "#8fa6cf")),
            [Group(eye, stretch=side) for side in (1, -1)],
            Path("M-28 0Q0 -22 28 0C34 84 -34 84 -28 0Z", fill="#05060c"),
            Path("M-24 -4L-17 16L-10 -10L0 6L10 -10L17 16L24 -4L0 -14Z", fill="#f4f8ff"),
        ]
    )


GHOST = _ghost()
