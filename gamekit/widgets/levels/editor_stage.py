"""A real-time game with the level editor."""

from gamekit.core import Game
from gamekit.widgets.levels.editor_desk import EditingDesk
from gamekit.widgets.stage.stage import Stage


class EditableStage(EditingDesk, Stage):
    def change_rules(self, game: Game) -> None:
        if game.rules["layout"] == self.game.rules["layout"] and not self.editing:
            super().change_rules(game)
        else:
            self.begin(game, self.match.seed)  # New walls may stand where the player does.

    def edit(self, *, resume: bool = False) -> None:
        self.director.pause()
        self.refresh()
        super().edit(resume=resume)
