"""The playtest lab, for a game or its name."""

from gamekit.core import Game
from gamekit.lab import solving
from gamekit.library.shelf import find


def solve(
    game: str | Game | type[Game], seed: int = 0, *, budget: int = solving.BUDGET
) -> solving.Solution:
    """A shortest win for this deal, or how a game between players ends under best play."""
    return solving.solve(game if isinstance(game, Game) else find(game), seed, budget)
