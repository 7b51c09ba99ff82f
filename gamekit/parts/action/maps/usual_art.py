"""The pixel art that a text map has until its designer draws their own."""

from dataclasses import replace
from functools import lru_cache

from gamekit.scene.flat_png import flat_png
from gamekit.scene.pictures import Piece, picture_of
from gamekit.scene.theme import mix

SIDE = 16
ABOVE, BELOW, LEFT, RIGHT = 1, 2, 4, 8
"""The sides on which a block has another of its kind."""

_COLOURS = {
    "platform": "#c98a4b",
    "spikes": "#e0485a",
    "water": "#74bdf5",
    "ladder": "#c98a4b",
    "door": "#a8643a",
    "goal": "#27b376",
    "coin": "#f5b82e",
    "key": "#f5b82e",
    "enemy": "#d9467c",
    "start": "#7b61ff",
}
# The left half of each, in that order. x is its colour, + is lighter, - is darker, # is darkest.
_HALVES = """
++++++++ ........ xxxxxxxx ..x-.... ######## .....--- ........ ........ ........ ........
xxxxxxxx ........ xxxxxxxx ..x+++++ #+++++++ ...--xxx ........ ........ ........ ........
xxxxxxxx ........ xxxxxxxx ..x----- #xx-xxx- ..-xx+++ ........ ......-- ........ ....----
-------- ........ xx+++xxx ..x-.... #xx-xxx- .-xx++++ ......-- .....-++ ........ ...-++++
..#-.... ........ xxxxxxxx ..x-.... #xx-xxx- .-x++++w ....--xx ....-+x- ...-.... ..-+xxxx
..#..... ........ xxxxxxxx ..x+++++ #xx-xxx- -xx++++w ....-x++ ....-x-. ...+-... ..-xxxxx
........ ........ xxxxxxxx ..x----- #xx-xxww -x+++www ...-x+xx ....-xx- ...-+--- ..-xwwxx
........ ........ xxxxxxxx ..x-.... #xx-xxw# -x++++ww ...-x+x- .....-xx ..-xx+++ ..-xw#xx
........ ...+.... xxxxxxxx ..x-.... #xx-xxw# -x+++ww+ ...-x+x- ......-x .-x##xxx ..-xw#xx
........ ...+x... xxxxxxxx ..x+++++ #xx-xxww -x++++++ ...-x+xx ......-x .-xww##x ..-xxxxx
........ ..++x... xxxxxxxx ..x----- #xx-xxx- -x++++++ ....-xxx .....-xx .-xww#xx ..-xxxx#
........ ..+xx-.. xxxxxx++ ..x-.... #xx-xxx- -x++++++ ....--xx ......-x .-xxxxxx ..-xxxxx
........ .++xx-.. xxxxxxxx ..x-.... #xx-xxx- -x++++++ ......-- .....-xx .-xxx#w# ..-xxxxx
........ .+xxx--. xxxxxxxx ..x+++++ #xx-xxx- -x++++++ ........ ......-- .-xxxxxx ...-----
........ ++xxx--. xxxxxxxx ..x----- #------- -x++++++ ........ ........ ..------ ....##..
........ +xxxx--- xxxxxxxx ..x-.... ######## -------- ........ ........ ..##.... ...###..
"""
WALL = "#6f7ba6"
_SHADES = {"x": ("black", 0.0), "+": ("white", 0.4), "w": ("white", 1.0)}
_SHADES |= {",": ("black", 0.1), "-": ("black", 0.3), "#": ("black", 0.65)}
_CLEAR = "#fe01fd"
_SPECKS = {(3, 5), (4, 5), (11, 8), (12, 8), (12, 9), (6, 12), (7, 12)}


@lru_cache(maxsize=128)
def shape(name: str, colour: str | None = None) -> Piece | None:
    """The picture for a name such as "coin", if there is one."""
    if name not in _COLOURS:
        return None
    half = _HALVES.split()[list(_COLOURS).index(name) :: len(_COLOURS)]
    # Spikes are two of a kind. The rest are the same on both sides.
    rows = [row + (row if name == "spikes" else row[::-1]) for row in half]
    return _pieces(rows, colour or _COLOURS[name], name)[0]


@lru_cache(maxsize=32)
def blocks(colour: str) -> list[Piece]:
    """A block for each mix of the sides on which it joins another."""
    rows = [
        "".join(_in_block(x, y, joins) for joins in range(16) for x in range(SIDE))
        for y in range(SIDE)
    ]
    return _pieces(rows, colour, "wall")


def _in_block(x: int, y: int, joins: int) -> str:
    depths = {ABOVE: y, BELOW: SIDE - 1 - y, LEFT: x, RIGHT: SIDE - 1 - x}
    top, bottom, left, right = (SIDE if joins & side else depth for side, depth in depths.items())
    if min(top, bottom) == min(left, right) == 0:
        return "."
    if min(top, bottom, left, right) == 0:
        return "-"
    if top <= 2 or (top == 3 and x % 8 < 5):
        return "+"
    return "," if (x, y) in _SPECKS or min(bottom, right) <= 2 else "x"


def _pieces(rows: list[str], colour: str, name: str) -> list[Piece]:
    marks = [".", *_SHADES]
    inks = [_CLEAR, *(mix(colour, *shade) for shade in _SHADES.values())]
    pixels = bytes(map(marks.index, "".join(rows)))
    picture = replace(picture_of(flat_png(len(rows[0]), pixels, inks), name), clear=_CLEAR)
    return [Piece(picture, left, 0, SIDE, SIDE) for left in range(0, picture.width, SIDE)]
