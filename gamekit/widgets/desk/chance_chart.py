"""The chance of winning through a match, under its scrubber."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from gamekit.widgets.kit import Frame, Note, button, column, prose, refill, reveal, row, set_class

if TYPE_CHECKING:
    from gamekit.presenters.board.turning_points import TurningPoints

_ASK = "Show the chance of winning"


class ChanceChart(Frame):
    def __init__(self, points: "TurningPoints", go_to: Callable[[int], object]) -> None:
        self._points, self._go_to, self._at = points, go_to, 0
        self._ask, self._note = button(_ASK, self._work_out), Note()
        self._chart, self._turns = prose(kind="gk-chances"), column()
        self._words = prose(kind="gk-muted")
        self._found = column(self._chart, self._turns, self._words)
        self._asking = row(self._ask)
        super().__init__([self._asking, self._note, self._found], css=("evidence",))
        self.follow(0)

    def follow(self, at: int) -> None:
        """A chart of another match, or of fewer moves, gives way to the button again."""
        self._at, scene = at, self._points.scene(at)
        reveal(self._found, scene)
        reveal(self._asking, not scene)
        self._note.say()
        if scene:
            from gamekit.lab.evidence.page import drawing

            self._chart.value = drawing(scene)

    def _work_out(self) -> None:
        self._ask.description = "Playing on from each move…"
        set_class(self._ask, "gk-busy", True)
        with self._note.catching():
            self._points.work_out()
            refill(self._turns, *(self._turn(*turn) for turn in self._points.turns))
            self._words.value = self._points.words
            self.follow(self._at)
        self._ask.description = _ASK
        set_class(self._ask, "gk-busy", False)

    def _turn(self, moves: int, text: str) -> object:
        go = button("Go there", partial(self._go_to, moves))
        go.tooltip = f"Go there. {text}"
        return row(prose(Markup("<p>{}</p>").format(text)), go, kind="gk-point")
