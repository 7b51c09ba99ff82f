"""What the level editor needs in order to paint a game's text map."""

from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.parts.action.maps import text
from gamekit.parts.action.maps.of_games import maps_of
from gamekit.parts.action.maps.plan import plain
from gamekit.parts.levels import Grid, Tile
from gamekit.parts.words import joined

MOST_COLUMNS, MOST_ROWS = 500, 100
_ALWAYS = "#="


def tiles_for(game: Game) -> tuple[Tile, ...]:
    """The characters that the game's levels use or its code names. Its rules know no others."""
    maps = [world for world in maps_of(game) if world._legend]
    legend, levels = maps[0]._legend, [world._grid.text for world in maps]
    used = set(_ALWAYS + "".join(levels)).union(*(world._legend.own for world in maps))
    chars = [char for char in dict.fromkeys([*text.NAMES, *sorted(used)]) if char in used]
    tiles = [Tile(text.EMPTY, "empty")]
    for char in chars:
        if char not in (text.EMPTY, "\n"):
            name, counts = legend.name(char), {level.count(char) for level in levels}
            is_lone = counts == {1} and plain(name) in ("start", "goal")
            most = 1 if is_lone and plain(name) == "start" else None
            tiles.append(Tile(char, name, least=is_lone, most=most, solid=char in legend.solid))
    return tuple(tiles)


def grid_to_paint(game: Game, written: str, source: str) -> Grid:
    grid, tiles = text.grid_from(written, source), tiles_for(game)
    if strange := set("".join(grid.rows)) - {tile.char for tile in tiles}:
        char = min(strange, key=grid.text.index)
        column, row = grid.find(char)[0]
        raise GameError(
            f"{source}, row {row + 1}, column {column + 1}: {brief(char)} is not a tile of this "
            f"game, which has {joined([f'{t.char} ({t.name})' for t in tiles])}. To add it, "
            f'give the map names={{"{char}": "{text.NAMES.get(char, "lava")}"}}.'
        )
    return grid


def refuse_tiled(source: str) -> GameError:
    return GameError(
        f"{source} was made in Tiled, so change it there, save it, and run the cell again. This "
        "editor paints maps that are made of text, and never changes a file from Tiled."
    )
