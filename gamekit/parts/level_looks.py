"""Pictures of levels: a grid of tiles, and the list to choose from."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gamekit.core import Game, GameError
from gamekit.core.hooks import hook
from gamekit.parts import maze
from gamekit.parts.colours import ink_on
from gamekit.parts.levels import Grid, Level, Standing, Tile
from gamekit.parts.shapes import star_corners
from gamekit.parts.words import count
from gamekit.scene import Circle, Group, Line, Path, Polygon, Rect, Scene, Text, Thing
from gamekit.scene.theme import player_colour

_MOST_DETAILED = 1200
"""Past this many cells, floors and walls are plain."""


class ListStyle(NamedTuple):
    table: str = "table"
    card: str = "paper"
    ink: str = "ink"
    muted: str = "muted"
    accent: str = "accent"
    backdrop: Callable[[float, float], Any] | None = None


def tile_things(game: Game, tile: Tile, size: float) -> list[Any]:
    """One tile in the square from (0, 0) to (size, size), to go on top of the floor."""
    own = look(tile.char, size) if (look := hook(game, "tile_look")) else None
    if own is not None:
        return list(own)
    colour = _colour(game, tile)
    if _is_ground(game, tile):
        return [Rect(0, 0, size, size, fill=colour)]
    ink = "on_accent" if colour == "accent" else ink_on(colour)
    letter = size > 11 and Text(
        size / 2, size / 2, tile.char, size=size * 0.55, fill=ink, bold=True
    )
    return [Circle(size / 2, size / 2, size * 0.42, fill=colour), letter]


def grid_things(game: Game, grid: Grid, unit: float) -> list[Thing]:
    tiles: Sequence[Tile] = game.tiles  # type: ignore[attr-defined]
    detailed = unit > 16 and grid.width * grid.height <= _MOST_DETAILED and hook(game, "tile_look")
    things: list[Thing] = [
        Rect(0, 0, grid.width * unit, grid.height * unit, fill=_colour(game, tiles[0]))
    ]
    for tile in tiles:
        ground = _is_ground(game, tile)
        if not ground or (detailed and game.tile_look(tile.char, unit) is not None):  # type: ignore[attr-defined]
            sprite = Group(tile_things(game, tile, unit))
            things += [Group([sprite], x * unit, y * unit) for x, y in grid.find(tile.char)]
        elif tile is not tiles[0] and (outline := _runs(grid, tile.char, unit)):
            things.append(Path(outline, fill=_colour(game, tile)))
    return things


def level_picture(game: Game, level: Level, size: float) -> list[Any]:
    """A level in the square from (0, 0) to (size, size), or nothing if it can't be drawn."""
    if own := hook(game, "level_picture"):
        return list(own(level, size))
    with suppress(GameError):
        if hook(game, "tiles") and level.layout:
            grid = maze.reading.as_grid(level.layout, game.tiles)  # type: ignore[attr-defined]
            unit = size / max(grid.width, grid.height)
            corner = (size - grid.width * unit) / 2, (size - grid.height * unit) / 2
            return [Group(grid_things(game, grid, unit), *corner)]
    return []


def level_list(
    game: Game, standings: Sequence[Standing], narrow: bool, style: ListStyle | None = None
) -> Scene:
    """A card for each level, whose move is its number."""
    style, many = style or ListStyle(), len(standings) > 12
    width, margin, top, gap = (400, 10, 92, 7) if narrow else (780, 20, 70, 8)
    columns = (3 if many else 2) if narrow else (6 if many else 3)
    across = (width - 2 * margin + gap) / columns - gap
    down = (66 if many else 84) if narrow else (80 if many else 102)
    height = top + math.ceil(len(standings) / columns) * (down + gap) + margin - gap
    height = max(height, 300 if narrow else 520)
    done, perfect = sum(s.best is not None for s in standings), sum(s.in_par for s in standings)
    key_x, key_y = (margin + 14, 70) if narrow else (width - 380, 38)
    words = {"size": 14, "fill": style.ink, "align": "left"}
    cards = []
    for at, standing in enumerate(standings):
        row, column = divmod(at, columns)
        face = _card(game, standing, across, down, style)
        x, y = margin + column * (across + gap), top + row * (down + gap)
        cards.append(Group(face, x, y, move=standing.number, label=standing_words(standing)))
    things = [
        style.backdrop and style.backdrop(width, height),
        Text(margin + 4, 36, game.title, size=28, bold=True, fill=style.ink, align="left", fit=340),
        _tick(key_x, key_y, style),
        Text(key_x + 16, key_y, f"{done} of {len(standings)} completed", **words),  # type: ignore[arg-type]
        _star(key_x + 170, key_y),
        Text(key_x + 186, key_y, f"{perfect} in the fewest moves", **words),  # type: ignore[arg-type]
        cards,
    ]
    text = f"The level list. {done} of {len(standings)} completed, {perfect} in the fewest moves."
    return Scene(width, height, things, background=style.table, text=text, pace=0)


def standing_words(standing: Standing) -> str:
    words = f"Level {standing.number}, {standing.level.name}"
    if standing.best is None:
        return words
    moves = count(standing.best, "move")
    return f"{words}: completed in {moves}" + ", the fewest possible" * standing.in_par


def _card(game: Game, standing: Standing, width: float, height: float, style: ListStyle) -> Any:
    size = min(height - 14, width * 0.5)
    picture = level_picture(game, standing.level, size)
    left = size + 14 if picture else 14
    room, named = width - left - 6, width > 150
    facts = [f"par {standing.par}"] * (standing.par is not None)
    facts += [f"best {standing.best}"] * (standing.best is not None and not standing.in_par)
    lines = [standing.level.name, ", ".join(facts)] if named else facts
    edge = style.accent if standing.current else None
    mark = (width - 12, 12)
    return [
        Rect(0, 2, width, height, radius=10, fill="#00000020"),
        Rect(0, 0, width, height, radius=10, fill=style.card, stroke=edge, line_width=3),
        Group(picture, 7, (height - size) / 2),
        Text(
            left, height * 0.32, standing.number, size=21, bold=True, fill=style.ink, align="left"
        ),
        [
            Text(
                left,
                height * 0.6 + n * (17 if named else 14),
                line,
                size=13 if named else 12,
                fill=style.muted,
                align="left",
                fit=room,
            )
            for n, line in enumerate(lines)
        ],
        standing.best is not None and (_star(*mark) if standing.in_par else _tick(*mark, style)),
    ]


def _tick(x: float, y: float, style: ListStyle) -> Group:
    tick = Line([(-4, 0), (-1, 3.5), (4.5, -3.5)], stroke=style.card, line_width=2.2)
    return Group([Circle(0, 0, 8.5, fill=style.ink), tick], x, y)


def _star(x: float, y: float) -> Group:
    points = star_corners(10.5, 5)
    return Group([Polygon(points, fill="#f5b82e", stroke="#8a5a00", line_width=1.2)], x, y)


def _is_ground(game: Game, tile: Tile) -> bool:
    return tile.char in (game.tiles[0].char, "#")  # type: ignore[attr-defined]


def _colour(game: Game, tile: Tile) -> str:
    place: int = game.tiles.index(tile)  # type: ignore[attr-defined]
    return tile.colour or (
        "muted" if tile.char == "#" else player_colour(place) if place else "paper"
    )


def _runs(grid: Grid, char: str, unit: float) -> str:
    pattern = re.compile(f"{re.escape(char)}+")
    return "".join(
        f"M{run.start() * unit:.2f} {y * unit:.2f}H{run.end() * unit:.2f}"
        f"V{(y + 1) * unit:.2f}H{run.start() * unit:.2f}Z"
        for y, row in enumerate(grid.rows)
        for run in pattern.finditer(row)
    )
