"""Leaves a mended game's first version behind."""

from gamekit.core import Game
from gamekit.parts.revised import Revised


def latest(game: Game) -> Game:
    """The game to start afresh with, after one that an old replay put on the board."""
    return game.playing_as_version(2) if isinstance(game, Revised) and game.as_first else game
