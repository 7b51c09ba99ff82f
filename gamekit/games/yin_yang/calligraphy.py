"""The counter's characters as brush strokes, so that they need no Chinese font."""

import math
from functools import lru_cache
from itertools import pairwise

from gamekit.parts.shapes import polar
from gamekit.scene import Group, Polygon

Touch = tuple[float, ...]
"""Where the brush is, in a square of 100, and half of how wide it is pressed."""

SURPLUS = "余"
_DIGITS = "〇一二三四五六七八九十"


def _across(left: float, right: float, y: float, weight: float = 1) -> str:
    """A level stroke: pressed, drawn thinner and a little uphill, and pressed again."""
    rise = (right - left) * 0.035
    return (
        f"{left} {y + rise - 1} {1.5 * weight}, {left + 5} {y + rise + 1} {4.6 * weight}, "
        f"{(left + right) / 2} {y - 0.6} {3 * weight}, {right - 8} {y - rise - 0.6} {4 * weight}, "
        f"{right - 2.5} {y - rise + 0.8} {5 * weight}, {right} {y - rise + 2.4} {3 * weight}"
    )


_STROKES = {
    "一": [_across(6, 93, 50, 1.35)],
    "二": [_across(26, 72, 29, 1.1), _across(7, 92, 72, 1.25)],
    "三": [_across(25, 75, 20, 1.05), _across(30, 68, 49), _across(6, 93, 80, 1.2)],
    "四": [
        "11 26 2, 15 31 4.5, 18 54 3.4, 21 78 3.6",
        "17 30 2, 48 27 2.6, 78 24 3, 86 27 5",
        "86 27 5, 83 52 4, 79 76 4.4, 77 81 2",
        "41 31 3.6, 39 46 3.2, 29 61 .6",
        "58 29 3.6, 57 46 3, 60 54 3.2, 73 54 3",
        "23 72 2, 50 70.5 2.6, 76 70 2.6",
    ],
    "五": [
        _across(23, 76, 19, 0.9),
        "48 21 3.8, 43 50 3.6, 36 80 3",
        "23 49 2, 28 50 3.4, 50 47 2.6, 68 46 4.4",
        "68 46 4.6, 66 62 3.6, 63 79 3",
        _across(6, 94, 82, 1.05),
    ],
    "六": [
        "43 9 1, 51 15 4.6, 55 22 5",
        _across(7, 93, 39),
        "37 55 2, 37 60 5, 27 75 3.6, 12 88 .6",
        "60 56 1, 74 69 4, 83 83 6",
    ],
    "七": [
        "7 54 1.6, 13 56 4.4, 48 47 3, 82 38 4, 89 39 4.6",
        "39 10 2, 43 16 5, 42 48 3.6, 43 74 3.6, 54 83 3.8, 74 83 4.6, 82 81 3.6",
    ],
    "八": ["36 27 2, 38 34 5, 29 60 4, 7 83 .6", "50 17 2, 56 21 3, 65 48 3.8, 81 74 7, 97 81 .6"],
    "九": [
        "39 8 2, 43 15 4.8, 40 44 3.8, 28 71 3.2, 8 90 .6",
        "12 39 1.6, 18 41 3.6, 42 36 2.6, 64 33 4.4",
        "64 33 4.6, 60 55 3.4, 60 77 3.4, 71 86 3.8, 90 83 4.4",
        "90 83 4.4, 91 74 2.4, 91 63 .5",
    ],
    "十": [_across(7, 93, 44), "46 6 2, 51 13 5, 50 45 4, 50 75 3.8, 50 97 .7"],
    SURPLUS: [
        "49 3 2, 49 9 4.4, 32 31 3.5, 4 51 .6",
        "50 11 1.4, 65 27 3.4, 82 41 6, 98 45 .6",
        _across(35, 63, 39.5, 0.66),
        _across(20, 79, 56, 0.76),
        "49 42 3, 50 64 3.2, 50 86 3.6, 48.5 94 3.8",
        "48.5 94 3.6, 43 91 2.6, 36 85 .5",
        "32 67 1.4, 30 73 3.6, 24 81 3.6, 17 86 1",
        "65 67 1, 75 75 3.4, 81 84 4.8",
    ],
    # Before the first move there is an open ring, drawn in one breath.
    "〇": [
        ", ".join(
            "{} {} {}".format(*(50 + part for part in polar(36 + n % 2 * 0.5, 215 + 28 * n)), half)
            for n, half in enumerate((4, 6.4, 6, 5.2, 4.6, 4.6, 5, 4.8, 4, 3.2, 2.4, 1.5, 0.4))
        )
    ],
}


def reading(made: int, par: int | None) -> str:
    """What the counter shows. Ruling: where par is above three, 余 starts past par."""
    if made > max(3, par or 0):
        return SURPLUS
    if made > 99:
        return "".join(_DIGITS[int(digit)] for digit in str(made))
    tens, ones = divmod(made, 10)
    return _DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _DIGITS[ones] * bool(ones or not tens)


@lru_cache(maxsize=64)
def written(characters: str, size: float, colour: str) -> Group:
    """Characters side by side, centred on (0, 0), within `size` high and 1.25 times that wide."""
    strokes = [
        Polygon([(x + 100 * place, y) for x, y in _outline(stroke)], fill=colour)
        for place, character in enumerate(characters)
        for stroke in _STROKES[character]
    ]
    scale = size / 100 * min(1, 1.25 / len(characters))
    return Group(strokes, -50 * len(characters) * scale, -50 * scale, scale=scale)


@lru_cache(maxsize=64)
def _outline(stroke: str) -> list[tuple[float, float]]:
    touches = _smoothed([tuple(map(float, touch.split())) for touch in stroke.split(",")])
    headings = [math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise(touches)]
    steps = list(zip(touches, [*headings, headings[-1]], strict=True))
    # Down one side, round the tip, back up the other side, and round the heel.
    edge = [(touch, heading - math.pi / 2) for touch, heading in steps]
    edge += [(touches[-1], headings[-1] + turn * math.pi / 6) for turn in range(-2, 3)]
    edge += [(touch, heading + math.pi / 2) for touch, heading in reversed(steps)]
    edge += [(touches[0], headings[0] + turn * math.pi / 6) for turn in range(4, 9)]
    return [(x + half * math.cos(way), y + half * math.sin(way)) for (x, y, half), way in edge]


def _smoothed(touches: list[Touch]) -> list[Touch]:
    """Cut each corner twice over, which rounds a line and keeps its ends."""
    for _ in range(2):
        cuts = [
            tuple(a + (b - a) * share for a, b in zip(first, second, strict=True))
            for first, second in pairwise(touches)
            for share in (0.25, 0.75)
        ]
        touches = [touches[0], *cuts, touches[-1]]
    return touches
