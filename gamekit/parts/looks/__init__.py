"""Ready-made looks, so that a first game needs no drawing code.

Each gives a Scene that fits a phone, and `stack` joins several into one:

    def look(self, view):
        return gk.looks.stack(gk.looks.dice([view.die]), gk.looks.buttons(["roll", "hold"]))

`pictures` maps what is in the view to an emoji, a word or a picture file. `palette` is a list of
colours or a palette file.
"""

from gamekit.parts.looks.boards import board
from gamekit.parts.looks.cards import hand, piles
from gamekit.parts.looks.layout import buttons, message, stack
from gamekit.parts.looks.squares import grid, track
from gamekit.parts.looks.table import dice, scores

__all__ = [
    "board",
    "buttons",
    "dice",
    "grid",
    "hand",
    "message",
    "piles",
    "scores",
    "stack",
    "track",
]
