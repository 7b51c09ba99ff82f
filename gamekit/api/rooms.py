"""`gk.rooms`."""

from typing import Any

from gamekit.classroom.rooms.choices import Choice
from gamekit.core import Game
from gamekit.library import shelf
from gamekit.widgets.rooms.page import Rooms


def rooms(game: str | Game | None = None) -> Any:
    """The lobby, where turn-based games are played from several devices.

    `game`, with its rules, is the one that the form for a new room starts with.
    """
    choice = None if game is None else Choice.of(shelf.find(game))
    if choice:
        choice.load()
    return Rooms(choice)
