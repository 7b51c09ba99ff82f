"""`gk.Board`."""

from gamekit.parts import looks
from gamekit.parts.boards import board
from gamekit.scene.scene import picture_html

_PIXELS = 560


class Board(board.Board):
    """Places joined by links, from a dict such as {"Mill": ["Ford", "Inn"]} or a spreadsheet.

    `Board.squares` and `Board.hexes` make grids. In a game a place is just its name, so it can be
    a move. A board never changes: keep the pieces in the state.
    """

    def _repr_png_(self) -> bytes:
        return looks.board(self).png(_PIXELS)

    def _repr_html_(self) -> str:
        return str(picture_html(looks.board(self), _PIXELS))
