"""The boards for games that have levels or tiles."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Game
from gamekit.core.game import is_real_time
from gamekit.parts.levels import has_levels
from gamekit.presenters.board.levels import LevelPresenter
from gamekit.widgets.board.play import Play
from gamekit.widgets.levels.editor_desk import EditingDesk


def level_desk(game: Game, seed: int | None = None, seats: Sequence[str] | None = None) -> Any:
    if is_real_time(game):
        from gamekit.widgets.levels.editor_stage import EditableStage

        return EditableStage(game, seed)
    return (LevelPlay if has_levels(game) else EditablePlay)(game, seed, seats)


class EditablePlay(EditingDesk, Play):
    pass


class LevelPlay(EditablePlay):
    """`standings` has the visitor's record on each level."""

    _presents = LevelPresenter
