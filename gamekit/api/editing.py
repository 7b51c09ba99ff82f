"""`gk.edit`."""

import os
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.game import changed_rules
from gamekit.library import shelf
from gamekit.parts.levels import is_editable


def edit(game: str | Game | type[Game], path: str | os.PathLike[str] | None = None) -> Any:
    """Paint a level for a grid game, starting from its own level or from the file at `path`.

    It gives the game's board with the editor open. The board's `.editor` has `.text`, `.verdict`,
    `.save(path)` and `.load(path)`.
    """
    game = shelf.find(game)
    if not is_editable(game):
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
