"""`gk.check`."""

from gamekit.core import Game
from gamekit.lab import checking
from gamekit.library import shelf


def check(game: str | Game | type[Game]) -> checking.Findings:
    """Play a game many times, and raise a GameError that names its first fault and the fix.

    It checks that the game can end, a live state has moves, old states never change, a replay
    repeats, views leak nothing and states draw. With no fault, it says what it tried.
    """
    return checking.check(shelf.find(game))
