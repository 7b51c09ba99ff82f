"""Maps made of rows of text, in which each character is a tile."""

import hashlib
import re
import textwrap
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from gamekit.core.errors import GameError, brief
from gamekit.parts.action.maps.finding import Finder
from gamekit.parts.action.maps.plan import Kind, Layer, Plan, Spot, check_size, names_of, plain
from gamekit.parts.action.sprites import Sprites
from gamekit.parts.levels import FORMAT, Grid, fault, numbered_lines
from gamekit.scene.pictures import Animation, Piece
from gamekit.scene.theme import rgba
from gamekit.scene.things import Group

EMPTY = "."
NAMES = {
    "#": "wall",
    "=": "platform",
    "^": "spikes",
    "~": "water",
    "H": "ladder",
    "D": "door",
    "G": "goal",
    "S": "start",
    "o": "coin",
    "K": "key",
    "E": "enemy",
}
LAYER = "tiles"
_SOLID, _ONE_WAY, _OBJECTS = "#D", "=", "SoKE"
_SPREADSHEET = re.compile(r"(?:.?,)+.?|(?:.?;)+.?|(?:.?\t)+.?")


@dataclass(frozen=True)
class Legend:
    """What the characters of a text map are called, look like and do."""

    tile_size: int
    names: tuple[tuple[str, str], ...]
    looks: tuple[tuple[str, Any], ...]
    """A colour, a picture, an animation, or a group of things."""
    solid: str
    one_way: str
    objects: str

    def name(self, char: str) -> str:
        return dict(self.names).get(char) or NAMES.get(char, char)

    @property
    def own(self) -> str:
        """The characters that the game's code mentions."""
        roles = [char for char in self.solid + self.one_way + self.objects if char not in NAMES]
        return "".join(dict.fromkeys([*dict(self.looks), *dict(self.names), *roles]))


def legend_of(
    legend: Mapping[str, Any] | None = None,
    tile_size: int = 16,
    names: Mapping[str, str] | None = None,
    solid: Iterable[str] | None = None,
    one_way: Iterable[str] | None = None,
    objects: Iterable[str] | None = None,
) -> Legend:
    if type(tile_size) is not int or not 1 <= tile_size <= 1024:
        raise GameError(f"tile_size is a whole number from 1 to 1024, not {brief(tile_size)}.")
    called = {char: str(name) for char, name in _by_char(names, "names", '{"L": "lava"}').items()}
    looks = {
        char: _look(char, look)
        for char, look in _by_char(legend, "legend", '{"#": "brown"}').items()
    }
    chars = {plain(name): char for char, name in (NAMES | called).items()}
    given = [_chars(listed, chars) for listed in (solid, one_way, objects)]
    taken = "".join(filter(None, given))
    roles = [
        "".join(char for char in usual if char not in taken) if own is None else own
        for own, usual in zip(given, (_SOLID, _ONE_WAY, _OBJECTS), strict=True)
    ]
    return Legend(tile_size, tuple(called.items()), tuple(looks.items()), *roles)


def grid_from(rows: str | Iterable[str], source: str) -> Grid:
    """Spaces are empty, and short rows are filled out."""
    if isinstance(rows, str):
        return _grid_in(rows, source)
    listed = list(rows) if isinstance(rows, Iterable) else [rows]
    listed = ["".join(row) if _is_chars(row) else row for row in listed]
    for row in listed:
        if not isinstance(row, str):
            raise GameError(f'Each row of a map is text, such as "#..S..#", not {brief(row)}.')
    return _even([(n, row.rstrip("\r\n")) for n, row in enumerate(listed, 1)], source)


@lru_cache(maxsize=32)
def _grid_in(text: str, source: str) -> Grid:
    FORMAT.check_text(text, source)
    lines = numbered_lines(text)
    filled = [(number, line) for number, line in lines if line.strip()]
    if filled and all(_SPREADSHEET.fullmatch(line) and len(line) > 2 for _, line in filled):
        cells = [(n, re.split(r"[,;\t]", line)) for n, line in filled]
        return _even([(n, "".join(cell or EMPTY for cell in row)) for n, row in cells], source)
    if filled and EMPTY in text and all(len(line.split()) == 1 for _, line in filled):
        margins = {len(line) - len(line.lstrip()) for _, line in filled}
        if len(margins) == 1:  # Dots are the empty cells here, so no blank counts.
            return _even([(number, line.strip()) for number, line in filled], source)
    lines = [line for line in lines if filled and filled[0][0] <= line[0] <= filled[-1][0]]
    if text[:1] in "\r\n":  # It is written in code, and indented with it.
        bare = textwrap.dedent("\n".join(line for _, line in lines)).split("\n")
        lines = [(number, line) for (number, _), line in zip(lines, bare, strict=False)]
    return _even(lines, source)


def _even(lines: list[tuple[int, str]], source: str) -> Grid:
    width = max((len(line) for _, line in lines), default=0)
    if not width:
        raise GameError(f'{source} is empty. Write one row a line, as in ["S..o", "####"].')
    check_size(source, width, len(lines))
    for number, line in lines:
        if odd := re.search(r"[\x00-\x1f]", line):
            what = "a tab" if odd[0] == "\t" else "a character that can't be seen"
            words = f"there is {what} here. Write a dot or a space for each empty cell."
            raise fault(source, number, odd.start() + 1, words)
    return Grid(tuple(line.ljust(width).replace(" ", EMPTY) for _, line in lines))


@lru_cache(maxsize=32)
def finder_for(grid: Grid, legend: Legend, source: str) -> Finder:
    size, looks = legend.tile_size, dict(legend.looks)
    kinds = {}
    for char in sorted({*NAMES, *legend.own, *grid.text} - {EMPTY, "\n"}):
        name, look = legend.name(char), looks.get(char)
        # The usual spikes fill only the lower half, and a near miss should feel like one.
        spiky = char == "^" and isinstance(look, str | None) and char not in legend.solid
        boxes = ((size / 8, size / 2, size * 7 / 8, size),) if spiky else ()
        kinds[ord(char)] = Kind(name, names_of(char, name), {}, boxes, look)
    places = sorted((y, x, char) for char in set(legend.objects) for x, y in grid.find(char))
    objects = []
    for at, (row, column, char) in enumerate(places):
        kind, box = kinds[ord(char)], (column * size, row * size, size, size)
        objects.append(Spot(kind.name, *box, column, row, LAYER, {}, (), kind.names, ord(char), at))
    blanked = "".join(grid.rows).translate(dict.fromkeys(map(ord, EMPTY + legend.objects), 0))
    facts = (grid.text, size, legend.names, legend.objects)
    plan = Plan(
        hashlib.sha256(repr(facts).encode()).hexdigest(),
        frozenset(legend.solid),
        frozenset(legend.one_way),
        source,
        (0, 0),
        (grid.width, grid.height),
        (size, size),
        (Layer(LAYER, cells=array("I", map(ord, blanked))),),
        kinds,
        tuple(objects),
        background=looks.get(EMPTY, ""),
    )
    return Finder(plan, is_text=True)


def _is_chars(row: object) -> bool:
    return isinstance(row, (list, tuple)) and all(isinstance(c, str) and len(c) == 1 for c in row)


def _by_char(given: Any, what: str, example: str) -> dict[str, Any]:
    if not isinstance(given or {}, Mapping):
        raise GameError(f"{what} looks like {example}, not {brief(given)}.")
    for char in given or {}:
        if not isinstance(char, str) or len(char) != 1:
            raise GameError(
                f"Each key in {what} is one character, as in {example}: not {brief(char)}."
            )
    return {EMPTY if char == " " else char: value for char, value in (given or {}).items()}


def _look(char: str, look: Any) -> Any:
    if isinstance(look, str):
        try:
            rgba(look)
        except GameError as error:
            raise GameError(
                f'In the legend, {error} To say what "{char}" is called, use names={{"{char}": '
                f"{brief(look)}}}, and for a picture, use gk.Sprites."
            ) from None
        return look
    if isinstance(look, (Sprites, Piece, Animation)):
        return look.art() if isinstance(look, Sprites) else look
    return Group(look)


def _chars(listed: Iterable[str] | None, chars: Mapping[str, str]) -> str | None:
    """Characters in a row, as in "#B", or names, as in "brick" and ["wall", "brick"]."""
    if listed is None:
        return None
    if isinstance(listed, str):
        return chars.get(plain(listed), listed) if len(listed) > 1 else listed
    if not isinstance(listed, Iterable):
        raise GameError(f'List the characters in quotes, such as "#B", not {brief(listed)}.')
    return "".join(_chars(str(name), chars) or "" for name in sorted(listed, key=str))
