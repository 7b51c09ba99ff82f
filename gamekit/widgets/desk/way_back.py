"""The line under a board that offers whatever was set aside."""

from functools import partial

import ipywidgets as widgets

from gamekit.presenters.desk.bookmark import Kept
from gamekit.presenters.desk.keeper import Keeper
from gamekit.presenters.desk.way_back import way_back_words
from gamekit.widgets.kit import Note, bring_into_view, button, column, plain, refill, reveal, row


class WayBack(widgets.VBox):
    """The latest is always on show, and the older ones on request."""

    def __init__(self, keeper: Keeper, board: widgets.Widget) -> None:
        self._keeper, self._board = keeper, board
        self._shown: tuple[list[Kept], bool] = ([], False)
        self._unfolded = False
        self.note, self._trouble, self._rows = Note(), Note(), column(kind="gk-options")
        super().__init__(
            [self._rows, self.note, self._trouble],
            _dom_classes=("gk-column", "gk-way-back"),
            **plain(),
        )
        reveal(self._rows, False)

    def follow(self) -> None:
        self._trouble.say(self._keeper.trouble, "bad")
        ways = list(self._keeper.ways_back)
        self._unfolded = self._unfolded and len(ways) > 1
        if self._shown == (ways, self._unfolded):
            return
        self._shown = (ways, self._unfolded)
        self.note.say()
        rows = [self._buttons(kept) for kept in (ways if self._unfolded else ways[:1])]
        if len(ways) > 1 and not self._unfolded:
            rows[0].append(button(f"{len(ways) - 1} older", self._unfold, "quiet"))
        refill(self._rows, *(row(*buttons) for buttons in rows))
        reveal(self._rows, rows)

    def _buttons(self, kept: Kept) -> list[widgets.Button]:
        keeper = self._keeper
        back = button(way_back_words(kept, keeper.opening), partial(self._go_back, kept))
        if kept is keeper.own:
            return [back]
        return [back, button("Forget it", partial(keeper.let_go, kept), "quiet")]

    def _go_back(self, kept: Kept) -> None:
        with self.note.catching():
            self._keeper.go_back(kept)
            self._unfolded = False
            self.follow()
            bring_into_view(self._board)

    def _unfold(self) -> None:
        self._unfolded = True
        self.follow()
