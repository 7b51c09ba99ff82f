"""Levels as text, one row a line, and what a game declares in order to have them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.core.formats import Format
from gamekit.core.game import changed_rules
from gamekit.core.hooks import hook
from gamekit.parts.action.maps.of_games import has_text_map
from gamekit.parts.words import joined

Cell: TypeAlias = tuple[int, int]
Line: TypeAlias = tuple[int, str]
"""A line of text, after its number."""

FORMAT = Format("level", 1)
MOST_SIDE = 65
"""What fits the editor or a stage: a 32 by 32 contest maze, once its walls are cells."""

COMMENT = re.compile(r'\s*"?// +[^\W\d]|\s*```\w*\s*$')
_NAME = re.compile(r"^[^\w\n]{0,40}// +name:(.*)", re.IGNORECASE | re.MULTILINE)
_SOKOBAN_NOTE = re.compile(r"\s*(?:;|[A-Za-z][a-z]+: )")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a")) | {0xA0: " ", 0x2026: "..."}


@dataclass(frozen=True)
class Tile:
    """One character of a level. A game's first tile is its floor, and it may be a space."""

    char: str
    name: str
    colour: str = ""
    _: KW_ONLY
    least: int = 0
    most: int | None = None
    solid: bool = False
    """Nobody can walk through it."""


FLOOR = Tile(".", "floor", "paper")
WALL = Tile("#", "wall", "muted", solid=True)
START = Tile("S", "start", "accent", least=1, most=1)
GOAL = Tile("G", "goal", "gold", least=1)


class Level(NamedTuple):
    name: str
    layout: str = ""
    par: int | None = None
    """The fewest moves that win it under the game's default rules."""


class Standing(NamedTuple):
    """How a player stands on one level of the list."""

    number: int
    level: Level
    best: int | None = None
    par: int | None = None
    current: bool = False

    @property
    def in_par(self) -> bool:
        return self.best is not None and self.par is not None and self.best <= self.par


class Verdict(NamedTuple):
    """What a solver made of a level. `winnable` is None when it could not tell."""

    winnable: bool | None
    par: int | None = None
    unit: str = "move"
    path: Sequence[Cell] = ()


@dataclass(frozen=True)
class Grid:
    """A rectangle of characters. A cell is (x, y) from the top left."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def text(self) -> str:
        return "\n".join(self.rows)

    def at(self, cell: Cell, outside: str = WALL.char) -> str:
        x, y = cell
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < self.width else outside

    def cells(self) -> Iterator[tuple[Cell, str]]:
        return (((x, y), char) for y, row in enumerate(self.rows) for x, char in enumerate(row))

    def find(self, char: str) -> tuple[Cell, ...]:
        """Every cell that holds this character, in reading order."""
        pattern = re.compile(re.escape(char))
        return tuple((m.start(), y) for y, r in enumerate(self.rows) for m in pattern.finditer(r))

    def put(self, cell: Cell, char: str) -> "Grid":
        x, y = cell
        row = self.rows[y][:x] + char + self.rows[y][x + 1 :]
        return Grid((*self.rows[:y], row, *self.rows[y + 1 :]))


class _Row(NamedTuple):
    line: int
    cells: Sequence[str]
    columns: Sequence[int]


def read_grid(
    text: str, tiles: Iterable[Tile], source: str = "layout", *, draft: bool = False
) -> Grid:
    """A level from text as people really type or paste it. `source` names it in errors.

    A `draft` may have too few or too many of a tile.
    """
    return _read_grid(text, tuple(tiles), source, draft)


def level_of(game: Game) -> Level:
    """The level being played: the `layout` rule if it holds one, or else number `level`."""
    layout, listed = str(getattr(game, "layout", "")), hook(game, "levels")
    if layout.strip() or not listed:
        return Level(name_in(layout)[:40] or "Your level", layout)
    number = getattr(game, "level", 1)
    if not 1 <= number <= len(listed):
        raise GameError(f"There is no level {number}: choose one from 1 to {len(listed)}.")
    return Level(*listed[number - 1])


def name_in(layout: str) -> str:
    """The name in a level's `// name:` line, if it has one."""
    found = _NAME.search(layout) if "//" in layout else None
    return found[1].strip() if found else ""


def level_title(game: Game) -> str:
    """As in "3. Bamboo". A level of the player's own has no number."""
    name, own = level_of(game).name, str(getattr(game, "layout", "")).strip()
    return name if own or not has_levels(game) else f"{game.rules['level']}. {name}"


def par_of(game: Game, *harmless: str) -> int | None:
    """The level's par, which holds only while no rule has changed but the `harmless` ones."""
    return level_of(game).par if changed_rules(game).keys() <= {"level", *harmless} else None


def has_levels(game: Game) -> bool:
    return bool(hook(game, "levels")) and "level" in game.declared


def is_editable(game: Game) -> bool:
    return bool(hook(game, "tiles") or has_text_map(game)) and "layout" in game.declared


def paints_map(game: Game) -> bool:
    """Whether the editor takes its tiles from the game's TileMap."""
    return is_editable(game) and not hook(game, "tiles")


def numbered_lines(text: str) -> list[Line]:
    """The lines that are not comments, whatever ends them."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    plain = (line if line.isascii() else line.translate(_INVISIBLE) for line in lines)
    return [(n, line) for n, line in enumerate(plain, 1) if not COMMENT.match(line)]


def fault(source: str, line: int, column: int, words: str) -> GameError:
    return GameError(f"{source}, line {line}, column {column}: {words}")


def quota(tiles: Iterable[Tile]) -> str:
    """As in "A level has one B and one W."."""
    parts = [f"{_amount(t)} {t.char}" for t in tiles if t.least or t.most is not None]
    return f"A level has {joined(parts)}."


@lru_cache(maxsize=128)
def _read_grid(text: str, tiles: tuple[Tile, ...], source: str, draft: bool) -> Grid:
    FORMAT.check_text(text, source)
    spelling = {" ": tiles[0].char, "": tiles[0].char}
    spelling |= {t.char.swapcase(): t.char for t in tiles} | {t.char: t.char for t in tiles}
    known = {tile.char for tile in tiles}
    lines = _without_title(numbered_lines(text), set(spelling) - {" "})
    rows = _split(lines, known, tiles[0].char, in_code=text.startswith("\n"))
    if not rows:
        raise fault(source, 1, 1, f"there is no level here. Write one row a line. {_key(tiles)}")
    for row in rows:
        if strange := set(row.cells) - spelling.keys():
            at = next(at for at, cell in enumerate(row.cells) if cell in strange)
            words = f"{brief(row.cells[at])} is not a tile. {_key(tiles)}"
            raise fault(source, row.line, row.columns[at], words)
    grid = Grid(tuple("".join(map(spelling.__getitem__, row.cells)) for row in rows))
    for tile in () if draft else tiles:
        if tile.most is not None and len(found := grid.find(tile.char)) > tile.most:
            x, y = found[tile.most]
            extra = f"a second {tile.name}" if tile.most == 1 else f"one {tile.name} too many"
            raise fault(source, rows[y].line, rows[y].columns[x], f"{extra}. {quota(tiles)}")
    for tile in () if draft else tiles:
        if tile.least and (count := len(grid.find(tile.char))) < tile.least:
            lack = f"no {tile.name}" if not count else f"only {count} of {tile.char}"
            words = f"the level that starts here has {lack}. {quota(tiles)}"
            raise fault(source, rows[0].line, rows[0].columns[0], words)
    width = Counter(map(len, grid.rows)).most_common(1)[0][0]
    for row in rows:
        if (size := len(row.cells)) != width:
            column = row.columns[width] if size > width else row.columns[-1] + 1
            words = f"this row is {size} long and others are {width}. Make them all one length."
            raise fault(source, row.line, column, words)
    return grid


def _without_title(lines: list[Line], known: set[str]) -> list[Line]:
    """Drop words above the grid. A row with a slip in it is kept, so that the slip is named."""
    filled = [(at, line.strip()) for at, (_, line) in enumerate(lines) if line.strip(" \t,;")]
    first = 0
    for (at, line), (_, following) in pairwise(filled):
        letters = re.sub(r'[\s,;"]', "", line)
        wordy = len(set(re.findall(r"[^\W\d_]", letters)) - known) >= 2
        unlike_a_row = " " in line or len(line) != len(following) or len(set(letters) - known) > 3
        if not (wordy and unlike_a_row and sum(c in known for c in letters) * 2 < len(letters)):
            break
        first = at + 1
    return lines[first:]


def _split(lines: list[Line], known: set[str], floor: str, in_code: bool) -> list[_Row]:
    stripped = [line.strip() for _, line in lines]
    for separator in "\t,;":
        # One stray comma is a slip, and tabs around whole rows are indentation.
        marked = [separator in line for _, line in lines if line.strip()]
        if separator not in known and sum(marked) * 2 > len(marked):
            rows = _sheet_rows(lines, separator, floor)
            sizes = [len(cell) for row in rows for cell in row.cells if cell]
            if sizes.count(1) * 2 > len(sizes):
                return rows
    if " " in known:
        notes = not known & {";", ":"}
        return _with_spaces(
            [n for n in lines if not (notes and _SOKOBAN_NOTE.match(n[1]))], in_code
        )
    # Rows that are even only with the spaces at their ends have floor there.
    even = len({len(line) for _, line in lines if line.strip()}) == 1
    if even and len(set(map(len, filter(None, stripped)))) > 1:
        return _with_spaces([n for n in lines if n[1].strip()], indented=True)
    step = 2 if all(not line[1::2].strip() and " " not in line[::2] for line in stripped) else 1
    rows = []
    for (number, line), row in zip(lines, stripped, strict=True):
        if row:
            first = len(line) - len(line.lstrip()) + 1
            rows.append(_Row(number, row[::step], range(first, first + len(row), step)))
    return rows


def _with_spaces(lines: list[Line], indented: bool) -> list[_Row]:
    """Rows in which a space is a tile. Editors drop those that end a line, so they are put back.

    A rectangle is taken as it is, as the level editor writes it, unless it is known to be indented.
    """
    lines = [(number, line) for number, line in lines if line]
    indent = 0
    if indented or len({len(line) for _, line in lines}) > 1:
        filled = [number for number, line in lines if line.strip()]
        lines = [(n, line) for n, line in lines if filled and filled[0] <= n <= filled[-1]]
        margins = [line[: len(line) - len(line.lstrip())] for _, line in lines if line.strip()]
        indent = min(map(len, margins), default=0)
    width = max((len(line) for _, line in lines), default=0)
    columns = range(indent + 1, width + 1)
    return [_Row(number, line.ljust(width)[indent:], columns) for number, line in lines]


def _sheet_rows(lines: list[Line], separator: str, floor: str) -> list[_Row]:
    """Cells from a spreadsheet. An empty one is floor, unless it only lies around the level."""
    table = [(n, _sheet_cells(line, separator)) for n, line in lines if line.strip(" ")]
    filled = [(n, cells) for n, cells in table if any(cells)]
    used = [x for _, cells in filled for x, cell in enumerate(cells) if cell]
    if not used:
        return []
    left, right = min(used), max(used) + 1
    has_gaps = len(used) < len(filled) * (right - left)
    if has_gaps and not any(floor in cells for _, cells in filled):
        filled, left, right = table, 0, max(len(cells) for _, cells in table)
    columns = range(left + 1, right + 1)
    return [_Row(n, (cells + [""] * right)[left:right], columns) for n, cells in filled]


def _sheet_cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def _key(tiles: Iterable[Tile]) -> str:
    return f"The tiles are {joined([f'{_spelt(t)} ({t.name})' for t in tiles])}."


def _spelt(tile: Tile) -> str:
    return tile.char.strip() or "a space"


def _amount(tile: Tile) -> str:
    least = "one" if tile.least == 1 else str(tile.least)
    if tile.most is None:
        return f"at least {least}"
    if tile.least == tile.most:
        return least
    return f"{tile.least} to {tile.most} of" if tile.least else f"at most {tile.most}"
