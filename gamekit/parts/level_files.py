"""A saved level: its grid, under comments that say what it is for. It is a valid `layout` too."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from gamekit.core import Game, GameError
from gamekit.core.game import changed_rules
from gamekit.core.hooks import hook
from gamekit.parts import maze
from gamekit.parts.action.maps import painting
from gamekit.parts.levels import FORMAT, MOST_SIDE, Grid, Tile, fault, name_in, paints_map

MOST_BYTES = 200_000

_FROM_TILED = re.compile(r'<map [^>]*orientation=|"(?:tiledversion|tilewidth|compressionlevel)" ?:')
_RULES = re.compile(r"\W*// +rules: *(.*?)\s*$", re.IGNORECASE)


class LevelFile(NamedTuple):
    grid: Grid
    name: str = ""
    rules: Mapping[str, Any] | None = None
    """Those that differ from their defaults, or None for a bare grid, which names no rules."""


def tiles_of(game: Game) -> tuple[Tile, ...]:
    return painting.tiles_for(game) if paints_map(game) else tuple(hook(game, "tiles"))


def most_size(game: Game) -> tuple[int, int]:
    """A tile map scrolls in the editor, so it may be longer."""
    return (painting.MOST_COLUMNS, painting.MOST_ROWS) if paints_map(game) else (MOST_SIDE,) * 2


def other_rules(game: Game) -> dict[str, Any]:
    """The changed rules, apart from those that choose the level."""
    return {n: value for n, value in changed_rules(game).items() if n not in ("level", "layout")}


def to_text(game: Game, grid: Grid, name: str = "") -> str:
    fields = {
        "game": game.name,
        "name": " ".join(name.split()),
        "rules": json.dumps(other_rules(game)),
    }
    comments = [f"// {key}: {value}" for key, value in fields.items() if value]
    return "\n".join([FORMAT.line, *comments, grid.text, ""])


def from_text(game: Game, text: str, source: str = "level") -> LevelFile:
    """A saved level, a bare grid or a contest maze. It may still lack a tile that it needs."""
    if _FROM_TILED.search(text, 0, MOST_BYTES):
        raise painting.refuse_tiled(source)
    if len(text) > MOST_BYTES:
        raise GameError(f"{source} is too big: a level is {MOST_BYTES // 1000} kB at most.")
    FORMAT.check_text(text, source)
    rules = None
    for number, line in enumerate(text.splitlines(), 1):
        if field := _RULES.match(line):
            rules = _rules(field[1], source, number)
    if paints_map(game):
        grid = painting.grid_to_paint(game, text, source)
    else:
        grid = maze.reading.as_grid(text, tiles_of(game), source)
    columns, rows = most_size(game)
    if grid.width > columns or grid.height > rows:
        raise GameError(
            f"{source} is {grid.width} by {grid.height}, and the editor takes up to "
            f"{columns} by {rows}. Choose a smaller level."
        )
    return LevelFile(grid, name_in(text), rules)


def _rules(text: str, source: str, line: int) -> dict[str, Any]:
    try:
        rules = json.loads(text.rstrip(",;"))
    except (ValueError, RecursionError):
        rules = None
    if not isinstance(rules, dict):
        raise fault(source, line, 1, 'the rules look like {"speed": 3}. Mend or delete this line.')
    return rules
