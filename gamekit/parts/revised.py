"""For a shipped game that has been mended in a way that changes how a seed plays."""

from dataclasses import dataclass, field, replace
from typing import Self

from gamekit.core import Game


@dataclass(frozen=True)
class Revised(Game):
    """A game in version 2 that can still play as version 1, for the replays that were saved so."""

    as_first: bool = field(default=False, kw_only=True, repr=False)

    @property
    def version(self) -> int:  # type: ignore[override]
        return 1 if self.as_first else 2

    def playing_as_version(self, number: int) -> Self:
        # A student's copy of the rules is lent this method, but counts its own versions.
        return replace(self, as_first=number == 1) if isinstance(self, Revised) else self


def latest(game: Game) -> Game:
    """The game to start afresh with, after one that an old replay put on the board."""
    return game.playing_as_version(2) if isinstance(game, Revised) and game.as_first else game
