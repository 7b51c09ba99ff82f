"""A wooden toy railway. Everything is drawn around the middle of a cell that is 100 wide."""

from typing import Any

from gamekit.games.rail_maze.rules import BENDS, POINTS, STRAIGHTS
from gamekit.parts.puzzles import Colours
from gamekit.scene import Circle, Group, Path, Polygon, Rect

COLOURS = Colours("#f6ecd4", "#fffaf0", "#3b2a1c", "#75604a", "#b8352a", "#ffffff")
MEADOW, MOWN, WOOD, GROOVE, DARK = "#a9cf7f", "#a0c875", "#ecc88c", "#8a5a2e", "#2d2a2e"


def straight() -> list[Any]:
    rails = Path("M-50 -8H50M-50 8H50", stroke=GROOVE, line_width=4)
    return [Rect(-50, -15, 100, 34, fill="#00000022"), Rect(-50, -17, 100, 34, fill=WOOD), rails]


def bend() -> list[Any]:
    """From the east side to the south."""

    def arc(radius: float, back: bool = False) -> str:
        end, pull = 50 - radius, 50 - radius * 0.552
        if back:
            return f"{end} 50C{end} {pull} {pull} {end} 50 {end}"
        return f"50 {end}C{pull} {end} {end} {pull} {end} 50"

    return [
        Path(f"M{arc(67)}L{arc(33, back=True)}Z", fill=WOOD),
        Path(f"M{arc(58)}M{arc(42)}", stroke=GROOVE, line_width=4),
    ]


def piece(char: str, clicks: int = 0, waiting: bool = True) -> list[Any]:
    if char in STRAIGHTS + BENDS:
        family, shape = (STRAIGHTS, straight()) if char in STRAIGHTS else (BENDS, bend())
        table = Circle(0, 0, 45, fill="#7fae5c", stroke="#6b9a4c")
        return [table, Group(shape, angle=90 * (family.index(char) + clicks), id="track")]
    if char in POINTS:
        unset, chosen = (0, -90) if clicks % 2 else (-90, 0)
        arm = [Rect(-3, 0, 6, 24, fill=DARK), Circle(0, 26, 8, fill=COLOURS.accent)]
        things = [
            Rect(-45, -45, 90, 90, radius=10, fill="#5f8aa3"),
            Group(bend(), angle=unset, opacity=0.3),
            Group(bend(), angle=chosen),
            Group(arm, -32, 0, angle=180 * (clicks % 2), id="lever"),
        ]
        return [Group(things, angle=90 * POINTS.index(char))]
    if char == "#":
        crowns = ((-18, 14, 24), (20, 16, 19), (4, -17, 25))
        return [
            [Circle(x, y, r, fill="#3f7d4a"), Circle(x - 4, y - 5, r * 0.6, fill="#57995c")]
            for x, y, r in crowns
        ]
    crossing = [Group(straight(), angle=90), straight()]
    fixed: dict[str, list[Any]] = {
        "X": crossing,
        "S": crossing,
        "P": [crossing, waiting and [Circle(0, 0, 29, fill="#fffaf0", stroke=GROOVE), passenger()]],
        "G": [crossing, station()],
    }
    return fixed.get(char, [])


def passenger() -> Group:
    coat = Path("M-14 19Q-14 -3 0 -3Q14 -3 14 19Z", fill="#2f6fb5")
    hat = Path("M-12 -14H12V-17H7V-25H-7V-17H-12Z", fill=DARK)
    return Group([coat, Circle(0, -9, 8, fill="#d9a273"), hat], id="passenger")


def station() -> list[Any]:
    return [
        Rect(-32, -12, 64, 46, fill="#fff4da", stroke=GROOVE),
        Polygon([(-42, -10), (0, -42), (42, -10)], fill=COLOURS.accent),
        Path("M-12 34V14Q0 -2 12 14V34Z", fill=DARK),
        Circle(0, -20, 9, fill="#ffffff"),
        Path("M0 -26V-20H5", stroke=DARK),
    ]


def engine() -> list[Any]:
    return [
        [Rect(x, -23, 16, 46, radius=4, fill=DARK) for x in (-31, -6, 14)],
        Polygon([(32, -17), (46, 0), (32, 17)], fill="#f0b429"),
        Rect(-20, -15, 56, 30, radius=12, fill="#d8402f"),
        Path("M0 -15V15M10 -15V15", stroke="#f0b429", line_width=3),
        Rect(-38, -20, 28, 40, radius=5, fill="#27405e"),
        Circle(23, 0, 8, fill=DARK, stroke="#f0b429"),
    ]


def carriage(aboard: int) -> list[Any]:
    return [
        [Rect(x, -22, 14, 44, radius=4, fill=DARK) for x in (-26, 12)],
        Rect(-34, -18, 68, 36, radius=7, fill="#f0b429", stroke=GROOVE),
        [Circle(20 - 20 * at, 0, 8, fill=DARK, stroke="#2f6fb5") for at in range(min(aboard, 3))],
    ]
