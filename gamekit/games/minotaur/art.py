"""Figures from a Greek vase: black and bone on clay. Each is drawn about (0, 0), 100 across."""

from typing import Any

from gamekit.parts.dice import spots
from gamekit.parts.puzzles import Colours
from gamekit.scene import Circle, Group, Path, Rect

CLAY, BLACK, BONE, BLOOD, GOLD = "#d9884a", "#24140f", "#fbeed5", "#a81c16", "#f5c451"
COLOURS = Colours("#180d0a", "#33201a", BONE, "#d1b294", "#e89a5b", BLACK)

_HEART = "M0 32C-50 -2 -26 -42 0 -16C26 -42 50 -2 0 32Z"


def _bone(outline: str) -> Path:
    return Path(outline, fill=BONE, stroke=BLACK, line_width=4)


def _eyes(across: float, y: float, radius: float, colour: str) -> list[Circle]:
    return [Circle(x, y, radius, fill=colour) for x in (-across, across)]


SHIELD = Circle(0, 0, 50, fill="#123f50", stroke=BONE, line_width=6)
"""Behind the hero, whose helmet alone is too like a skull."""

FIGURES: dict[str, list[Any]] = {
    "S": [
        Path("M-30 -6C-40 -58 40 -58 30 -6L16 -16H-16Z", fill="#1f6f8b", stroke=BLACK),
        _bone("M-26 4C-26 -36 26 -36 26 4L29 32L8 44V14H-8V44L-29 32Z"),
        Path("M-20 -2L-4 3V18H4V3L20 -2L17 10L8 13V40H-8V13L-17 10Z", fill=BLACK),
    ],
    "M": [
        _bone("M-16 -14Q-54 -14 -42 -52Q-36 -28 -12 -30ZM16 -14Q54 -14 42 -52Q36 -28 12 -30Z"),
        Path("M-22 -30H22L26 -14L44 -6L25 2L17 36Q0 46 -17 36L-25 2L-44 -6L-26 -14Z", fill=BLACK),
        Path("M-20 -12L-5 -3L-16 0ZM20 -12L5 -3L16 0Z", fill="#ff5a3c"),
        _eyes(8, 24, 3.5, CLAY),
        Circle(0, 37, 9, stroke=GOLD, line_width=4),
    ],
    "K": [
        _bone("M-16 32V18C-46 6 -32 -38 0 -38C32 -38 46 6 16 18V32Z"),
        _eyes(13, -6, 8, BLACK),
        Path("M-6 32V21M6 32V21M0 5V13", stroke=BLACK, line_width=4),
    ],
    "R": [
        Path("M-24 14Q-48 12 -38 -10Q-32 -22 -40 -30", stroke=BLACK, line_width=4),
        Path("M-28 22C-34 -18 8 -22 20 -4L44 14L20 22Z", fill=BLACK),
        Circle(14, -12, 10, fill=BLACK),
        Circle(25, 7, 3, fill=BONE),
    ],
    "W": [
        Group(
            [
                _bone("M0 -50L9 -34L7 16H-7L-9 -34Z"),
                Path("M-19 14H19V22H5V44H-5V22H-19Z", fill=BLACK),
            ],
            angle=40,
        )
    ],
    "A": [
        Rect(-4, -38, 8, 80, fill=BLACK),
        _bone("M0 -18L-28 -38Q-44 -12 -28 14L0 -6L28 14Q44 -12 28 -38Z"),
    ],
    "H": [Path(_HEART, fill=BLOOD, stroke=BONE, line_width=4)],
    "C": [
        Path("M-32 28V-8Q-32 -26 -14 -26H14Q32 -26 32 -8V28Z", fill=BLACK),
        Path("M-32 -2H32M-18 -25V28M18 -25V28", stroke=GOLD, line_width=3),
        Rect(-6, -8, 12, 17, fill=GOLD),
    ],
}


def door(is_open: bool) -> list[Any]:
    arch = Path("M-32 44V-10C-32 -54 32 -54 32 -10V44Z", fill="#fff6c9" if is_open else "#5a3420",
                stroke=GOLD, line_width=6)  # fmt: skip
    bars = Path("M-15 -36V44M0 -42V44M15 -36V44M-32 6H32", stroke=GOLD, line_width=4)
    return [arch, not is_open and bars]


def die(roll: int) -> list[Any]:
    return [
        Rect(-36, -36, 72, 72, radius=14, fill=BONE, stroke=BLACK, line_width=5),
        [Circle(x * 19, y * 19, 7, fill=BLACK) for x, y in spots(roll)],
    ]


def meander(length: float) -> Path:
    """The Greek key, 14 deep, along the top of a border."""
    keys = (
        f"M{x} 14V0H{x + 15}V9H{x + 9}V5H{x + 5}V14H{x + 20}" for x in range(0, int(length), 20)
    )
    return Path("".join(keys), stroke=CLAY, line_width=1.8)
