"""A real-time game with the level editor."""

from gamekit.widgets.editor_desk import EditingDesk
from gamekit.widgets.stage import Stage


class EditableStage(EditingDesk, Stage):
    def edit(self, *, resume: bool = False) -> None:
        self.director.pause()
        self.refresh()
        super().edit(resume=resume)
