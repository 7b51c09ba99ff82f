"""The boards for games that have levels or tiles."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Game, Move
from gamekit.core.game import is_real_time
from gamekit.parts.levels import Standing, has_levels
from gamekit.presenters.board.levels import LevelPresenter
from gamekit.widgets.board.play import Play
from gamekit.widgets.levels.editor_desk import EditingDesk


def level_desk(game: Game, seed: int | None = None, seats: Sequence[str] | None = None) -> Any:
    if is_real_time(game):
        from gamekit.widgets.levels.editor_stage import EditableStage

        return EditableStage(game, seed, seats)
    return (LevelPlay if has_levels(game) else EditablePlay)(game, seed, seats)


class EditablePlay(EditingDesk, Play):
    pass


class LevelPlay(EditablePlay):
    """What `gk.play` and `gk.edit` give for a game with levels."""

    presenter: LevelPresenter
    _presents = LevelPresenter

    @property
    def standings(self) -> list[Standing]:
        """The visitor's record on each level."""
        return self.presenter.standings

    def open_level(self, number: Move) -> None:
        """Put that level on the board. Levels count from 1."""
        self.presenter.open_level(number)
