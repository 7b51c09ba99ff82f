"""A real-time game with the level editor."""

from gamekit.widgets.levels.editor_desk import EditingDesk
from gamekit.widgets.stage.stage import Stage


class EditableStage(EditingDesk, Stage):
    def edit(self, *, resume: bool = False) -> None:
        self.presenter.pause()
        super().edit(resume=resume)
