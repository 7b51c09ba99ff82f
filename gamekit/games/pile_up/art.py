"""Each item's picture: its true outline in a colour, with details on top."""

from functools import cache
from typing import Any

from gamekit.games.pile_up.items import ITEMS
from gamekit.scene import Circle, Group, Path, Polygon, Rect, Text

INK, WHITE, STEEL = "#33262b", "#fffaf0", "#c3cad4"


def _word(x: float, text: str, size: float, fill: str = WHITE) -> Text:
    return Text(x, 0, text, size=size, bold=True, fill=fill)


def _lines(outline: str, stroke: str = INK, width: float = 1.5) -> Path:
    return Path(outline, stroke=stroke, line_width=width)


_APPS = [
    Rect(-37 + 19 * (n // 2), -15 + 17 * (n % 2), 13, 13, radius=4, fill=colour)
    for n, colour in enumerate(
        ("#ffd166", WHITE, "#ff7b9c", "#7ee8b0", WHITE, "#ffd166", "#ff7b9c")
    )
]
_ART: dict[str, tuple[str, list[Any]]] = {
    "phone": ("#2c3047", [Rect(-45, -21, 88, 42, radius=4, fill="#4f8ff7"), _APPS]),
    "wallet": (
        "#9a5b33",
        [
            _lines("M-36 -22h72v44h-72z", "#dba56e"),
            Rect(14, -10, 28, 20, radius=7, fill="#6d3c1f"),
            Circle(25, 0, 4, fill="#f5c542"),
        ],
    ),
    "glasses": ("#d6453d", [Circle(x, 0, 14, fill="#cdeef7") for x in (-27, 27)]),
    "watch": ("#2f7f6f", [Circle(0, 0, 15, fill=WHITE), _lines("M0 -10V0l7 4M30 0h2M40 0h2")]),
    "key": ("#e8b53a", [Circle(-28, 0, 5, fill=INK), _lines("M-6 0H34M24 7v5M31 7v5", "#a37714")]),
    "memory stick": ("#7a52d1", [Rect(14, -8, 18, 16, fill=STEEL), _word(-8, "8 GB", 12)]),
    "pen": ("#2468d8", [Path("M50 -6L66 0L50 6z", fill=STEEL), _lines("M-58 -1h32", WHITE, 3)]),
    "coin": ("#e3b341", [Circle(0, 0, 12, fill="#e6e9ee"), _word(0, "1", 16, "#7b6420")]),
    "mint tin": (
        "#d9f2ea",
        [Rect(-28, -14, 56, 28, radius=8, fill="#16866a"), _word(0, "MINTS", 14)],
    ),
    "lip balm": (
        "#f582ae",
        [Rect(10, -9.5, 19, 19, fill=WHITE), Circle(-10, 0, 5, fill="#c9245d")],
    ),
    "comb": ("#f08c2e", [_lines("".join(f"M{x} -2v14" for x in range(-47, 14, 5)))]),
    "magnet": ("#e03c3c", [Rect(x, -22, 14, 11, fill=STEEL) for x in (-26, 12)]),
    "hex key": ("#77808f", [_lines("M-39 17V-11H41", STEEL)]),
    "gum": ("#58b947", [Rect(28, -9, 11, 18, fill=STEEL), _word(-5, "GUM", 12)]),
    "die": (WHITE, [Circle(n, n, 3, fill=INK) for n in (-8, 0, 8)]),
    "toy brick": ("#ffd23f", [_lines("M-24 -4h20", WHITE, 3)]),
    "eraser": ("#ff9d9d", [Path("M10 -12H34L24 12H0z", fill="#5a8dee")]),
    "matchbox": (
        "#f7d774",
        [
            Rect(-28, 10, 56, 7, fill="#7a4630"),
            Path("M0 -14q13 18 0 20q-13 -2 0 -20z", fill="#e5482f"),
        ],
    ),
    "plectrum": ("#19b5c2", [Circle(0, 3, 4, fill=WHITE)]),
    "sweet": ("#d957c8", [_lines("M-8 7L2 -10M-1 10L9 -6", WHITE, 3)]),
}


@cache
def picture(item: str) -> Group:
    colour, details = _ART[item]
    pieces = ITEMS[item].pieces
    edges = [Polygon(piece, stroke=INK, line_width=2.5) for piece in pieces]
    insides = [Polygon(piece, fill=colour, stroke=colour, line_width=0.5) for piece in pieces]
    return Group([edges, insides, details])


def length(item: str) -> float:
    return 2 * max(abs(number) for piece in ITEMS[item].pieces for xy in piece for number in xy)
