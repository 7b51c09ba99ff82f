"""`gk.edit`."""

import os
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.game import changed_rules
from gamekit.library import shelf
from gamekit.parts.action.maps.of_games import has_text_map, map_of, maps_of
from gamekit.parts.action.maps.painting import refuse_tiled
from gamekit.parts.levels import is_editable


def edit(game: str | Game | type[Game], path: str | os.PathLike[str] | None = None) -> Any:
    """Paint a level for a grid game, starting from its own level or from the file at `path`.

    It gives the game's board with the editor open. The board's `.editor` has `.text`, `.verdict`,
    `.save(path)` and `.load(path)`.
    """
    game = shelf.find(game)
    if not is_editable(game):
        _refuse_map(game)
        raise GameError(
            f"{game.name} has no grid to paint. A game for the editor has tiles, such as "
            'tiles = maze.TILES, and a text rule: layout = gk.rule("").'
        )
    from gamekit.widgets.levels.level_play import level_desk

    desk = level_desk(game, seed=0)
    desk.edit(resume=path is None and not {"level", "layout"} & set(changed_rules(game)))
    if path is not None:
        desk.editor.load(path)
    return desk


def _refuse_map(game: Game) -> None:
    if has_text_map(game):
        raise GameError(
            f"{game.name} needs a rule to hold the level that you paint. Add this line to its "
            'class: layout = gk.rule("")'
        )
    for world in maps_of(game) or filter(None, [map_of(game)]):
        if not world._legend:
            raise refuse_tiled(world._finder.plan.source)
    if map_of(game):
        raise GameError(
            "The editor paints a map that the game's class holds, as in "
            "world = gk.TileMap.from_text(rows). For several, use gk.TileMap.by_level."
        )
