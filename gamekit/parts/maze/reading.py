"""Reads micromouse files, Moving AI maps, grids of tiles and round mazes, by their content."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts import files, levels
from gamekit.parts.folders import read_file
from gamekit.parts.levels import FLOOR, GOAL, START, WALL, Cell, Grid, Line, Tile, fault
from gamekit.parts.maze.grid import GridMaze
from gamekit.parts.maze.rings import CHARS, FORMAT, HEADING, RoundMaze

TILES = (FLOOR, WALL, START, GOAL)
MOST_BYTES = 40 * files.MB

_ANY_MAZE = (FLOOR, WALL, replace(START, least=0), replace(GOAL, least=0))
_POSTS = re.compile(r"\s*([oO+.])(-{1,3})[oO+.](?:[- ]|$)")
_MAP_HEADING = re.compile(r"\s*(type|height|width|map)\b[\s:=]*(\S*)\s*$", re.IGNORECASE)
_ROUND = re.compile(rf"\s*{HEADING}( (from|to)( \d{{1,6}}){{2}})*\s*$", re.IGNORECASE)
_GROUND = bytes(chr(code).upper() in ".GS" for code in range(256))
_NOT_TERRAIN = re.compile(r"[^.GS@OTWgsotw]")
_TITLE_LINES = 12


def read(path: str | os.PathLike[str]) -> Any:
    """Open a maze file: a GridMaze, or a RoundMaze if the file holds one."""
    if "\n" in str(path):
        raise GameError(f"read takes a file's name, not {brief(path)}. For text, use maze.parse.")
    file = read_file(path, MOST_BYTES)
    return _parse(file.text, _ANY_MAZE, file.name)


def parse(text: str, tiles: Iterable[Tile] = _ANY_MAZE, source: str = "layout") -> Any:
    """A maze from text. With a game's `tiles`, it is a GridMaze that has all that they ask for."""
    return _parse_kept(text, tuple(tiles), source)


def as_grid(text: str, tiles: Iterable[Tile], source: str = "layout") -> Grid:
    """A level to paint on, from a grid of tiles or from a maze in any other format."""
    maze = _foreign(text, tiles := tuple(tiles), source)
    if isinstance(maze, GridMaze):
        known = {tile.char for tile in tiles}
        spare = {ord(t.char): tiles[0].char for t in TILES if t.char not in known}
        return Grid(tuple(row.translate(spare) for row in maze.grid().rows))
    return levels.read_grid(text, tiles, source, draft=True)


def from_grid(grid: Grid, tiles: Iterable[Tile]) -> GridMaze:
    """Solid tiles are walls, S and G are the start and the goals, and the rest are marks."""
    tiles = tuple(tiles)
    ground = {ord(tile.char): int(not tile.solid) for tile in tiles}
    own = [t.char for t in tiles[1:] if t.char not in (WALL.char, START.char, GOAL.char)]
    return GridMaze.from_floor(
        grid.width,
        grid.height,
        "".join(grid.rows).translate(ground).encode(),
        start=next(iter(grid.find(START.char)), None),
        goals=grid.find(GOAL.char),
        marks=tuple((cell, char) for char in own for cell in grid.find(char)),
    )


def _parse(text: str, tiles: tuple[Tile, ...], source: str) -> GridMaze | RoundMaze:
    maze = _foreign(text, tiles, source)
    if maze is None:
        return from_grid(levels.read_grid(text, tiles, source), tiles)
    if tiles == _ANY_MAZE:
        return maze
    if isinstance(maze, RoundMaze):
        raise GameError(f"{source} is a round maze, and this game needs a grid.")
    if maze.start is None and (cells := maze.cells()):
        # A map marks no ends, so a game gets its first cell and the one furthest from it.
        maze = maze.marked(start=cells[0], goals=(list(maze.distances(cells[0]))[-1],))
    counts = {START.char: int(maze.start is not None), GOAL.char: len(maze.goals)}
    for tile in tiles:
        if counts.get(tile.char, len(maze.find(tile.char))) < tile.least:
            raise fault(source, 1, 1, f"this maze has no {tile.name}. {levels.quota(tiles)}")
    return maze


_parse_kept = lru_cache(maxsize=64)(_parse)


def _foreign(text: str, tiles: tuple[Tile, ...], source: str) -> GridMaze | RoundMaze | None:
    """The maze in any format but a grid of tiles."""
    FORMAT.check_text(text, source)
    lines = levels.numbered_lines(text)
    filled = [(number, line.rstrip()) for number, line in lines if line.strip()]
    known = {tile.char for tile in tiles}
    for at, (_, line) in enumerate(filled[:_TITLE_LINES]):
        if "-" not in known and _POSTS.match(line):
            return _micromouse(
                [(n, s.rstrip()) for n, s in lines if n >= filled[at][0]], tiles, source
            )
        if (heading := _MAP_HEADING.match(line)) and heading[1].lower() != "map":
            return _moving_ai(filled[at:], source)
        if _ROUND.match(line):
            return _round(filled[at:], source)
    return None


def _micromouse(lines: list[Line], tiles: tuple[Tile, ...], source: str) -> GridMaze:
    top = lines[0][1]
    posts = _POSTS.match(top)
    assert posts
    indent, pitch = len(top) - len(top.lstrip()), len(posts[2]) + 1
    width = (len(top) - indent - 1) // pitch
    # Every row shows its outer wall, so a blank line is no row.
    rows = [(n, line, len(line) - len(line.lstrip())) for n, line in lines if line.strip()]
    while rows[-1][1].lstrip()[0] not in "oO+.|" or re.search(r"[^\W\d]{3}", rows[-1][1]):
        rows.pop()
    if len(rows) % 2 == 0 or len(rows) < 3:
        words = "the maze stops here, with no bottom wall. Copy the whole file."
        raise fault(source, rows[-1][0], 1, words)
    height, size = len(rows) // 2, width * pitch + 1
    marks = {t.char.swapcase(): t.char for t in tiles[1:]} | {t.char: t.char for t in tiles[1:]}
    marks = {"s": "S", "S": "S", "g": "G", "G": "G"} | marks
    marks.pop(WALL.char, None)
    passages: list[tuple[Cell, Cell]] = []
    found: dict[Cell, str] = {}
    for at, (number, line, left) in enumerate(rows):
        if len(line) - left != size:
            words = f"this line is {len(line) - left} long and the top wall is {size}. Even them."
            raise fault(source, number, left + min(size, len(line) - left) + 1, words)
        y = at // 2
        for place, char in enumerate(line[left:]):
            x, within = divmod(place, pitch)
            allowed = (("oO+.", "- "), ("| ", " " + "".join(marks)))[at % 2][within > 0]
            if char not in allowed:
                wanted = ", ".join(c for c in dict.fromkeys(allowed.lower()) if c != " ")
                words = f"{brief(char)} does not belong here. Use {wanted}."
                raise fault(source, number, left + place + 1, words)
            if at % 2 and within and char != " ":
                if marks[char] == START.char and START.char in found.values():
                    raise fault(source, number, left + place + 1, "a second start. Keep one S.")
                found[x, y] = marks[char]
            elif at % 2 and not within and char == " " and 0 < x < width:
                passages.append(((x - 1, y), (x, y)))
        if not at % 2 and 0 < y < height:
            gaps = (line[left + x * pitch : left + (x + 1) * pitch] for x in range(width))
            passages += [((x, y - 1), (x, y)) for x, gap in enumerate(gaps) if "-" not in gap]
    middle = dict.fromkeys(
        (x // 2, y // 2) for y in (height - 1, height) for x in (width - 1, width)
    )
    return GridMaze.from_passages(
        width,
        height,
        passages,
        start=next((cell for cell, char in found.items() if char == START.char), (0, height - 1)),
        goals=tuple([cell for cell, char in found.items() if char == GOAL.char] or middle),
        marks=tuple(item for item in found.items() if item[1] not in (START.char, GOAL.char)),
    )


def _moving_ai(lines: list[Line], source: str) -> GridMaze:
    said: dict[str, str] = {}
    for at, (_, line) in enumerate([*lines[:5], (0, "")]):  # noqa: B007
        if not (heading := _MAP_HEADING.match(line)):
            break
        said[heading[1].lower()] = heading[2]
    for name in ("width", "height"):
        if not re.fullmatch(r"0*[1-9][0-9]{0,7}", said.get(name, "")):
            words = f'the heading needs a line such as "{name} 49".'
            raise fault(source, lines[0][0], 1, words)
    width, height, rows = int(said["width"]), int(said["height"]), lines[at:]
    for number, line in rows[:height]:
        indent = len(line) - len(line.lstrip())
        if strange := _NOT_TERRAIN.search(line, indent):
            words = f"{brief(strange[0])} is no terrain. Ground is . G S, and walls are @ O T W."
            raise fault(source, number, strange.start() + 1, words)
        if (size := len(line) - indent) != width:
            words = f"this row is {size} long, but the heading says {width}. Make them agree."
            raise fault(source, number, indent + min(size, width) + 1, words)
    if len(rows) != height:
        words = f"the map has {len(rows)} rows, but its heading says {height}. Make them agree."
        raise fault(source, lines[-1][0], 1, words)
    floor = "".join(line.lstrip() for _, line in rows).encode().translate(_GROUND)
    return GridMaze.from_floor(width, height, floor)


def _round(lines: list[Line], source: str) -> RoundMaze:
    counts, rows = [1], [line.strip().upper() for _, line in lines[1:]]
    for (number, line), row in zip(lines[1:], rows, strict=True):
        if strange := re.search(rf"[^\s{CHARS}l]|(?<=\S)\s", line):
            words = f"{brief(strange[0])} is no cell of a ring. Use . | _ and L."
            raise fault(source, number, strange.start() + 1, words)
        if len(row) < 3 or len(row) % counts[-1]:
            words = f"a ring has 3 cells or more, and a multiple of the last ring's {counts[-1]}."
            raise fault(source, number, len(line) + 1, words)
        counts.append(len(row))
    shape, passages = RoundMaze(tuple(counts)), set()
    for cell in shape.cells()[1:]:
        inner, side = divmod(CHARS.index(rows[cell[0] - 1][cell[1]]), 2)
        sides = ((shape.inward(cell), inner), (shape.around(cell), side))
        passages |= {(cell, other) for other, shut in sides if not shut}
    ends: dict[str, list[Cell]] = {"from": [], "to": []}
    for end in re.finditer(r"(from|to) (\d+) (\d+)", lines[0][1].lower()):
        ends[end[1]].append(cell := (int(end[2]), int(end[3])))
        if cell not in shape:
            raise fault(source, lines[0][0], end.start() + 1, f"{cell} is outside these rings.")
    start, goals = next(iter(ends["from"]), None), tuple(ends["to"]) or shape.goals
    return RoundMaze(shape.rings, frozenset(passages), start, goals)
