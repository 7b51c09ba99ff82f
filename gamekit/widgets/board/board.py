"""A turn-based board, as a widget."""

from gamekit.presenters.board.board import BoardPresenter
from gamekit.widgets.board.surface import Hosting, SurfaceBox
from gamekit.widgets.kit import Frame
from gamekit.widgets.modules import module


class Board(Hosting, Frame):
    def __init__(self) -> None:
        self.surface = SurfaceBox(module(__file__, "board.js"))
        super().__init__([self.surface], css=["board"])
        self.add_class("gk-board")
        self.presenter = BoardPresenter(self.surface.presenter)

    def close(self) -> None:
        if self.presenter:
            self.surface.close()
        super().close()
