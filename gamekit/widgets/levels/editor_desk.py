"""Lets the level editor and a game's board take turns in one place, beside the same tabs."""

from typing import TYPE_CHECKING, Any

from gamekit.core import Game
from gamekit.parts.levels import is_editable
from gamekit.widgets.desk.desk import Desk
from gamekit.widgets.kit import bring_into_view, button, column, reveal

if TYPE_CHECKING:
    from gamekit.widgets.levels.editor import Editor


class EditingDesk(Desk):
    """Goes before Play or Stage among a class's bases. `editor` is None until it is opened."""

    editor: "Editor | None" = None
    _may_reopen = True

    def main_parts(self, board: Any, tools: Any) -> list[Any]:
        if is_editable(self.game):
            *buttons, seed_box = tools.children
            tools.children = [*buttons, button("Edit", self._edit_pressed), seed_box]
        self._playing, self._bench = column(board, tools, kind="gk-main"), column()
        reveal(self._bench, False)
        return [self._playing, self._bench]

    def edit(self, *, resume: bool = False) -> None:
        """Open the level in the editor. With `resume`, the visitor's last draft comes back."""
        from gamekit.widgets.levels.editor import Editor

        if self.editor is None:
            self.editor = Editor(
                self.game,
                resume=resume,
                on_play=self._try_out,
                on_rules=self.change_rules,
                on_pin=self.pin,
                on_leave=self.stop_editing,
                on_change=self.refresh_still,
                on_seen=self.keeper.arrive,
            )
            self._bench.children = [self.editor]
        self.editor.set_game(self.game)
        self.set_editing(True)

    def show_editing(self, editing: bool) -> None:
        reveal(self._playing, not editing)
        reveal(self._bench, editing)
        self.refresh_still()
        if not editing:
            if self.editor:
                self.editor.rest()
            bring_into_view(self._playing)

    def show_keeping(self) -> None:
        """A page that was reloaded in the editor opens in the editor."""
        super().show_keeping()
        keeper, left = self.keeper, self.keeper.left
        if keeper.arrived and self._may_reopen:
            self._may_reopen = False
            is_back = left and keeper.resumes and left.rules == self.game.rules
            if left and is_back and left.extra.get("editing") and not self.editor:
                with self.note.catching():
                    self.edit(resume=True)

    def show_rules(self) -> None:
        super().show_rules()
        if self.editor and self.editing:
            self.editor.set_game(self.game)

    def still(self) -> str:
        return self.editor.still() if self.editor and self.editing else super().still()

    def _edit_pressed(self) -> None:
        with self.note.catching():
            self.edit()
            bring_into_view(self._bench)

    def _try_out(self, game: Game) -> None:
        self.change_rules(game)
        self.stop_editing()
