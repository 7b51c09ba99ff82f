"""Saves and opens the replays of real-time games."""

import os
from typing import Self

from gamekit.core import Game, GameError, Replay, run
from gamekit.library import films, replays
from gamekit.library.bundles.played_on import OnItsFiles
from gamekit.parts.files import as_path, write_whole


class Run(OnItsFiles, run.Run):
    """One playing of a real-time game, which can be saved as a replay and opened again."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write its replay to a file."""
        write_whole(path, self.replay().to_json() + "\n")

    def save_gif(self, path: str | os.PathLike[str], seconds: float = 10) -> None:
        """Save the last `seconds` of the run, 30 at most, as an animated GIF."""
        if as_path(path).suffix.lower() != ".gif":
            raise GameError(f'The film is saved as a GIF, so end "{path}" with .gif.')
        write_whole(path, films.gif_of(self, seconds))

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], game: str | Game | type[Game] | None = None
    ) -> Self:
        """Open a saved replay. For a game of your own, give it as `game`."""
        return cls.from_replay(replays.read(path), game)

    @classmethod
    def from_replay(cls, replay: Replay, game: str | Game | type[Game] | None = None) -> Self:
        return cls._on_its_files(replay, replays.game_of(replay, game))
