"""Keeps a match in progress, so that it is still there after a page reload."""

import json
from collections.abc import Sequence
from typing import TypeVar

from gamekit.core import Game, GameError, Replay
from gamekit.core.game import changed_rules
from gamekit.library.replays import Match

FORMAT = 1
M = TypeVar("M", bound=Match)


class Bookmark:
    """One for each game and set of rules that a board was opened with."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._key = json.dumps([game.name, changed_rules(game)], sort_keys=True)

    def keep(self, match: Match, seats: Sequence[str]) -> None:
        from gamekit.store import shelves

        if match.outcome or not match.history:
            shelves.forget("match", self._key)
        else:
            kept = {"format": FORMAT, "replay": match.replay().to_data(), "seats": list(seats)}
            shelves.remember("match", self._key, kept)

    def find(self, kind: type[M]) -> tuple[M, list[str]] | None:
        """The match and its seats, unless the game's code has changed so that it no longer fits."""
        from gamekit.store import shelves

        try:
            kept = shelves.recall("match", self._key)
            if not kept or kept["format"] > FORMAT:
                return None
            return kind.from_replay(Replay.from_data(kept["replay"]), self._game), kept["seats"]
        except GameError:
            return None
