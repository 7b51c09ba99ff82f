"""Saves and opens replays."""

import os
from pathlib import Path
from typing import Self

from gamekit import core
from gamekit.core import Game, GameError, Replay
from gamekit.core.errors import brief
from gamekit.library import shelf
from gamekit.library.bundles.played_on import OnItsFiles
from gamekit.parts.files import MB, read_text, write_whole

MAX_BYTES = 60 * MB
"""Room for the moves, and for all the files that a game may have, as text."""


def read(path: str | os.PathLike[str]) -> Replay:
    text = read_text(path, MAX_BYTES)
    try:
        return Replay.from_json(text)
    except GameError as error:
        raise GameError(f"{Path(path).name}: {error}") from None


def game_of(replay: Replay, game: str | Game | type[Game] | None = None) -> Game:
    """The game to play a replay on. What a file names is looked up, and never imported."""
    if not isinstance(replay, Replay):
        raise GameError(f"{brief(replay)} is not a replay. A file is read by gk.Match.open(path).")
    if game is None and replay.game not in shelf.names():
        raise GameError(
            f"This is a replay of {brief(replay.game)}, which is not an installed game. "
            "Run the cell that defines it, then open the replay with game=TheGame()."
        )
    return shelf.find(replay.game if game is None else game)


class Match(OnItsFiles, core.Match):
    """One playing of a game, which can be saved as a replay and opened again."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write its replay to a file."""
        write_whole(path, self.replay().to_json() + "\n")

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], game: str | Game | type[Game] | None = None
    ) -> Self:
        """Open a saved replay. For a game of your own, give it as `game`."""
        return cls.from_replay(read(path), game)

    @classmethod
    def from_replay(cls, replay: Replay, game: str | Game | type[Game] | None = None) -> Self:
        return cls._on_its_files(replay, game_of(replay, game))
